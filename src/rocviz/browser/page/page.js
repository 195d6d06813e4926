// A whole page: its figures, its prose, and the link that holds their state.
import { all, one, throttled } from "../dom.js";
import { Build } from "./build.js";
import { Figure } from "./figure.js";
import { followClicker, reportHeight } from "./framed.js";
import { readLink, writeLink } from "./link.js";
import { bindPhrases } from "./phrases.js";
import { preparePrinting } from "./print.js";
import { Language } from "../engine/language.js";
import { Store, differences } from "../engine/store.js";
import { wordsFor, writeWords } from "../controls/text.js";

/**
 * @typedef {object} PageSettings
 * @property {import("./figure.js").Settings[]} figures
 * @property {import("../engine/store.js").Values} display
 * @property {string} title
 * @property {import("../engine/language.js").LanguageSettings} language
 * @property {"lesson" | "figure" | "slide"} kind
 */

/** Browsers stop honouring a page that rewrites its address much faster than this, in milliseconds. */
const LINK_INTERVAL = 100;
const MOST_PROBLEMS = 5;

/** The IDs that a figure's stores have in a link, by their part in a scene. @param {string} id */
const linkIds = (id) => Object.entries({ state: id, pin: `${id}.pin`, showing: `${id}.showing`, display: "page" });

export class Page {
  /** Starts with the figures that have been parsed so far. @param {PageSettings} settings
   * @param {import("./figure.js").Host["specOf"]} specOf */
  constructor(settings, specOf) {
    this.settings = settings;
    this.specOf = specOf;
    this.heading = "";
    this.language = new Language(settings.language);
    this.display = new Store(settings.language.display, settings.display);
    /** @type {import("./link.js").Stores} The stores that are synchronised with a state in Python. */
    this.states = new Map([["page", this.display]]);
    /** @type {import("./link.js").Stores} The stores that the link holds. */
    this.stores = new Map(this.states);
    this.builds = new Map(
      settings.figures.map((figure) => [figure.id, new Build(figure, this.display, this.language)]),
    );
    for (const [id, { stores }] of this.builds) {
      this.states.set(id, stores.state);
      for (const [part, key] of linkIds(id)) this.stores.set(key, stores[part]);
    }
    /** @type {{visit: number, given: string}} Kept with each history entry. Those of one visit share their scene. */
    this.entry = { visit: NaN, given: "" };
    /** @type {Figure[]} */
    this.figures = [];

    this.display.subscribe(() => this.#present());
    this.#open();
    const remember = throttled(() => this.#remember("replaceState"), LINK_INTERVAL);
    for (const store of this.stores.values()) {
      store.subscribe((_, { moving, source }) => moving || source === this || remember());
    }
    addEventListener("hashchange", () => {
      if (history.state?.visit !== this.entry.visit) return this.#open();
      // Back or Forward between headings keeps the scene, and the browser restores the reader's place.
      this.heading = readLink(location.hash.slice(1), this.stores).heading;
      this.#remember("replaceState");
    });
    addEventListener("click", (event) => this.#follow(event));
    preparePrinting(this.figures);
    if (settings.kind === "lesson") bindPhrases(this.stores, this.figures);
    if (parent !== window && settings.kind !== "slide") reportHeight();
    this.#mount();
    if (settings.kind !== "lesson" && this.figures[0]) followClicker(this.figures[0], settings.kind === "slide");
    if (settings.kind !== "lesson" || !(this.heading || location.search)) this.figures[0]?.setNear(true);
  }

  /** Take in the rest of a lesson, which is parsed after its first figure has started. */
  complete() {
    this.#mount();
    this.#present();
    this.#showOnly(new URLSearchParams(location.search).get("figure"));
    this.#scrollTo(this.heading);
  }

  #mount() {
    for (const settings of this.settings.figures.slice(this.figures.length)) {
      const { id } = settings;
      const element = one(document, `[data-figure][data-id="${id}"]`);
      if (!element) return;
      const figure = new Figure(element, settings, {
        build: this.builds.get(id),
        language: this.language,
        specOf: this.specOf,
        link: (alone) => this.#shared(id, alone),
        prose: () => all(document, `[data-of="${id}"]`),
      });
      this.figures.push(figure);
      // Its HTML shows the opening scene, so it need not wake unless the link asks for another.
      const stores = [figure.store, figure.showing, this.display];
      if (stores.some(({ values, opening }) => Object.keys(differences(values, opening)).length)) figure.wake();
    }
  }

  /** Start a figure that arrived later. It follows the page's display, but the link does not hold it.
   * @param {HTMLElement} element @param {import("./figure.js").Settings} settings */
  adopt(element, settings) {
    const { display, language, specOf } = this;
    const figure = new Figure(element, settings, { build: new Build(settings, display, language), language, specOf });
    this.figures.push(figure);
    figure.signal.addEventListener("abort", () => this.figures.splice(this.figures.indexOf(figure), 1));
    figure.wake();
    return figure;
  }

  /** Show the scene in the address. What it does not mention goes back to how the page opened. */
  #open() {
    const { heading, scenes, problems } = readLink(location.hash.slice(1), this.stores);
    // The address follows every change, so a reload finds what the page was first given in its history entry.
    this.entry = history.state?.visit ? history.state : { visit: Math.random(), given: location.hash.slice(1) };
    const resetsToGiven = this.settings.kind === "slide" || parent !== window;
    const given = readLink(resetsToGiven ? this.entry.given : "", this.stores).scenes;
    for (const [id, build] of this.builds) {
      build.given = Object.fromEntries(linkIds(id).map(([part, key]) => [part, given.get(key) ?? {}]));
    }
    const bases = this.#bases([...this.builds.keys()], ({ opening }, key) => scenes.get(key)?.step ?? opening.step);
    for (const [id, base] of bases) this.stores.get(id).set({ ...base, ...scenes.get(id) }, { source: this });
    this.#remember("replaceState", location.href);
    const { language } = this;
    const said = problems.slice(0, MOST_PROBLEMS).map(({ message, ...fields }) => language.say(message, fields));
    if (problems.length > said.length)
      said.push(language.say("moreProblems", { count: problems.length - said.length }));
    this.#notify(said.length > 0 ? [language.say("ignored"), ...said] : []);
    this.heading = heading;
    this.#scrollTo(heading);
  }

  /** The values that a link need not mention, by store, for some figures at their steps.
   * @param {string[]} ids @param {(showing: Store, key: string) => number} stepOf */
  #bases(ids, stepOf) {
    const bases = new Map([["page", this.display.opening]]);
    for (const id of ids) {
      const build = this.builds.get(id);
      const scene = build.exported(stepOf(build.stores.showing, `${id}.showing`));
      for (const [part, key] of linkIds(id)) bases.set(key, scene[part]);
    }
    return bases;
  }

