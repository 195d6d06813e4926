// The global `rocvizPictures`, which only the picture writer loads. It opens pages that have one figure.
import { all, make, one } from "../dom.js";
import { outlineText } from "../drawing/outlines.js";
import { pictureFile, pictureSvg } from "../drawing/picture.js";
import { readRange } from "../controls/range.js";

/** @typedef {{classes: string[], plot: number | null, paper: string}} Options */

/** @returns {import("../page/figure.js").Figure} */
const theFigure = () => rocviz.page.figures[0];

/** Mark the numbers that a student is to work out: d′, and all that is not a parameter or a name. */
function markAnswers() {
  const { element, store, spec } = theFigure();
  for (const number of all(element, "[data-number]")) {
    const name = number.dataset.number;
    number.classList.toggle("rv-answer", name === "d_prime" || !(name in store.values || name in spec.texts));
  }
}

/** @param {Blob} blob @returns {Promise<unknown>} */
const dataUrl = (blob) =>
  new Promise((resolve) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result);
    reader.readAsDataURL(blob);
  });

globalThis.rocvizPictures = {
  /** @type {Options} */
  options: null,

  /** Replace the page. The window stays, so BokehJS and this script need not start again.
   * @param {string} html @param {Options} options */
  async open(html, options) {
    if (this.options) theFigure().remove();
    this.options = options;
    globalThis.rocviz = undefined;
    document.open();
    // The page's own way of printing would lay the figure out again.
    addEventListener("beforeprint", (event) => event.stopImmediatePropagation());
    document.write(html);
    document.close();
    document.documentElement.classList.add(...options.classes);
    markAnswers();
    theFigure().redraw();
    await Promise.all([...document.fonts].map((face) => face.load()));
  },

  /** @param {number} step */
  showStep: (step) => theFigure().showStep(step),

  /** Go to a share of the way through Play. @param {number} share */
  play(share) {
    const figure = theFigure();
    const { store, model, spec } = figure;
    const range = spec.controls.play;
    figure.pass({ playing: true });
    store.set(store.fit({ [range.parameter]: [readRange(model, range).valueAt(share)] }));
  },

  /** The picture of the figure as it is now. */
  svg() {
    const figure = theFigure();
    const { classes, plot: index, paper } = this.options;
    if (classes.includes("rv-white")) figure.display.set({ theme: "light" });
    figure.redraw();
    for (const plot of figure.plots) {
      plot.drawNow();
      if (classes.includes("rv-blank-axes")) plot.canvas.drawing.marks = [];
    }
    const svg = pictureSvg(figure, (figure.plots[index] ?? figure).element);
    if (classes.includes("rv-no-answers")) one(svg, "title").remove(); // a plot's may quote a number
    // Hollow dots are filled with the theme's paper, which may not be the picture's.
    const ground = getComputedStyle(figure.element).backgroundColor;
    for (const paint of classes.includes("rv-white") ? ["fill", "stroke"] : []) {
      for (const path of all(svg, `[${paint}="${paper}"]`)) path.setAttribute(paint, ground);
    }
    return svg;
  },

  /** @param {string} kind "svg" or "png". @param {number} [scale] @returns {Promise<unknown>} A data URL. */
  async file(kind, scale) {
    return dataUrl(await pictureFile(this.svg(), kind, scale));
  },

  /** Make the picture all that the page prints, on paper of its size. */
  showForPrinting() {
    const svg = this.svg();
    outlineText(all(svg, "text[fill=none]")); // a halo left as text would be a Type 3 font, which journals refuse
    const size = `@page { size: ${svg.getAttribute("width")}px ${svg.getAttribute("height")}px }`;
    one(document, ".rv-pdf")?.remove();
    document.body.append(make("div", { className: "rv-pdf" }, make("style", {}, size), svg));
  },
};
