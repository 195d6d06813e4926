// The figure that the upload form shows, and its offline page.
import { make, one, saveFile } from "../dom.js";

/**
 * @typedef {object} Reply From a server it has a `script` and an offline `page`; from the page itself, a `spec`.
 * @property {string} html
 * @property {any} settings
 * @property {string} [script]
 * @property {import("../engine/model.js").Spec} [spec]
 * @property {string} [page]
 * @property {string} [privacy]
 */

const START = "rocviz.start(";

export class Result {
  /** @type {import("../page/figure.js").Figure | undefined} */
  #figure;
  #page = "";

  /** @param {HTMLElement} root */
  constructor(root) {
    this.root = root;
    one(root, "[data-save-page]").addEventListener("click", () => this.#save());
  }

  /** @param {Reply} reply */
  show({ html, script, spec, settings, page = "", privacy = "" }) {
    const holder = one(this.root, "[data-result]");
    this.#figure?.remove();
    rocviz.definitions.delete(this.#figure?.settings.key);
    holder.innerHTML = html;
    one(holder, ".rv-title").textContent = settings.title;
    if (spec) rocviz.definitions.set(settings.key, () => spec);
    else holder.appendChild(make("script", {}, script)).remove();
    this.#figure = rocviz.page.adopt(holder.firstElementChild, settings);
    this.#page = page;
    one(this.root, "[data-privacy]").textContent = privacy;
    one(this.root, "[data-outdated] span").textContent = settings.title;
    this.setCurrent(true);
  }

  /** A figure that no longer follows the form stays in use, but says so and cannot be saved. @param {boolean} current */
  setCurrent(current) {
    one(this.root, "[data-outdated]").hidden = current || !this.#figure;
    one(this.root, "[data-saving]").hidden = !current || !this.#page;
  }

  /** Save the page that Python made, opening at the scene that the reader has now. */
  #save() {
    const { id, store, pinned, showing, display } = this.#figure;
    const page = new DOMParser().parseFromString(this.#page, "text/html");
    const script = [...page.scripts].find(({ text }) => text.startsWith(START));
    const settings = JSON.parse(script.text.slice(START.length, -");".length));
    const { on, ...pin } = pinned.values;
    Object.assign(settings.figures[0], { values: store.values, pin: on ? pin : null });
    settings.figures[0].showing.values = showing.values;
    settings.display = { ...display.values, title: "" };
    page.documentElement.dataset.theme = display.values.theme;
    script.text = `${START}${JSON.stringify(settings).replaceAll("<", "\\u003c")});`;
    saveFile(new Blob(["<!doctype html>\n", page.documentElement.outerHTML], { type: "text/html" }), `${id}.html`);
  }
}
