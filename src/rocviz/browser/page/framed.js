// A page with one figure: walks its build with a clicker, passes other keys to the deck around it, and reports its height.

/** @type {Record<string, number>} The way that each key turns. */
const TURNS = { PageDown: 1, PageUp: -1, ArrowRight: 1, ArrowLeft: -1, ArrowDown: 1, ArrowUp: -1, " ": 1 };
/** Keys that open the deck's overview, where the arrows must be its own. */
const OVERVIEW = ["Escape", "o"];
/** Keys that blank the screen and bring it back. */
const BLANK = [".", "b", "v", "/"];
const PAGE_UP = 33;

/** Whether the element that has the focus uses a key. A slider would take PageDown as a large step; it never gets to.
 * @param {KeyboardEvent} event */
function isTaken({ key, target }) {
  /** @param {string} selector */
  const on = (selector) => /** @type {Element} */ (target).matches(selector);
  if (key.startsWith("Page")) return false;
  if (key === " " || key === "Enter") return on("input, select, textarea, button, summary");
  if (key.length === 1) return on("input[type=text], input[type=number], select, textarea");
  return key === "Escape" ? false : !(key in TURNS || key === "Home" || key === "End") || on("input, select, textarea");
}

/** Call a method of the reveal.js deck around the page. @param {string} method @param {unknown[]} args */
const callDeck = (method, ...args) => parent.postMessage(JSON.stringify({ method, args }), "*");

/**
 * While the frame has the focus the deck hears no keys, so those that the figure can do without are passed on.
 * A figure with steps takes the focus when its slide shows, and keeps it until the slide has gone.
 * @param {import("./figure.js").Figure} figure
 * @param {boolean} slide Whether the page fills its frame, and so has nothing to scroll.
 */
export function followClicker(figure, slide) {
  const framed = parent !== window;
  const stepped = figure.build.steps.length > 1;
  const giveFocusBack = () => document.hasFocus() && parent.focus();
  let blank = false;
  addEventListener("blur", () => (blank = false));
  addEventListener("keydown", (event) => {
    const { key } = event;
    if (event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey || isTaken(event)) return;
    const scrolls = !slide && ["ArrowDown", "ArrowUp", "Home", "End"].includes(key);
    if (scrolls || !(slide || stepped || key.startsWith("Page"))) return;
    const back = key === " " && event.shiftKey;
    if (key in TURNS && !blank && figure.turn(back ? -1 : TURNS[key])) return event.preventDefault();
    const onControl = /** @type {Element} */ (event.target).matches("input, select, textarea");
    if (key in TURNS && (slide || onControl)) event.preventDefault();
    if (!framed) return;
    if (stepped && BLANK.includes(key)) blank = !blank;
    if (stepped ? OVERVIEW.includes(key) : slide) giveFocusBack();
    // reveal.js knows keys by their codes, and does with one whatever the deck's settings say.
    callDeck("triggerKey", back ? PAGE_UP : event.keyCode);
  });
  if (!framed) return;

  // A frame keeps the focus even when its slide has gone or the deck has unloaded it, and would swallow every key.
  addEventListener("pagehide", giveFocusBack);
  addEventListener("message", ({ source, data }) => {
    if (source !== parent) return;
    if (data === "slide:stop") giveFocusBack();
    if (data === "slide:start" && stepped) window.focus();
  });
  // If the deck opened at this slide, it said so before this page could hear. This makes it say so again.
  if (stepped) callDeck("startEmbeddedContent");
}

/** Tell the parent the page's height, now and whenever it changes: in our own message, and in that of Canvas. */
export function reportHeight() {
  const report = () => {
    const height = Math.ceil(document.body.getBoundingClientRect().height);
    parent.postMessage({ subject: "lti.frameResize", height }, "*");
    parent.postMessage({ type: "rocviz:height", height }, "*");
  };
  new ResizeObserver(report).observe(document.body);
}
