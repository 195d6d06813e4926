// One plot: Bokeh's drawing on a canvas, with labels and handles over it.
import { Canvas } from "./canvas.js";
import { all, assign, clamp, one } from "../dom.js";
import { Drawing, bokehLoaded } from "./drawing.js";
import { Handle } from "../controls/handle.js";
import { Label } from "./labels.js";

/**
 * @typedef {object} PlotSpec
 * @property {number[]} ends Slots: left, right, bottom, top.
 * @property {import("./drawing.js").MarkSpec[]} marks
 * @property {import("./labels.js").LabelSpec[]} labels
 * @property {import("../controls/handle.js").HandleSpec[]} handles
 */

/** A glyph that the back row of a hall can see: no hairlines and no specks. What is meant to be faint stays faint.
 * @param {any} glyph */
function forHall(glyph) {
  if (!["Line", "Segment", "Scatter"].includes(glyph.model)) return glyph;
  const copy = { ...glyph };
  for (const [key, least] of Object.entries({ line_width: 1.5, size: 6, line_alpha: 0.9, fill_alpha: 0.85 })) {
    if (copy[key] > 0.5) copy[key] = Math.max(copy[key], least);
  }
  return copy;
}

export class Plot {
  /** @param {HTMLElement} element @param {PlotSpec} spec @param {import("./drawing.js").Description} description
   * @param {import("../page/figure.js").Figure} figure */
  constructor(element, spec, description, figure) {
    this.element = element;
    this.spec = spec;
    const onSlide = element.closest("[data-kind=slide]");
    this.description = onSlide ? { ...description, glyphs: description.glyphs.map(forHall) } : description;
    this.figure = figure;
    /** @type {HTMLElement} */
    this.frame = one(element, ".rv-frame");
    this.labels = all(element, ".rv-label").map((label, i) => new Label(label, spec.labels[i]));
    this.handles = all(element, ".rv-handle").map((handle, i) => new Handle(handle, spec.handles[i], this));
    this.width = this.height = this.fontSize = 0;
    this.ends = [0, 1, 0, 1];
    /** @type {Canvas | null} */
    this.canvas = null;
    /** @type {unknown[]} What the canvas was built for, or is being built for. */
    this.builtFor = [];
    this.stale = true;
    /** @type {Set<import("./drawing.js").MarkSpec>} */
    this.hiddenMarks = new Set();

    element.addEventListener("pointerdown", (event) => this.#press(event));
  }

  /** Where targets overlap the nearest handle wins. Off them a mouse moves the main one, and a finger scrolls.
   * @param {PointerEvent} event */
  #press(event) {
    const target = /** @type {Element} */ (event.target);
    const shown = this.handles.filter((handle) => !handle.element.hidden);
    if (target.matches(".rv-handle")) {
      shown.sort((a, b) => a.distanceTo(event) - b.distanceTo(event))[0].grab(event, true);
    } else if (event.pointerType === "mouse" && !target.matches("[data-covered]")) {
      shown[0]?.grab(event, false);
    }
  }

  /** @param {(names: string) => boolean} isHidden */
  hideMarks(isHidden) {
    const names = this.element.dataset.marks.split(",");
    this.spec.marks.forEach((mark, i) => this.hiddenMarks[isHidden(names[i]) ? "add" : "delete"](mark));
  }

  /** Read every size from the page. Nothing else here does, so that a move never forces a layout. */
  measure() {
    const { element, frame } = this;
    const [width, height, left, top] = [element.clientWidth, element.clientHeight, frame.offsetLeft, frame.offsetTop];
    [this.width, this.height] = [frame.offsetWidth, frame.offsetHeight];
    this.geometry = {
      width,
      height,
      left,
      top,
      right: width - left - this.width,
      bottom: height - top - this.height,
    };
    this.fontSize = parseFloat(getComputedStyle(element).fontSize);
    for (const label of this.labels) label.measure();
  }

  /** @param {{x: number, y: number}} slots @returns {[number, number]} Pixels from the frame's top left. */
  pixel({ x, y }) {
    const [left, right, bottom, top] = this.ends;
    const { model } = this.figure;
    return [
      ((model.number(x) - left) / (right - left)) * this.width,
      ((top - model.number(y)) / (top - bottom)) * this.height,
    ];
  }

  /** The nearest point of the frame, in data coordinates. @param {number} x @param {number} y @returns {[number, number]} */
  coordinates(x, y) {
    const [left, right, bottom, top] = this.ends;
    return [left + clamp(x / this.width, 0, 1) * (right - left), top - clamp(y / this.height, 0, 1) * (top - bottom)];
  }

  update() {
    const { figure } = this;
    if (!(this.width > 0 && this.height > 0)) return;
    if (!figure.dragging) this.ends = this.spec.ends.map((slot) => figure.model.number(slot));
    const taken = this.handles.map((handle) => handle.place()).filter(Boolean);
    const lines = this.handles
      .filter(({ spec, element }) => spec.line && !element.hidden)
      .map(({ x }) => ({ left: x - 1, top: 0, width: 2, height: this.height }));
    for (const label of this.labels) label.place(this, taken, lines);

    const { model, ghost, dark } = figure;
    const setting = [model.variant, ghost, dark, this.width, this.height, this.fontSize, devicePixelRatio];
    if (setting.some((part, i) => part !== this.builtFor[i])) this.#rebuild((this.builtFor = setting));
    else if (!this.stale) this.canvas.update(this.ends);
  }

  /** @param {unknown[]} setting */
  async #rebuild(setting) {
    this.stale = true;
    await this.figure.fontsLoaded;
    await bokehLoaded;
    if (setting === this.builtFor) this.drawNow();
  }

  /** Do a rebuild that is waiting, at once. BokehJS must have loaded. */
  drawNow() {
    if (!this.stale) return;
    const { figure, geometry, fontSize, hiddenMarks: hidden } = this;
    const { model, ghost, dark } = figure;
    const drawing = Drawing.build(this.description, this.spec.marks, {
      model,
      ghost,
      hidden,
      geometry,
      dark,
      fontSize,
    });
    this.canvas = new Canvas(one(this.element, ".rv-canvas"), drawing);
    this.canvas.update(this.ends);
    this.stale = false;
    figure.drawn();
  }

  describe() {
    assign(this.element, "ariaLabel", one(this.element, "[data-name]").textContent);
    for (const handle of this.handles) handle.describe();
  }

  remove() {
    this.builtFor = [];
  }
}
