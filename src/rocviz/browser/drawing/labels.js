// Places labels beside their points, inside the frame and clear of each other and of the handles.
import { all, assign, clamp } from "../dom.js";

/** @typedef {{x: number, y: number, when: number, sides: number[][]}} LabelSpec */
/** @typedef {{left: number, top: number, width: number, height: number}} Box */
/** @typedef {{width: number, height: number, wrapped: boolean}} Size */

/** A wrapped label has at most this share of its full width. */
const WRAPPED_SHARE = 0.7;
/** How far from its point a label may stand, in ems. Two lines may have to clear a handle nearby. */
const GAPS = [0.25, 0.95];
const WRAPPED_GAPS = [...GAPS, 2.2];

/** @param {Box} a @param {Box} b */
const overlap = (a, b) =>
  a.left < b.left + b.width && b.left < a.left + a.width && a.top < b.top + b.height && b.top < a.top + a.height;

export class Label {
  /** @param {HTMLElement} element @param {LabelSpec} spec */
  constructor(element, spec) {
    this.element = element;
    this.spec = spec;
    /** @type {Size[]} On one line, and then on two if it holds a name of several words. */
    this.sizes = [];
    this.wrapped = false;
    /** @type {Box | null} Where it stands in the frame, if it shows. */
    this.box = null;
  }

  measure() {
    const { element } = this;
    this.#wrapAt(0);
    const width = element.offsetWidth;
    this.sizes = [{ width, height: element.offsetHeight, wrapped: false }];
    if (all(element, "[data-word]").some((word) => word.textContent.includes(" "))) {
      this.#wrapAt(WRAPPED_SHARE * width);
      const text = new Range();
      text.selectNodeContents(element);
      const filled = text.getBoundingClientRect().width / element.getBoundingClientRect().width;
      const narrow = Math.ceil(filled * element.offsetWidth) + 1;
      if (narrow < width) this.sizes.push({ width: narrow, height: element.offsetHeight, wrapped: true });
    }
    this.wrapped &&= this.sizes.length > 1;
    this.#wrapAt(this.wrapped ? this.sizes[1].width : 0);
  }

  /** @param {number} width In pixels, or 0 for no wrapping. */
  #wrapAt(width) {
    assign(this.element.style, "width", width ? `${width}px` : "");
    assign(this.element.style, "whiteSpace", width ? "pre-line" : "");
  }

  /** Take the first side that is free, crossing one of `lines` only if there is no other way. A long name would
   * rather wrap than leave its first side.
   * @param {import("./plot.js").Plot} plot @param {Box[]} taken @param {Box[]} lines */
  place(plot, taken, lines) {
    const { sides, when } = this.spec;
    const clear = [...taken, ...lines];
    const box = plot.figure.model.number(when)
      ? ((this.sizes.length > 1 ? this.#find(plot, clear, sides.slice(0, 1)) : null) ??
        this.#find(plot, clear, sides) ??
        this.#find(plot, taken, sides))
      : null;
    if (box && box.wrapped !== this.wrapped) {
      plot.figure.overlookResize(this.element);
      this.wrapped = box.wrapped;
      this.#wrapAt(box.wrapped ? box.width : 0);
    }
    if (box) taken.push(box);
    if (box && (box.left !== this.box?.left || box.top !== this.box?.top)) {
      this.element.style.transform = `translate(${box.left}px,${box.top}px)`;
    }
    if (!box !== !this.box) this.element.style.visibility = box ? "visible" : "";
    this.box = box;
  }

  /** @param {import("./plot.js").Plot} plot @param {Box[]} taken @param {number[][]} sides */
  #find(plot, taken, sides) {
    const [whole, wrapped] = this.sizes;
    return this.#fit(plot, taken, sides, whole) ?? (wrapped ? this.#fit(plot, taken, sides, wrapped) : null);
  }

  /** @param {import("./plot.js").Plot} plot @param {Box[]} taken @param {number[][]} sides @param {Size} size */
  #fit(plot, taken, sides, { width, height, wrapped }) {
    const [x, y] = plot.pixel(this.spec);
    const ceiling = -plot.geometry.top; // there is no axis up there, so the margin is free
    const wall = plot.width + (this.sizes.length > 1 ? plot.geometry.right : 0); // a long name may use that one too
    if (!(x >= -1 && x <= plot.width + 1 && y >= -1 && y <= plot.height + 1)) return null;
    for (const gap of (wrapped ? WRAPPED_GAPS : GAPS).map((ems) => ems * plot.fontSize)) {
      for (const [dx, dy] of sides) {
        const wanted = {
          left: x + dx * gap + ((dx - 1) * width) / 2,
          top: y + dy * gap + ((dy - 1) * height) / 2,
        };
        const left = clamp(wanted.left, 0, wall - width);
        const top = clamp(wanted.top, ceiling, plot.height - height);
        // Sliding along a side keeps a label's meaning; sliding across its point would not.
        const fits = left >= 0 && top >= ceiling && (!dx || left === wanted.left) && (!dy || top === wanted.top);
        const box = { left: Math.round(left), top: Math.round(top), width, height, wrapped };
        if (fits && !taken.some((other) => overlap(box, other))) return box;
      }
    }
    return null;
  }
}
