// A drawing on the screen. What sits still is kept as a backdrop, so that a move paints only the marks that move.

/** A mark that sits out this many repaints in a row joins the backdrop. */
const IDLE_FRAMES = 6;

/** @param {number} width @param {number} height */
function blank(width, height) {
  const size = { width: Math.ceil(width), height: Math.ceil(height) };
  return Object.assign(document.createElement("canvas"), size).getContext("2d");
}

export class Canvas {
  /** @param {HTMLElement} element @param {import("./drawing.js").Drawing} drawing */
  constructor(element, drawing) {
    const { width, height } = drawing.geometry;
    this.drawing = drawing;
    this.ratio = devicePixelRatio;
    /** It stays off the page: without a GPU, each canvas there is copied in every frame, changed or not.
     * @type {CanvasRenderingContext2D | null} */
    this.backdrop = null;
    this.shown = blank(width * this.ratio, height * this.ratio);
    const { canvas } = this.shown;
    canvas.style.width = `${canvas.width / this.ratio}px`;
    element.replaceChildren(canvas);
    /** How many marks, from the bottom up, are in the backdrop. */
    this.resting = 0;
    /** @type {number[]} The lowest mark that changed, in each of the latest repaints. */
    this.lowest = [];
  }

  /** Repaint what has changed, now. @param {number[]} ends */
  update(ends) {
    const { drawing } = this;
    const { marks } = drawing;
    const changed = marks.map((mark) => mark.refresh()).indexOf(true);
    const rescaled = drawing.rescale(ends);
    if (changed < 0 && !rescaled) return;
    this.lowest = [changed < 0 ? marks.length : changed, ...this.lowest].slice(0, IDLE_FRAMES);
    const resting = this.lowest.length < IDLE_FRAMES ? 0 : Math.min(...this.lowest);
    if (rescaled || resting !== this.resting || !this.backdrop) {
      this.backdrop ??= blank(this.shown.canvas.width, this.shown.canvas.height);
      drawing.paintGuides(this.#begin(this.backdrop));
      drawing.paintMarks(this.backdrop, marks.slice(0, resting), this.#snap);
    }
    drawing.paintMarks(this.#begin(this.shown, this.backdrop.canvas), marks.slice(resting), this.#snap);
    this.resting = resting;
  }

  /** Give back the backdrop's memory, until the next change. */
  sleep() {
    this.backdrop = null;
  }

  /** Start afresh, with whole coordinates on the centres of pixels, as Bokeh expects.
   * @param {CanvasRenderingContext2D} context @param {HTMLCanvasElement} [backdrop] */
  #begin(context, backdrop) {
    const { ratio } = this;
    context.resetTransform();
    context.clearRect(0, 0, context.canvas.width, context.canvas.height);
    if (backdrop) context.drawImage(backdrop, 0, 0);
    context.setTransform(ratio, 0, 0, ratio, ratio / 2, ratio / 2);
    return context;
  }

  /** The nearest boundary between pixels. A clip that cuts through them is several times as slow.
   * @param {number} edge */
  #snap = (edge) => Math.round((edge + 0.5) * this.ratio) / this.ratio - 0.5;
}
