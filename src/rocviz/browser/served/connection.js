// The served page's link to Python. When it fails, the page asks the server for a new session and carries on.
//
// Bokeh's own reconnection gives up after five tries, fails once its token is five minutes old, and never
// notices a socket that has gone silent.

const TICK_MS = 2000;
/** With no request waiting, the link is tested once in this many ticks. */
const IDLE_TICKS = 15;
/** How long the server may stay silent. Each time that it runs out it is doubled, in case the link is just slow. */
const SILENCE_MS = 8000;
const LONGEST_RETRY_MS = 15_000;

/** The link failed while a request was waiting for its reply. */
export class Dropped extends Error {}

/** Fires "change" whenever `lost` does. */
export class Connection extends EventTarget {
  lost = false;
  /** @type {any} The model of the `App` component, while it is linked. */
  #channel = null;
  #session = new AbortController();
  #resumed = false;
  /** @type {Map<number, {resolve: (reply: any) => void, reject: (error: Error) => void}>} */
  #waiting = new Map();
  #requests = 0;
  #failures = 0;
  #silence = SILENCE_MS;
  #deadline = 0;
  #retry = 0;

  constructor() {
    super();
    addEventListener("rocviz:connected", (event) => this.#attach(/** @type {CustomEvent} */ (event).detail));
    addEventListener("load", () => this.#channel || this.#expectAnswer());
    for (const waking of ["online", "visibilitychange"]) addEventListener(waking, () => this.#test());
    let ticks = 0;
    setInterval(() => {
      if (this.#channel && (this.#waiting.size > 0 || ++ticks % IDLE_TICKS === 0)) this.#test();
    }, TICK_MS);
  }

  /** Send a request, once there is a link, and wait for its reply.
   * @param {object} request @param {AbortSignal} signal @returns {Promise<any>} */
  async ask(request, signal) {
    if (!this.#channel) this.#test();
    while (!this.#channel) await new Promise((wake) => this.addEventListener("change", wake, { once: true }));
    signal.throwIfAborted();
    const id = ++this.#requests;
    return new Promise((resolve, reject) => {
      this.#waiting.set(id, { resolve, reject });
      signal.addEventListener("abort", () => reject(signal.reason));
      this.#channel.send_msg({ upload: { ...request, id } });
    }).finally(() => this.#waiting.delete(id));
  }

  /** @param {{model: any, view: any}} component */
  #attach(component) {
    this.#detach();
    const { signal } = (this.#session = new AbortController());
    this.#channel = component.model;
    this.#failures = 0;
    rocviz.synchronise(component, rocviz.page.states, signal, this.#resumed);
    this.#resumed = true;
    component.view.model.document.on_event("connection_lost", () => signal.aborted || this.#lose());
    component.model.on("msg:custom", (/** @type {{upload?: any, pong?: string}} */ { upload, pong }) => {
      if (signal.aborted) return;
      this.#stopExpecting();
      if (pong === "idle") this.#silence = SILENCE_MS;
      this.#waiting.get(upload?.id)?.resolve(upload);
    });
    this.#announce(false);
  }

  #detach() {
    this.#session.abort();
    this.#channel = null;
    this.#stopExpecting();
    clearTimeout(this.#retry);
    this.#retry = 0;
    for (const { reject } of this.#waiting.values()) reject(new Dropped());
  }

  #lose() {
    this.#detach();
    // At random within the wait, so that a class does not come back all at once.
    const wait = Math.min(500 * 2 ** this.#failures++, LONGEST_RETRY_MS) * (0.5 + Math.random() / 2);
    this.#retry = setTimeout(() => this.#reconnect(), wait);
    this.#announce(true);
  }

  /** Ping the server or, if a new try is being waited for, make it now. */
  #test() {
    if (this.#retry) this.#reconnect();
    if (!this.#channel || this.#deadline) return;
    this.#channel.send_msg({ ping: this.#waiting.size > 0 ? "busy" : "idle" });
    this.#expectAnswer();
  }

  #expectAnswer() {
    this.#deadline ||= setTimeout(() => {
      this.#silence = Math.min(2 * this.#silence, 8 * SILENCE_MS);
      this.#lose();
    }, this.#silence);
  }

  #stopExpecting() {
    clearTimeout(this.#deadline);
    this.#deadline = 0;
  }

  /** Fetch the page again for the part by which Bokeh opens a session, and run that in place of the last. */
  async #reconnect() {
    this.#detach();
    this.#expectAnswer();
    const { signal } = (this.#session = new AbortController());
    try {
      const html = await (await fetch(location.href, { signal, cache: "no-store" })).text();
      const session = document.createRange().createContextualFragment(html).querySelector("[data-session]");
      if (!session) return signal.aborted || this.#lose();
      document.querySelector("[data-session]").replaceWith(session);
    } catch {
      if (!signal.aborted) this.#lose();
    }
  }

  /** @param {boolean} lost */
  #announce(lost) {
    this.lost = lost;
    this.dispatchEvent(new Event("change"));
  }
}
