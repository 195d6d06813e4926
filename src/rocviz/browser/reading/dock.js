// The box that holds a figure in view. Where room is short it shows one plot, a few readouts and the buttons.
import { all, clamp, one } from "../dom.js";

/** How many readouts a compact figure shows, unless the text names more. */
const READOUTS = 3;
/** A compact figure shows all its plots if each can be this many pixels wide. */
const PANEL_WIDTH = 350;
/** A figure that was fetched goes back once the page has scrolled this many pixels. */
const SLACK = 40;

/** @param {HTMLElement} element @param {string} name */
const isNamed = (element, name) => element.dataset.names?.split(" ").includes(name);

export class Dock {
  #away = new AbortController();

  /** @param {HTMLElement} element @param {import("../page/figure.js").Figure} figure */
  constructor(element, figure) {
    this.element = element;
    this.figure = figure;
    /** @type {HTMLElement[]} The plots and tables. */
    this.panels = all(element, ".rv-stage > :is(.rv-plot, .rv-table)");
    this.tabs = all(element, ".lesson-tabs button");
    this.readouts = all(element, ".rv-readouts > .rv-readout");
    this.toggle = one(element, ".lesson-toggle");
    /** A button that answers the figure's prompt, if it has one. */
    this.answer = one(element, ".rv-prompted [aria-keyshortcuts]");
    /** @type {string[][]} The names in each cue that the reader has passed. */
    this.featured = [];
    this.isOpen = false;
    /** The room that the figure takes above the text, in pixels. */
    this.covers = 0;
    this.sticks = true;
    new ResizeObserver(() => this.#measure()).observe(element);

    this.tabs.forEach((tab, i) => tab.addEventListener("click", () => this.turnTo(this.panels[i])));
    this.toggle.addEventListener("click", () => {
      this.open(!this.isOpen);
      this.toggle.focus({ preventScroll: true }); // Safari would not, and Escape would then go elsewhere
    });
    element.addEventListener("keydown", (event) => {
      if (event.key !== "Escape" || event.defaultPrevented || !this.isOpen) return;
      this.open(false);
      this.toggle.focus({ preventScroll: true });
    });
    const showAll = one(element, ".lesson-show-all");
    one(element, ".rv-teach").before(showAll);
    showAll.addEventListener("click", () => {
      figure.withhold([]);
      figure.element.focus({ preventScroll: true });
    });
    figure.element.addEventListener("rocviz:withheld", () => {
      showAll.hidden = figure.withheld.length === 0;
      this.#pickReadouts();
    });
    figure.showing.subscribe(() => this.feature(this.featured));
    if (this.answer) {
      new MutationObserver(() => this.feature(this.featured)).observe(this.answer, {
        attributeFilter: ["aria-disabled"],
      });
    }
    figure.store.subscribe((_, { moving }) => moving || this.#pickReadouts());
    this.feature([]);
  }

  #measure() {
    const style = getComputedStyle(this.element);
    const inOneRow = this.panels.every(({ parentElement }) => parentElement === this.panels[0].parentElement);
    const needed = PANEL_WIDTH * Math.max(this.panels.length, 2);
    this.element.toggleAttribute("data-abreast", inOneRow && this.element.offsetWidth >= needed);
    this.sticks = style.position === "sticky";
    this.covers = this.sticks && style.getPropertyValue("--above") ? this.element.offsetHeight : 0;
  }

  /** @param {HTMLElement} part */
  #shows(part) {
    return !part.hidden && !this.figure.hidden.some((name) => isNamed(part, name));
  }

