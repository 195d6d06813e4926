// A figure and its text. As the reader passes each `::show`, the figure shows what that names.
import { all, one } from "../dom.js";
import { Dock } from "./dock.js";

/** @typedef {import("../engine/store.js").Values} Values */

/** The reader is taken to be this far down the room that the text has on the screen. */
const READING_LINE = 0.6;
/** After a phrase is pressed, the page must scroll this many pixels before the figure follows the text again. */
const SLACK = 40;

/** @param {string | undefined} names */
const split = (names) => names?.split(" ").filter(Boolean) ?? [];

export class Part {
  #move = new AbortController();

  /** @param {HTMLElement} element @param {import("../page/figure.js").Figure} figure */
  constructor(element, figure) {
    this.element = element;
    this.figure = figure;
    this.dock = new Dock(one(element, ".lesson-figure"), figure);
    /** @type {{element: HTMLElement, names: string[]}[]} */
    this.cues = all(element, ".lesson-cue[data-show]").map((cue) => ({ element: cue, names: split(cue.dataset.show) }));
    this.cued = this.cues.length > 0;
    if (!this.cued) this.cues = this.#quotations();
    /** How many cues the reader has passed. */
    this.passed = -1;
    this.pressedAt = NaN;

    figure.withhold(all(element, "[data-later]").flatMap((cue) => split(cue.dataset.later)));
    // Whoever follows a link to a scene sees all that its sender saw.
    const stores = [figure.store, figure.pinned, figure.showing];
    const showIfLinked = () => {
      const linked = stores.some(({ values, opening }) => JSON.stringify(values) !== JSON.stringify(opening));
      if (linked || [figure.id, `${figure.id}--title`].includes(rocviz.page.heading)) figure.withhold([]);
    };
    showIfLinked();
    addEventListener("hashchange", showIfLinked);
    figure.store.subscribe((changes) => this.#reveal(Object.keys(changes)));

    // A control may take away a long passage. Its figure must not leave with the end of the part.
    this.top = NaN;
    new ResizeObserver(() => {
      if (!this.dock.sticks || figure.printing || !figure.element.matches(":focus-within")) return;
      const drift = this.dock.element.getBoundingClientRect().top - this.top;
      if (drift < -1 && this.top >= 0 && this.top < innerHeight) scrollBy({ top: drift, behavior: "instant" });
    }).observe(element);

    element.addEventListener("focusin", ({ target }) => {
      const focused = /** @type {HTMLElement} */ (target);
      if (focused.closest(".lesson-text") && focused.matches(":focus-visible")) this.dock.uncover(focused);
    });
  }

  /** Text with no cues of its own is about the numbers that it quotes. */
  #quotations() {
    return all(this.element, ".lesson-text > *")
      .map((block) => ({
        element: block,
        names: all(block, `[data-number][data-of="${this.figure.id}"]`).map(({ dataset }) => dataset.number),
      }))
      .filter(({ names }) => names.length > 0);
  }

  /** @param {string[]} names */
  #reveal(names) {
    this.figure.withhold(this.figure.withheld.filter((name) => !names.includes(name)));
  }

  /** Reveal what the cues so far name, and feature the latest. @param {(cue: HTMLElement) => boolean} isPassed */
  #pass(isPassed, again = false) {
    const passed = this.cues.filter(
      ({ element }) => !element.parentElement.closest("[hidden], details:not([open])") && isPassed(element),
    );
    if (passed.length === this.passed && !again) return;
    this.passed = passed.length;
    this.#reveal(passed.flatMap(({ names }) => names));
    this.dock.feature(passed.map(({ names }) => names));
  }

  /** Catch up with the reader's place. */
  follow() {
    const { dock, figure } = this;
    this.top = dock.element.getBoundingClientRect().top;
    if (figure.printing || figure.dragging || dock.isOpen || Math.abs(scrollY - this.pressedAt) < SLACK) return;
    this.pressedAt = NaN;
    if (!dock.sticks) return figure.withhold([]);
    const atEnd = scrollY > 0 && scrollY + innerHeight >= document.documentElement.scrollHeight - 1;
    const line = atEnd ? innerHeight : dock.covers + READING_LINE * (innerHeight - dock.covers);
    this.#pass((cue) => cue.getBoundingClientRect().top < line);
  }

  /** The part has left the screen. */
  leave() {
    this.top = NaN;
    this.dock.open(false);
  }

  /** Passages come and go with the scene. Keep a pressed phrase where it is, and the figure by it, until the end
   * of the move. @param {HTMLElement} phrase @param {Dock} reading */
  #accompany(phrase, reading) {
    const place = () => phrase.getClientRects()[0]?.top;
    let top = place();
    const settle = () => {
      this.pressedAt = scrollY;
      this.dock.fetch(reading);
    };
    settle();
    this.#move.abort();
    this.#move = new AbortController();
    this.figure.store.subscribe((_, { moving }) => {
      const now = place();
      if (moving) return void (top = now);
      this.#move.abort();
      if (Math.abs(now - top) >= 1) scrollBy({ top: now - top, behavior: "instant" });
      if (top > 0 && top < innerHeight) settle();
    }, this.#move.signal);
    requestAnimationFrame(() => this.figure.motion.running || this.#move.abort());
  }

  /** A phrase is about to move the figure.
   * @param {HTMLElement} phrase @param {Values} values @param {Dock} reading The dock beside the phrase. */
  press(phrase, values, reading) {
    const named = split(phrase.dataset.show);
    this.#pass((cue) => Boolean(cue.compareDocumentPosition(phrase) & Node.DOCUMENT_POSITION_FOLLOWING), this.cued);
    this.#reveal(named);
    if (named.length > 0) this.dock.feature([...this.dock.featured, named]);
    else if (!this.cued || !this.element.contains(phrase)) this.#showChange(values);
    this.#accompany(phrase, reading);
  }

  /** If the plot in view would not change, turn to one that will. @param {Values} values */
  #showChange(values) {
    const { spec, store, plots } = this.figure;
    /** @type {import("../engine/model.js").Model[]} */
    const [before, after] = [{}, values].map((changes) => new rocviz.Model(spec, { ...store.values, ...changes }));
    const changing = plots.filter(({ spec: { marks, handles } }) =>
      [
        ...marks.flatMap(({ columns, when }) => [when, ...Object.values(columns)]),
        ...handles.flatMap(({ x, y }) => [x, y]),
      ].some((slot) =>
        Array.from(before.cell(slot).data).some((x, i) => Math.abs(x - after.cell(slot).data[i]) > 1e-9),
      ),
    );
    const elements = changing.map(({ element }) => element);
    if (elements.length > 0 && !elements.includes(this.dock.panel)) this.dock.turnTo(elements[0]);
  }
}
