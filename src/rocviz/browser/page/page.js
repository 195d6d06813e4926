// A whole page: its figures, its prose, and the link that holds their state.
import { all, one, throttled } from "../dom.js";
import { Figure, pinStore } from "./figure.js";
import { passKeysToDeck, reportHeight } from "./framed.js";
import { readLink, writeLink } from "./link.js";
import { bindPhrases } from "./phrases.js";
import { preparePrinting } from "./print.js";
import { Store, differences } from "../engine/store.js";
import { wordsFor, writeWords } from "../controls/text.js";

/**
 * @typedef {object} PageSettings
 * @property {import("./figure.js").Settings[]} figures
 * @property {import("../engine/store.js").Values} display
 * @property {string} title
 * @property {"lesson" | "figure" | "slide"} kind
 */

/** Browsers stop honouring a page that rewrites its address much faster than this, in milliseconds. */
const LINK_INTERVAL = 100;
const MOST_PROBLEMS = 5;

export class Page {
  /** Starts with the figures that have been parsed so far. @param {PageSettings} settings
   * @param {import("./figure.js").Host["specOf"]} specOf */
  constructor(settings, specOf) {
    this.settings = settings;
    this.specOf = specOf;
    this.heading = "";
    this.display = new Store(TABLES.display, settings.display);
    /** @type {import("./link.js").Stores} The stores that are synchronised with a state in Python. */
    this.states = new Map([["page", this.display]]);
    for (const { id, rules, values } of settings.figures) this.states.set(id, new Store(rules, values));
    /** The stores that the link holds. */
    this.stores = new Map(this.states);
    for (const figure of settings.figures) this.stores.set(`${figure.id}.pin`, pinStore(figure));
    /** @type {Figure[]} */
    this.figures = [];

    this.display.subscribe(() => this.#present());
    this.#open();
    const remember = throttled(() => this.#remember("replaceState"), LINK_INTERVAL);
    for (const store of this.stores.values()) {
      store.subscribe((_, { moving, source }) => moving || source === this || remember());
    }
    addEventListener("hashchange", () => this.#open());
    addEventListener("click", (event) => this.#follow(event));
    preparePrinting(this.figures);
    if (settings.kind === "lesson") bindPhrases(this.stores, this.figures);
    else passKeysToDeck(settings.kind === "slide");
    if (parent !== window && settings.kind !== "slide") reportHeight();
    this.#mount();
    if (settings.kind !== "lesson" || !(this.heading || location.search)) this.figures[0]?.setNear(true);
  }

  /** Take in the rest of a lesson, which is parsed after its first figure has started. */
  complete() {
    this.#mount();
    this.#present();
    this.#showOnly(new URLSearchParams(location.search).get("figure"));
    document.getElementById(this.heading)?.scrollIntoView();
  }

  #mount() {
    for (const settings of this.settings.figures.slice(this.figures.length)) {
      const { id } = settings;
      const element = one(document, `[data-figure][data-id="${id}"]`);
      if (!element) return;
      const figure = new Figure(element, settings, {
        display: this.display,
        specOf: this.specOf,
        store: this.stores.get(id),
        pinned: this.stores.get(`${id}.pin`),
        link: (alone) => this.#address(alone && this.settings.kind === "lesson" ? id : ""),
        prose: () => all(document, `[data-of="${id}"]`),
      });
      this.figures.push(figure);
      // Its HTML shows the opening scene, so it need not wake unless the link asks for another.
      if ([figure.store, this.display].some(({ values, opening }) => Object.keys(differences(values, opening)).length))
        figure.wake();
    }
  }

  /** Start a figure that arrived later. It follows the page's display, but the link does not hold it.
   * @param {HTMLElement} element @param {import("./figure.js").Settings} settings */
  adopt(element, settings) {
    const figure = new Figure(element, settings, { display: this.display, specOf: this.specOf });
    this.figures.push(figure);
    figure.signal.addEventListener("abort", () => this.figures.splice(this.figures.indexOf(figure), 1));
    figure.wake();
    return figure;
  }

  /** Show the scene in the address. What it does not mention goes back to how the page opened. */
  #open() {
    const { heading, scenes, problems } = readLink(location.hash.slice(1), this.stores);
    for (const [id, store] of this.stores) store.set({ ...store.opening, ...scenes.get(id) }, { source: this });
    const notice = one(document, ".rv-notice");
    const more = problems.length > MOST_PROBLEMS ? [`There are ${problems.length - MOST_PROBLEMS} more.`] : [];
    notice.hidden = problems.length === 0;
    one(notice, "span").textContent = [
      "Part of the link was ignored.",
      ...problems.slice(0, MOST_PROBLEMS),
      ...more,
    ].join(" ");
    this.heading = heading;
    document.getElementById(heading)?.scrollIntoView();
  }

  /** With ?figure=ID the lesson shows that figure alone, for an iframe. @param {string | null} id */
  #showOnly(id) {
    const figure = this.figures.find((each) => each.id === id);
    if (!figure) return;
    const main = one(document, "main");
    const heading = one(main, "h1");
    heading.className = "rv-unseen";
    main.replaceChildren(heading, figure.element);
    document.documentElement.dataset.kind = "figure";
  }

  #present() {
    const words = wordsFor(this.display.values, { title: this.settings.title });
    document.documentElement.dataset.theme = this.display.values.theme;
    document.title = words.title;
    writeWords(all(document, "[data-word]:not(.rv-figure *)"), words);
  }

  /** The address of the present scene, or of one figure of it alone. @param {string} [id] */
  #address(id) {
    const url = new URL(location.href);
    const stores = [...this.stores].filter(([key]) => !id || ["page", id, `${id}.pin`].includes(key));
    if (id) url.searchParams.set("figure", id);
    url.hash = writeLink(id ? "" : this.heading, new Map(stores));
    return url.href;
  }

  /** @param {"replaceState" | "pushState"} method */
  #remember(method) {
    try {
      history[method](null, "", this.#address());
    } catch {
      // A page in a `srcdoc` frame has no address of its own to change.
    }
  }

  /** Links to headings keep the scene. @param {MouseEvent} event */
  #follow(event) {
    const target = /** @type {Element} */ (event.target);
    if (target.closest(".rv-notice button")) one(document, ".rv-notice").hidden = true;
    const href = target.closest("a[href^='#']")?.getAttribute("href");
    const heading = href && document.getElementById(readLink(href.slice(1), this.stores).heading);
    if (!heading || href.includes("=") || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    this.heading = heading.id;
    this.#remember("pushState");
    heading.tabIndex = -1;
    heading.focus({ preventScroll: true });
    heading.scrollIntoView();
  }
}
