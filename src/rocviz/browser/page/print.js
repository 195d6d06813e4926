// Printing. Each figure is laid out for paper, and its plots go there as vectors.
// Nothing here may wait: Firefox copies the page for the printer before any promise settles.
import { all, one } from "../dom.js";
import { pictureSvg } from "../drawing/picture.js";

/** How long the chapters and figures near the screen take to get their own sizes back. */
const SETTLING_FRAMES = 3;

/** @returns {() => void} Scrolls what is now at the top of the screen back to there. */
function holdPlace() {
  /** @param {Element} part */
  const reachesScreen = (part) => part.getBoundingClientRect().bottom > 0;
  // A chapter that is far above has a guessed height, which its paragraphs may overrun.
  const chapter = all(document, "main > :is(header, section)").find(reachesScreen);
  const mark =
    (chapter ? all(chapter, ":scope > *, .lesson-text > *") : []).find(
      (part) => reachesScreen(part) && !one(part, ".rv-figure"),
    ) ??
    chapter ??
    document.body;
  const { top } = mark.getBoundingClientRect();
  return function scrollBack(frames = SETTLING_FRAMES) {
    scrollBy({ top: mark.getBoundingClientRect().top - top, behavior: "instant" });
    if (frames > 0) requestAnimationFrame(() => scrollBack(frames - 1));
  };
}

/** @param {import("./figure.js").Figure[]} figures */
export function preparePrinting(figures) {
  const root = document.documentElement;
  /** @type {(() => void)[]} */
  let undo = [];

  addEventListener("beforeprint", () => {
    if (undo.length || !globalThis.rocvizBokeh) return;
    const returnToPlace = holdPlace();
    const inDeck = root.dataset.kind === "slide" && parent !== window; // a deck prints its slides as they are
    root.classList.add("rv-printing");
    root.classList.toggle("rv-paper", !inDeck);
    undo.push(() => root.classList.remove("rv-printing", "rv-paper"));
    for (const details of all(document, "details:not([open], .rv-teach, .rv-more)")) {
      details.open = true;
      undo.push(() => (details.open = false));
    }
    for (const figure of figures.filter(({ element }) => element.offsetWidth > 0)) {
      const { near } = figure;
      figure.printing = true;
      figure.setNear(true);
      figure.showParts();
      figure.redraw();
      for (const plot of figure.plots) {
        plot.drawNow();
        const svg = pictureSvg(figure, plot.element);
        svg.classList.add("rv-printed");
        plot.element.after(svg);
        undo.unshift(() => svg.remove());
      }
      undo.push(() => {
        figure.printing = false;
        figure.showParts();
        figure.redraw();
        figure.setNear(near);
      });
    }
    undo.push(returnToPlace);
  });
  addEventListener("afterprint", () => {
    for (const step of undo) step();
    undo = [];
  });
}
