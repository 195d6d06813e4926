// Keeps stores and their Python objects in step, through a Panel component. Nothing waits for Python.
import { throttled } from "../dom.js";
import { differences } from "../engine/store.js";

/** How often a move is reported while it lasts, in milliseconds. Its end is reported at once. */
const REPORT_INTERVAL = 250;

/** Names this page, so that it can tell its own changes when they come back through another component. */
const SENDER = Math.random().toString(36).slice(2);

/** @type {WeakMap<object, {lost: boolean}>} By Bokeh document. */
const connections = new WeakMap();

/** Whether a document has lost its server. It can never drop a listener, so all its figures share this one.
 * @param {any} bokehDocument */
function connectionOf(bokehDocument) {
  if (!connections.has(bokehDocument)) {
    const connection = { lost: false };
    connections.set(bokehDocument, connection);
    bokehDocument.on_event("connection_lost", () => (connection.lost = true));
    bokehDocument.on_event("client_reconnected", () => (connection.lost = false));
  }
  return connections.get(bokehDocument);
}

/**
 * @param {{model: any, view: any}} component What Panel hands to `render`.
 * @param {import("./link.js").Stores} stores
 * @param {AbortSignal} until
 * @param {boolean} resumed Whether Python has started afresh under a page in use, whose every value then holds.
 */
export function synchronise({ model: channel, view }, stores, until, resumed = false) {
  /** @type {Record<string, import("../engine/store.js").Values>} */
  let unsent = {};
  const connection = connectionOf(view.model.document);
  const report = () => {
    if (!connection.lost && Object.keys(unsent).length > 0) channel.send_msg({ scenes: unsent, sender: SENDER });
    unsent = {};
  };
  const reportSoon = throttled(report, REPORT_INTERVAL);

  /** Python may answer a choice made alone by moving other values, so a choice travels with the rest.
   * @param {import("../engine/store.js").Store} store @param {import("../engine/store.js").Values} changes */
  const outgoing = ({ rules, values }, changes) =>
    Object.keys(changes).some((name) => rules[name].kind === "choice") ? { ...values } : changes;

  for (const [id, store] of stores) {
    store.subscribe((changes, { moving, source }) => {
      if (source === "python") return;
      if (Object.keys(changes).length > 0) unsent[id] = { ...unsent[id], ...outgoing(store, changes) };
      if (moving) reportSoon();
      else report();
    }, until);
  }
  channel.on("msg:custom", (/** @type {{scenes?: typeof unsent, sender?: string}} */ { scenes = {}, sender }) => {
    if (sender === SENDER || until.aborted) return;
    for (const [id, values] of Object.entries(scenes)) {
      const store = stores.get(id);
      for (const name in values) delete unsent[id]?.[name];
      store?.set(values, { source: "python" });
    }
  });

  const scenes = [...stores].map(([id, store]) => [
    id,
    outgoing(store, differences(store.values, resumed ? {} : store.opening)),
  ]);
  if (!connection.lost) channel.send_msg({ scenes: Object.fromEntries(scenes), sender: SENDER, first: true });
}
