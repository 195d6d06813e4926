// A whole page: its figures, its prose, and the link that holds their state.
import { all, one, throttled } from "./dom.js";
import { Figure } from "./figure.js";
import { passKeysToDeck, reportHeight } from "./framed.js";
import { readLink, writeLink } from "./link.js";
import { preparePrinting } from "./print.js";
import { Store } from "./store.js";
import { wordsFor, writeWords } from "./text.js";

/**
 * @typedef {object} PageSettings
 * @property {import("./figure.js").Settings[]} figures
 * @property {import("./store.js").Values} display
 * @property {string} title
 * @property {"lesson" | "figure" | "slide"} kind
 */

/** Browsers stop honouring a page that rewrites its address much faster than this, in milliseconds. */
const LINK_INTERVAL = 100;
const MOST_PROBLEMS = 5;

export class Page {
  /** @param {PageSettings} settings @param {import("./figure.js").Host["specOf"]} specOf */
  constructor(settings, specOf) {
    this.settings = settings;
    this.heading = "";
    this.display = new Store(TABLES.display, settings.display);
    /** @type {import("./link.js").Stores} */
    this.stores = new Map([["page", this.display]]);
    /** @type {import("./figure.js").Host} */
    this.host = {
      display: this.display,
      specOf,
      link: (id, alone) => this.#address(alone && settings.kind === "lesson" ? id : ""),
      prose: (id) => all(document, `[data-of="${id}"]`),
    };
    this.figures = settings.figures.map((figure) => {
      return new Figure(one(document, `[data-figure][data-id="${figure.id}"]`), figure, this.host);
    });
    for (const { id, store } of this.figures) this.stores.set(id, store);
    /** The stores that have a twin in Python. */
    this.states = new Map(this.stores);
    for (const { id, pinned } of this.figures) this.stores.set(`${id}.pin`, pinned);

    this.display.subscribe(() => this.#present());
    this.#open();
    const remember = throttled(() => this.#remember("replaceState"), LINK_INTERVAL);
    for (const store of this.stores.values()) {
      store.subscribe((_, { moving, source }) => moving || source === this || remember());
    }
    addEventListener("hashchange", () => this.#open());
    addEventListener("click", (event) => this.#follow(event));
    preparePrinting(this.figures);
    if (settings.kind !== "lesson") passKeysToDeck(settings.kind === "slide");
    if (parent !== window && settings.kind !== "slide") reportHeight();
    if (settings.kind !== "lesson") this.figures[0].setNear(true);
  }

  /** Bring to life a figure that arrived later. It follows the page's display, but the link does not hold it.
   * @param {HTMLElement} element @param {import("./figure.js").Settings} settings */
  adopt(element, settings) {
    const figure = new Figure(element, settings, { display: this.display, specOf: this.host.specOf });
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
    this.#showOnly(new URLSearchParams(location.search).get("figure"));
    this.heading = heading;
    document.getElementById(heading)?.scrollIntoView();
  }

  /** With ?figure=ID the lesson shows that figure alone, for an iframe. @param {string | null} id */
  #showOnly(id) {
    const figure = this.figures.find((each) => each.id === id);
    if (!figure || this.settings.kind !== "lesson") return;
    const main = one(document, "main");
    const heading = one(main, "h1");
    heading.className = "rv-unseen";
    for (const part of all(document, "body > nav, body > footer")) part.remove();
    main.replaceChildren(heading, figure.element);
    document.documentElement.dataset.kind = this.settings.kind = "figure";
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

  /** Links to headings keep the scene, and phrases in the prose move a figure. @param {MouseEvent} event */
  #follow(event) {
    const target = /** @type {Element} */ (event.target);
    if (target.closest(".rv-notice button")) one(document, ".rv-notice").hidden = true;
    const phrase = target.closest("[data-scene]");
    if (phrase) this.#stage(phrase.getAttribute("data-scene"));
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

  /** Glide to a scene. An ID in the heading's place starts that figure from its opening scene.
   * @param {string} fragment */
  #stage(fragment) {
    const { heading: fresh, scenes } = readLink(fragment, this.stores);
    const calm = matchMedia("(prefers-reduced-motion: reduce)").matches;
    for (const [id, values] of scenes) {
      if (!this.figures.some((figure) => figure.id === id)) this.stores.get(id).set(values);
    }
    for (const figure of this.figures.filter(({ id }) => id === fresh || scenes.has(id))) {
      one(figure.element, ".rv-stage").scrollIntoView({
        block: "nearest",
        behavior: calm ? "auto" : "smooth",
      });
      figure.motion.glide({ ...(figure.id === fresh && figure.store.opening), ...scenes.get(figure.id) });
    }
  }
}
