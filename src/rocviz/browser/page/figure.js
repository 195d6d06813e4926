// One figure on a page. It sleeps until it nears the screen, and draws only while it is there.
import { bindControls } from "../controls/controls.js";
import { all, assign, one, throttled } from "../dom.js";
import { Model } from "../engine/model.js";
import { Motion } from "../engine/motion.js";
import { Plot } from "../drawing/plot.js";
import { Store } from "../engine/store.js";
import { bindTeaching } from "../controls/teaching.js";
import { LiveText, liveParts, shownText, wordsFor, writeWords } from "../controls/text.js";

/** @typedef {import("../engine/store.js").Values} Values */
/**
 * @typedef {object} Settings What `Placement.settings` writes.
 * @property {string} id
 * @property {string} key
 * @property {string} title
 * @property {Record<string, import("../engine/store.js").Rule>} rules
 * @property {Values} values
 * @property {Values | null} pin
 */
/**
 * @typedef {object} Host What the page around a figure provides.
 * @property {Store} display
 * @property {(key: string) => import("../engine/model.js").Spec} specOf
 * @property {Store} [store] To share with other figures.
 * @property {Store} [pinned]
 * @property {(alone: boolean) => string} [link] The address of the present scene, or of this figure alone.
 * @property {() => HTMLElement[]} [prose] The numbers in the text that belong to the figure.
 */

/** How often running text follows a move, in milliseconds. Faster is unreadable, and reflows paragraphs. */
const PROSE_INTERVAL = 160;
const RUNNING_TEXT = ".rv-sentence, .rv-notes, .rv-handle, caption, td:not(.rv-cell)";
const darkSystem = matchMedia("(prefers-color-scheme: dark)");

/** The scene of a figure's ghost, and whether it is on. @param {Settings} settings */
export function pinStore({ rules, values, pin }) {
  const on = { kind: /** @type {const} */ ("switch"), expects: "true or false" };
  return new Store({ ...rules, on }, { ...(pin ?? values), on: pin !== null });
}

export class Figure {
  #removal = new AbortController();

