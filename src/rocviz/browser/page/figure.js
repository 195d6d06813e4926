// One figure on a page. It sleeps until it nears the screen, and draws only while it is there.
import { bindControls } from "../controls/controls.js";
import { all, assign, one, throttled } from "../dom.js";
import { Model } from "../engine/model.js";
import { Motion, isStill } from "../engine/motion.js";
import { Plot } from "../drawing/plot.js";
import { readRange } from "../controls/range.js";
import { differences } from "../engine/store.js";
import { bindShowing } from "../controls/showing.js";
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
 * @property {{rules: Settings["rules"], values: Values}} showing
 * @property {import("./build.js").Step[]} steps
 */
/**
 * @typedef {object} Host What the page around a figure provides.
 * @property {import("./build.js").Build} build
 * @property {import("../engine/language.js").Language} language
 * @property {(key: string) => import("../engine/model.js").Spec} specOf
 * @property {(alone: boolean) => string} [link] The address of the present scene, or of this figure alone.
 * @property {() => HTMLElement[]} [prose] The numbers in the text that belong to the figure.
 */

/** How often running text follows a move, in milliseconds. Faster is unreadable, and reflows paragraphs. */
const PROSE_INTERVAL = 160;
const RUNNING_TEXT = ".rv-sentence, .rv-notes, .rv-captions, .rv-handle, caption, td:not(.rv-cell)";
const darkSystem = matchMedia("(prefers-color-scheme: dark)");

export class Figure {
  #removal = new AbortController();
  #stepUnsaid = false;

