// Printing. Paper has another width than the screen, so each plot goes there as vectors that scale.
import { all } from "../dom.js";
import { plotSvg } from "../drawing/picture.js";

/** @param {import("./figure.js").Figure[]} figures */
export function preparePrinting(figures) {
  const root = document.documentElement;
  /** @type {(() => void)[]} */
  let undo = [];

  // Drawing waits on promises alone, and those all settle before the browser lays the pages out.
  addEventListener("beforeprint", () => {
    root.classList.add("rv-printing");
    for (const details of all(document, "details:not([open], .rv-teach, .rv-more)")) {
      details.open = true;
      undo.push(() => (details.open = false));
    }
    for (const figure of figures) {
      const { element, near } = figure;
      const copy = () => {
        for (const plot of figure.plots) {
          const svg = plotSvg(plot);
          svg.classList.add("rv-printed");
          plot.element.after(svg);
          undo.push(() => svg.remove());
        }
      };
      figure.printing = true;
      figure.setNear(true);
      figure.redraw();
      if (figure.plots.some((plot) => plot.stale)) element.addEventListener("rocviz:drawn", copy, { once: true });
      else copy();
      undo.push(() => {
        element.removeEventListener("rocviz:drawn", copy);
        figure.printing = false;
        figure.redraw();
        figure.setNear(near);
      });
    }
  });
  addEventListener("afterprint", () => {
    root.classList.remove("rv-printing");
    for (const step of undo) step();
    undo = [];
  });
}