  /** @param {HTMLElement} element @param {Settings} settings @param {Host} host */
  constructor(element, settings, host) {
    this.element = element;
    this.settings = settings;
    this.host = host;
    this.id = settings.id;
    this.signal = this.#removal.signal;
    this.display = host.display;
    this.store = host.store ?? new Store(settings.rules, settings.values);
    this.pinned = host.pinned ?? pinStore(settings);
    this.link = host.link;
    this.motion = new Motion(this.store, this.signal);
    /** @type {Set<string>} */
    this.revealed = new Set();
    /** @type {Plot[]} */
    this.plots = [];
    this.near = this.dragging = this.printing = false;

    this.store.subscribe((changes) => this.#changed(changes), this.signal);
    this.pinned.subscribe(() => this.#restyled(), this.signal);
    this.display.subscribe((changes) => {
      if ("covered" in changes) this.revealed.clear();
      this.#restyled();
    }, this.signal);
    darkSystem.addEventListener("change", () => this.#paint(), { signal: this.signal });
    this.watcher = new IntersectionObserver((entries) => this.setNear(entries.at(-1).isIntersecting), {
      rootMargin: "300px 0px",
    });
    this.watcher.observe(element);
    this.resizes = new ResizeObserver(() => this.redraw());
    /** @type {Promise<unknown> | undefined} */
    this.fontsLoaded = undefined;
  }

  get dark() {
    const { theme } = this.display.values;
    return !this.printing && (theme === "dark" || (theme === "system" && darkSystem.matches));
  }

  /** Start the program and bind the controls, once. */
  wake() {
    if (this.model) return;
    const { element } = this;
    this.spec = this.host.specOf(this.settings.key);
    this.model = new Model(this.spec, this.store.values);
    this.plots = all(element, ".rv-plot").map(
      (plot, i) => new Plot(plot, this.spec.plots[i], this.spec.canvases[i], this),
    );
    this.controls = bindControls(this);
    this.showMenu = bindTeaching(this);

    const parts = liveParts(element);
    const running = new Set(parts.filter((part) => part.closest(RUNNING_TEXT)));
    const prose = this.host.prose?.() ?? [];
    this.text = new LiveText(parts.filter((part) => !running.has(part)));
    this.runningText = new LiveText([...running, ...prose]);
    this.followRunningText = throttled(
      () => this.runningText.updateInSight(this.model, this.isCovered),
      PROSE_INTERVAL,
    );
    for (const target of [element, ...prose]) {
      target.addEventListener("click", (event) => this.#reveal(event), { signal: this.signal });
    }
    this.#restyled();
  }

  /** @param {boolean} near Whether the figure is on the screen or close to it. */
  setNear(near) {
    if (near === this.near) return;
    this.near = near;
    if (!near) {
      this.resizes.disconnect();
      for (const plot of this.plots) plot.canvas?.sleep();
      return this.motion.stop();
    }
    this.wake();
    // Bokeh measures and draws tick labels once, so their font must be there first.
    this.fontsLoaded ??= document.fonts.load("1em rocviz-sans").catch(() => {});
    for (const part of all(this.element, ".rv-plot, .rv-label")) this.resizes.observe(part);
    this.redraw();
  }

  /** Measure the plots again, and draw them. */
  redraw() {
    for (const plot of this.plots) plot.measure();
    this.#paint();
  }

  /** Called by each plot when its canvas has been drawn. */
  drawn() {
    if (this.plots.some((plot) => plot.stale)) return;
    this.element.dataset.ready = "";
    this.element.dispatchEvent(new Event("rocviz:drawn"));
  }

  /** Set inputs that last only for a gesture. @param {Values} inputs */
  pass(inputs) {
    this.model.set(inputs);
    this.#paint();
  }

  /** @param {string} name */
  isCovered = (name) =>
    this.display.values.covered && !(name in this.store.values || name in this.spec.texts) && !this.revealed.has(name);

  /** @param {Event} event */
  #reveal(event) {
    /** @type {HTMLElement} */
    const target = /** @type {Element} */ (event.target).closest("[data-reveal], [data-covered]");
    if (!target) return;
    this.revealed.add(target.dataset.reveal ?? target.dataset.number);
    // Numbers that are not readouts have no button of their own. They open with the last readout.
    const buttons = all(this.element, "[data-reveal]");
    const next = buttons.find((button) => this.isCovered(button.dataset.reveal));
    if (!next) this.revealed = new Set(Object.keys(this.spec.numbers));
    if (target.dataset.reveal) (next ?? this.element).focus({ preventScroll: true });
    this.#restyled();
    this.#announce();
  }

  /** @param {Values} changes */
  #changed(changes) {
    if (!this.model) return this.wake();
    const { variant } = this.model;
    this.model.set(changes);
    if (variant === this.model.variant) this.#update();
    else this.#restyled();
    if (!this.store.moving && this.near) this.#announce();
  }

  /** Follow a change of words, theme, cover or pin. */
  #restyled() {
    if (!this.model) return this.wake();
    const { on, ...scene } = this.pinned.values;
    if (this.ghostScene !== (this.ghostScene = on && JSON.stringify(scene))) {
      this.ghost = on ? new Model(this.spec, scene) : null;
    }
    this.words = wordsFor(this.display.values, { title: this.settings.title, ...this.model.variant.words });
    writeWords(all(this.element, "[data-word]"), this.words);
    for (const button of all(this.element, "[data-reveal]")) button.hidden = !this.isCovered(button.dataset.reveal);
    this.showMenu();
    this.#update();
  }

  #update() {
    this.text.update(this.model, this.isCovered);
    for (const show of this.controls) show();
    this.#paint();
    if (this.store.moving) return this.followRunningText();
    this.runningText.update(this.model, this.isCovered);
    for (const plot of this.plots) plot.describe();
  }

  #paint() {
    if (this.near) for (const plot of this.plots) plot.update();
  }

  #announce() {
    const said = all(this.element, "[data-said]").map(shownText).join("");
    assign(one(this.element, "[data-announcer]"), "textContent", said.trim());
  }

  /** Let go of everything, so that the figure can be collected. */
  remove() {
    this.#removal.abort();
    this.watcher.disconnect();
    this.resizes.disconnect();
    this.near = false;
    for (const plot of this.plots) plot.remove();
  }
}
