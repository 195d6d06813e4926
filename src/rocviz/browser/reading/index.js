// What only the lesson has: each figure follows the text that is read beside it. The stylesheet keeps it in view.
import { all, one } from "../dom.js";
import { Part } from "./part.js";

/** How long the page must rest before the next figure is drawn ahead of the reader, in milliseconds. */
const REST_MS = 250;

/** @type {import("../page/page.js").Page} */
const page = rocviz.page;
/** @type {Map<Element, Part>} */
const parts = new Map();
/** @type {Set<Part>} */
const inSight = new Set();
let resting = 0;

/** Drawing a figure for the first time takes several frames, so do it for the neighbours while nothing moves. */
function drawAhead() {
  const { figures } = page;
  const waiting = figures.find(
    (figure, i) => !("ready" in figure.element.dataset) && (figures[i - 1]?.near || figures[i + 1]?.near),
  );
  const busy = figures.some(({ dragging, motion }) => dragging || motion.running);
  if (!waiting || waiting.near || busy) return;
  waiting.element.addEventListener("rocviz:drawn", () => (waiting.watch(), follow()), { once: true });
  waiting.setNear(true);
}

function follow() {
  for (const part of inSight) part.follow();
  clearTimeout(resting);
  resting = setTimeout(drawAhead, REST_MS);
}

const watcher = new IntersectionObserver(
  (entries) => {
    for (const { target, isIntersecting } of entries) {
      inSight[isIntersecting ? "add" : "delete"](parts.get(target));
      if (!isIntersecting) parts.get(target).leave();
    }
    follow();
  },
  { rootMargin: "300px 0px" },
);

/** Take in the parts that have been parsed so far. */
function attach() {
  for (const element of all(document, ".lesson-part")) {
    const figure = page.figures.find((each) => each.element === one(element, "[data-figure]"));
    if (!figure || parts.has(element)) continue;
    parts.set(element, new Part(element, figure));
    watcher.observe(element);
  }
}

// A figure that the address shows alone has no text to follow.
if (!page.builds.has(new URLSearchParams(location.search).get("figure"))) {
  attach();
  addEventListener("DOMContentLoaded", attach);
  for (const type of ["scroll", "resize"]) addEventListener(type, follow, { passive: true });
  addEventListener("rocviz:phrase", (event) => {
    const { figure, values } = /** @type {CustomEvent} */ (event).detail;
    const phrase = /** @type {HTMLElement} */ (event.target);
    const [reading, moved] = [phrase, figure.element].map((each) => parts.get(each.closest(".lesson-part")));
    for (const part of parts.values()) if (part !== moved) part.dock.release();
    moved?.press(phrase, values, reading?.dock ?? moved.dock);
  });
}