  /** @param {string[]} sentences With none, the note goes. */
  #notify(sentences) {
    const notice = one(document, ".rv-notice");
    notice.hidden = sentences.length === 0;
    one(notice, "span").textContent = sentences.join(" ");
  }

  /** Jump to the heading, or else the figure, that has an ID. @param {string} id */
  #scrollTo(id) {
    const figure = this.settings.kind === "lesson" && this.figures.find((each) => each.id === id);
    const target = document.getElementById(id) ?? (figure ? figure.element : null);
    // Far chapters have a guessed height. Those that the jump brings near get their true one first.
    const chapter = target?.closest(".lesson-chapter");
    for (const near of [chapter, chapter?.previousElementSibling]) {
      if (near instanceof HTMLElement) near.style.contentVisibility = "visible";
    }
    target?.scrollIntoView();
  }

  /** With ?figure=ID the lesson shows that figure alone, for an iframe. @param {string | null} id */
  #showOnly(id) {
    if (id === null) return;
    const figure = this.figures.find((each) => each.id === id);
    if (!figure) {
      const fields = { id: id.slice(0, 40), known: [...this.builds.keys()].join(", ") };
      return this.#notify([this.language.say("noFigure", fields)]);
    }
    const main = one(document, "main");
    const heading = one(main, "h1");
    heading.className = "rv-unseen";
    main.replaceChildren(heading, figure.element);
    document.documentElement.dataset.kind = "figure";
    followClicker(figure, false);
  }

  #present() {
    const words = wordsFor(this.language, this.display.values, { title: this.settings.title });
    document.documentElement.dataset.theme = this.display.values.theme;
    document.title = words.title;
    writeWords(all(document, "[data-word]:not(.rv-figure *)"), words);
  }

  /** The address of the present scene. @param {string} heading @param {string[]} ids The figures that it holds. */
  address(heading = this.heading, ids = [...this.builds.keys()]) {
    const url = new URL(location.href);
    url.hash = writeLink(
      heading,
      this.stores,
      this.#bases(ids, ({ values }) => values.step),
    );
    return url;
  }

  /** The address that opens a lesson at a figure, or shows it `alone`. @param {string} id @param {boolean} alone */
  #shared(id, alone) {
    if (document.documentElement.dataset.kind !== "lesson") return this.address().href;
    // Where a heading has the figure's ID, the figure's title stands for it.
    if (!alone) return this.address(document.getElementById(id) ? `${id}--title` : id).href;
    const url = this.address("", [id]);
    url.searchParams.set("figure", id);
    return url.href;
  }

  /** @param {"replaceState" | "pushState"} method @param {string | URL} address */
  #remember(method, address = this.address()) {
    try {
      history[method](this.entry, "", address);
    } catch {
      // A page in a `srcdoc` frame has no address of its own to change.
    }
  }

  /** Links to headings keep the scene, and a covered number in the prose opens even if its figure sleeps. @param {MouseEvent} event */
  #follow(event) {
    const target = /** @type {Element} */ (event.target);
    if (target.closest(".rv-notice button")) one(document, ".rv-notice").hidden = true;
    const owner = target.closest("[data-covered][data-of]")?.getAttribute("data-of");
    this.figures.find(({ id }) => id === owner)?.reveal(event);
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