  /** Show the plot and the readouts that were named last, but never turn from a display that awaits an answer.
   * @param {string[][]} cues */
  feature(cues) {
    this.featured = cues;
    const shown = this.panels.filter((panel) => this.#shows(panel));
    this.panels.forEach((panel, i) => (this.tabs[i].hidden = !shown.includes(panel)));
    const asking = this.answer && this.answer.getAttribute("aria-disabled") !== "true";
    this.turnTo(asking ? shown[0] : (this.#lastNamed(shown)[0] ?? shown[0]));
    this.#pickReadouts();
  }

  /** Those of `parts` that are named by the last cue to name any. @param {HTMLElement[]} parts */
  #lastNamed(parts) {
    const named = this.featured.map((names) => names.flatMap((name) => parts.filter((part) => isNamed(part, name))));
    return [...new Set(named.findLast((found) => found.length > 0))];
  }

  /** @param {HTMLElement} panel */
  turnTo(panel) {
    this.panel = panel;
    this.panels.forEach((each, i) => {
      each.toggleAttribute("data-aside", each !== panel);
      each.parentElement.toggleAttribute("data-aside", !each.parentElement.contains(panel ?? each));
      this.tabs[i].setAttribute("aria-pressed", String(each === panel));
    });
  }

  /** They come from one row, so that the plot keeps its height. */
  #pickReadouts() {
    const shown = this.readouts.filter((readout) => this.#shows(readout));
    const named = this.#lastNamed(shown);
    const row = (named[0] ?? shown[0])?.parentElement;
    const inRow = [...new Set([...named, ...shown])].filter((readout) => readout.parentElement === row);
    const picked = inRow.slice(0, clamp(named.length, READOUTS, READOUTS + 1));
    for (const readout of this.readouts) {
      readout.toggleAttribute("data-aside", !picked.includes(readout));
      readout.parentElement.toggleAttribute("data-aside", readout.parentElement !== row);
    }
  }

  /** Unfold all the readouts and controls over the text, or fold them away. @param {boolean} open */
  open(open) {
    if (open === this.isOpen) return;
    if (open) this.element.style.setProperty("--stage", `${this.panel?.parentElement.offsetHeight ?? 0}px`);
    this.isOpen = open;
    this.toggle.setAttribute("aria-expanded", String(open));
    this.element.toggleAttribute("data-open", open);
    this.figure.element.scrollTop = 0;
    this.#lift();
  }

  /** A chapter clips what reaches out of it, unless it is told not to. */
  #lift() {
    const chapter = this.element.closest(".lesson-chapter");
    chapter?.toggleAttribute("data-lifted", Boolean(one(chapter, "[data-open], [data-fetched]")));
  }

  /** Scroll an element of the text out from under the figure. @param {HTMLElement} element */
  uncover(element) {
    this.open(false);
    this.release();
    requestAnimationFrame(() => {
      const gap = element.getBoundingClientRect().top - this.covers;
      if (this.covers && gap < 0) scrollBy({ top: gap - 24, behavior: "instant" });
    });
  }

  /** Bring the figure to the reader, if its plots or controls are off the screen, until they scroll on.
   * @param {Dock} reading The dock of the text that is being read. */
  fetch(reading) {
    this.#measure();
    if (!this.sticks || (this.covers && reading === this)) return this.release();
    const { element } = this;
    const box = element.getBoundingClientRect();
    const moved = new DOMMatrix(getComputedStyle(element).transform).f;
    const top = box.top - moved;
    const place = this.covers ? reading.element.getBoundingClientRect().top : top;
    const wanted = Math.max(0, this.covers ? place : Math.min(place, innerHeight - box.height));
    const rows = all(element, ".rv-stage, .rv-figure > .rv-controls").map((row) => row.getBoundingClientRect());
    const inView = rows.every((row) => row.top - moved >= 0 && row.bottom - moved <= innerHeight);
    this.release();
    if (inView && !this.covers) return;
    element.style.transform = `translateY(${Math.round(wanted - top)}px)`;
    element.dataset.fetched = "";
    this.#lift();
    const [from, { signal }] = [scrollY, (this.#away = new AbortController())];
    addEventListener("scroll", () => Math.abs(scrollY - from) < SLACK || this.release(), { signal });
    for (const type of ["resize", "beforeprint"]) addEventListener(type, () => this.release(), { signal });
  }

  release() {
    if (!("fetched" in this.element.dataset)) return;
    this.#away.abort();
    this.element.style.transform = "";
    delete this.element.dataset.fetched;
    this.#lift();
  }
}
