// What the page says about a file, and the command that does what the page cannot.
import { filled } from "../engine/language.js";

/** The refusals that an entry of the form mends, so that no command is needed. */
const MENDABLE = ["choose", "whichPositive", "whichMark", "noSuchRow"];

/** @param {string} key @param {Record<string, unknown>} fields */
export const say = (key, fields = {}) => filled(LOCAL.messages[key], fields);

/** @param {number} count */
export const grouped = (count) => count.toLocaleString("en-US").replaceAll(",", LOCAL.group);

export class Refusal extends Error {
  /** @param {string} key @param {Record<string, unknown>} fields */
  constructor(key, fields = {}) {
    super(say(key, fields));
    this.mendable = MENDABLE.includes(key);
  }
}

/** A word as a shell needs it. Every shell takes double quotes, but some expand what is in them. @param {string} word */
function quoted(word) {
  if (/^[\w.,+/-]+$/.test(word)) return word;
  return /["$`!\\]/.test(word) ? `'${word.replaceAll("'", "'\\''")}'` : `"${word}"`;
}

/** @param {{filename: string, reading: object, kind?: string, options?: object}} request */
export function commandFor({ filename, reading, kind = "scores", options }) {
  const flags = Object.entries({ ...reading, ...options }).flatMap(([option, values]) =>
    [values]
      .flat()
      .flatMap((value) => (value === true ? LOCAL.flags[option] : value ? [LOCAL.flags[option], value] : [])),
  );
  return ["rocviz", kind, filename.replace(/^-/, "./-"), ...flags, "-o", `${kind}.html`].map(quoted).join(" ");
}
