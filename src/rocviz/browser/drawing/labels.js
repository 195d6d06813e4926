// Places labels beside their points, inside the frame and clear of each other and of the handles.
import { clamp } from "../dom.js";

/** @typedef {{x: number, y: number, when: number, sides: number[][]}} LabelSpec */
/** @typedef {{left: number, top: number, width: number, height: number}} Box */

/** @param {Box} a @param {Box} b */
const overlap = (a, b) =>
  a.left < b.left + b.width && b.left < a.left + a.width && a.top < b.top + b.height && b.top < a.top + a.height;

export class Label {
  /** @param {HTMLElement} element @param {LabelSpec} spec */
  constructor(element, spec) {
    this.element = element;
    this.spec = spec;
    this.width = this.height = 0;
    /** @type {Box | null} Where it stands in the frame, if it shows. */
    this.box = null;
  }

  measure() {
    this.width = this.element.offsetWidth;
    this.height = this.element.offsetHeight;
  }

  /** Take the first side that is free, crossing one of `lines` only if there is no other way.
   * @param {import("./plot.js").Plot} plot @param {Box[]} taken @param {Box[]} lines */
  place(plot, taken, lines) {
    const wanted = plot.figure.model.number(this.spec.when);
    const box = wanted ? (this.#find(plot, [...taken, ...lines]) ?? this.#find(plot, taken)) : null;
    if (box) taken.push(box);
    if (box && (box.left !== this.box?.left || box.top !== this.box?.top)) {
      this.element.style.transform = `translate(${box.left}px,${box.top}px)`;
    }
    if (!box !== !this.box) this.element.style.visibility = box ? "visible" : "";
    this.box = box;
  }

  /** @param {import("./plot.js").Plot} plot @param {Box[]} taken @returns {Box | null} */
  #find(plot, taken) {
    const { width, height } = this;
    const [x, y] = plot.pixel(this.spec);
    const ceiling = -plot.geometry.top; // there is no axis up there, so the margin is free
    if (!(x >= -1 && x <= plot.width + 1 && y >= -1 && y <= plot.height + 1)) return null;
    for (const gap of [0.25 * plot.fontSize, 0.95 * plot.fontSize]) {
      for (const [dx, dy] of this.spec.sides) {
        const wanted = {
          left: x + dx * gap + ((dx - 1) * width) / 2,
          top: y + dy * gap + ((dy - 1) * height) / 2,
        };
        const left = clamp(wanted.left, 0, plot.width - width);
        const top = clamp(wanted.top, ceiling, plot.height - height);
        // Sliding along a side keeps a label's meaning; sliding across its point would not.
        const fits = left >= 0 && top >= ceiling && (!dx || left === wanted.left) && (!dy || top === wanted.top);
        const box = { left: Math.round(left), top: Math.round(top), width, height };
        if (fits && !taken.some((other) => overlap(box, other))) return box;
      }
    }
    return null;
  }
}
