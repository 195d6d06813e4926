// The URL fragment: #[HEADING&]ID.PARAMETER=VALUE&...
// state/links.py is Python's reader, and a test holds the two equal.
import { differences, parseValue } from "../engine/store.js";

/** @typedef {Map<string, import("../engine/store.js").Store>} Stores By the ID that stands before a parameter's name. */
/** @typedef {import("../engine/store.js").Values} Values */

/** @param {string} text */
function decoded(text) {
  try {
    return decodeURIComponent(text);
  } catch {
    return text; // a stray % is taken as it stands
  }
}

/** @param {string} text */
const shortened = (text) => (text.length > 40 ? `${text.slice(0, 40)}…` : text);

/** `ID.hide` and `ID.step` stand for `ID.showing.hide` and `ID.showing.step`, unless a parameter has that name.
 * @param {string} id @param {string} name @param {Stores} stores */
function storeFor(id, name, stores) {
  /** @param {string} key */
  const holds = (key) => Object.hasOwn(stores.get(key)?.rules ?? {}, name);
  return !holds(id) && holds(`${id}.showing`) ? `${id}.showing` : id;
}

/** What a fragment says, with a message and its fields for each part that had to be ignored.
 * @param {string} fragment Without its #. @param {Stores} stores */
export function readLink(fragment, stores) {
  /** @type {Map<string, Values>} */
  const scenes = new Map();
  const problems = [];
  let heading = "";
  for (const part of fragment.split("&").filter(Boolean)) {
    const equals = part.indexOf("=");
    if (equals < 0) {
      if (heading) problems.push({ message: "noValue", key: shortened(decoded(part)) });
      else heading = decoded(part);
      continue;
    }
    const [key, text] = [decoded(part.slice(0, equals)), decoded(part.slice(equals + 1))];
    const dot = key.lastIndexOf(".");
    const name = key.slice(dot + 1);
    const id = storeFor(key.slice(0, Math.max(dot, 0)), name, stores);
    const rules = stores.get(id)?.rules ?? {};
    const value = Object.hasOwn(rules, name) ? parseValue(rules[name], text) : undefined;
    if (value !== undefined) scenes.set(id, { ...scenes.get(id), [name]: value });
    else if (!Object.hasOwn(rules, name)) problems.push({ message: "noKey", key: shortened(key) });
    else problems.push({ message: "badValue", key, expects: rules[name].expects, text: shortened(text) });
  }
  return { heading, scenes, problems };
}

/** The fragment for whatever differs from `bases`, which has the values of some of the stores.
 * @param {string} heading @param {Stores} stores @param {Map<string, Values>} bases */
export function writeLink(heading, stores, bases) {
  const parts = [...bases].flatMap(([id, base]) =>
    Object.entries(differences(stores.get(id).values, base)).map(([name, value]) => {
      const figure = id.split(".")[0];
      const key = `${storeFor(figure, name, stores) === id ? figure : id}.${name}`;
      return `${key}=${encodeURIComponent(String(value).toWellFormed()).replaceAll("%2C", ",")}`;
    }),
  );
  return [encodeURIComponent(heading), ...parts].filter(Boolean).join("&");
}