  /** @param {HTMLElement} element @param {Settings} settings @param {Host} host */
  constructor(element, settings, host) {
    this.element = element;
    this.settings = settings;
    this.host = host;
    this.id = settings.id;
    this.signal = this.#removal.signal;
    this.build = host.build;
    const { state, pin, showing, display } = host.build.stores;
    this.store = state;
    this.pinned = pin;
    this.showing = showing;
    this.display = display;
    this.link = host.link;
    this.language = host.language;
    this.motion = new Motion(this.store, this.signal);
    /** @type {Set<string>} */
    this.revealed = new Set();
    /** @type {string[]} Parts that a lesson's text has not reached. Unlike `hide`, no link holds them. */
    this.withheld = [];
    /** @type {Plot[]} */
    this.plots = [];
    this.near = this.dragging = this.printing = this.playing = false;

    this.store.subscribe((changes) => this.#changed(changes), this.signal);
    this.pinned.subscribe(() => this.#restyled(), this.signal);
    this.showing.subscribe((changes) => {
      this.#restyled();
      this.#stepUnsaid ||= "step" in changes;
      // A step is named when its glide ends, and also at its start if that is long before.
      const step = this.build.steps[this.build.step];
      const brief = this.motion.running && !this.playing && step?.seconds <= 1;
      if (this.near && !brief) this.#announce();
    }, this.signal);
    this.display.subscribe((changes) => {
      if ("covered" in changes) this.revealed.clear();
      this.#restyled();
    }, this.signal);
    darkSystem.addEventListener("change", () => this.#paint(), { signal: this.signal });
    this.watcher = new IntersectionObserver((entries) => this.setNear(entries.at(-1).isIntersecting), {
      rootMargin: "300px 0px",
    });
    this.watch();
    this.resizes = new ResizeObserver(() => this.redraw());
    /** @type {Promise<unknown> | undefined} */
    this.fontsLoaded = undefined;
  }

  get dark() {
    const { theme } = this.display.values;
    return !this.printing && (theme === "dark" || (theme === "system" && darkSystem.matches));
  }

  /** The names of the parts that do not show. Paper has no reader to wait for. @returns {string[]} */
  get hidden() {
    return [...this.showing.values.hide, ...(this.printing ? [] : this.withheld)];
  }

  /** @param {string[]} names */
  withhold(names) {
    if (`${names}` === `${this.withheld}`) return;
    this.withheld = names;
    if (this.model) this.#restyled();
    this.element.dispatchEvent(new Event("rocviz:withheld"));
  }

  /** Find out afresh whether the figure is near the screen. */
  watch() {
    this.watcher.disconnect();
    this.watcher.observe(this.element);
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
    this.showParts = bindShowing(this);

    const parts = liveParts(element);
    const running = new Set(parts.filter((part) => part.closest(RUNNING_TEXT)));
    const prose = this.host.prose?.() ?? [];
    this.text = new LiveText(
      parts.filter((part) => !running.has(part)),
      this.language,
    );
    this.runningText = new LiveText([...running, ...prose], this.language);
    this.followRunningText = throttled(
      () => this.runningText.updateInSight(this.model, this.isCovered),
      PROSE_INTERVAL,
    );
    element.addEventListener("click", (event) => this.reveal(event), { signal: this.signal });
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

  /** Call this before resizing a label, which may happen while resizes are being handled. @param {Element} label */
  overlookResize(label) {
    this.resizes.unobserve(label);
    requestAnimationFrame(() => this.near && this.resizes.observe(label));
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

  /** Go to a step at once, from whatever scene. Resolves when it is drawn. @param {number} step */
  async showStep(step) {
    if (step !== 0 && !this.build.steps[step]) throw new RangeError(`step ${step}`);
    this.setNear(true);
    this.motion.stop();
    const { state, ...rest } = this.build.home(step);
    rest.showing.step = step;
    for (const [part, values] of Object.entries({ ...rest, state })) this.build.stores[part].set(values);
    if (!this.plots.some((plot) => plot.stale)) return;
    await new Promise((drawn) => this.element.addEventListener("rocviz:drawn", drawn, { once: true }));
  }

  /** Glide to the next step or the one before. @param {number} way 1 or -1. @returns {boolean} Whether there is one. */
  turn(way) {
    const { build, motion, store } = this;
    const [left, next] = [build.steps[build.step], build.steps[build.step + way]];
    if (!next) return false;
    this.wake();
    const { state, ...rest } = build.changesTo(build.step + way);
    const unfinished = this.playing && left.play ? left.changes.state : {};
    motion.stop();
    if (way > 0 && next.play && !isStill()) {
      store.set({ ...unfinished, ...state });
      this.play();
    } else {
      const values = differences({ ...unfinished, ...state }, store.values);
      if (Object.keys(values).length > 0) motion.glide(values, way > 0 ? 1000 * next.seconds : undefined);
    }
    for (const [part, values] of Object.entries(rest)) build.stores[part].set(values);
    return true;
  }

  /** Run the sweep of the play button, from its start or from where its parameter is. */
  play(resuming = false) {
    const { store } = this;
    const spec = this.spec.controls.play;
    const { shareOf, valueAt } = readRange(this.model, spec);
    /** @param {boolean} playing */
    const show = (playing) => {
      this.playing = playing;
      for (const update of this.controls) update();
      this.pass({ playing });
    };
    /** @param {number} share */
    const valuesAt = (share) => store.fit({ [spec.parameter]: [valueAt(share)] });
    this.motion.run(valuesAt, 1000 * spec.seconds, resuming ? shareOf(store.values[spec.parameter]) : 0, () =>
      show(false),
    );
    show(true);
  }

  /** Set inputs that last only for a gesture. @param {Values} inputs */
  pass(inputs) {
    this.model.set(inputs);
    this.#paint();
  }

  /** @param {string} name */
  isCovered = (name) =>
    this.display.values.covered && !(name in this.store.values || name in this.spec.texts) && !this.revealed.has(name);

  /** Open the covered number that was clicked, in the figure or in its prose. @param {Event} event */
  reveal(event) {
    /** @type {HTMLElement} */
    const target = /** @type {Element} */ (event.target).closest("[data-reveal], [data-covered]");
    if (!target) return;
    this.wake();
    this.revealed.add(target.dataset.reveal ?? target.dataset.number);
    // Numbers that are not readouts have no button of their own. They open with the last readout.
    const buttons = all(this.element, "[data-reveal]:not([data-hidden] *)");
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

  /** Follow a change of words, theme, cover, pin or what shows. */
  #restyled() {
    if (!this.model) return this.wake();
    const { on, ...scene } = this.pinned.values;
    if (this.ghostScene !== (this.ghostScene = on && JSON.stringify(scene))) {
      this.ghost = on ? new Model(this.spec, scene) : null;
    }
    this.words = wordsFor(this.language, this.display.values, {
      title: this.settings.title,
      ...this.model.variant.words,
    });
    writeWords(all(this.element, "[data-word]"), this.words);
    for (const button of all(this.element, "[data-reveal]")) button.hidden = !this.isCovered(button.dataset.reveal);
    this.showMenu();
    this.showParts();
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

  /** Tell screen readers what the figure says, after the caption if the step is new. */
  #announce() {
    const parts = [
      ...(this.#stepUnsaid ? all(this.element, "[data-step]:not([data-hidden])") : []),
      ...(this.motion.running ? [] : all(this.element, "[data-said]")),
    ];
    this.#stepUnsaid &&= Boolean(this.motion.running);
    const said = parts.map((part) => shownText(part).trim()).filter(Boolean);
    assign(one(this.element, "[data-announcer]"), "textContent", said.join(" "));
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
