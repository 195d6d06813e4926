// In an iframe: passes a presentation remote's keys to the slide deck, and reports the page's height.

/** @type {Record<string, string>} */
const CLICKER = { PageDown: "next", PageUp: "prev" };
/** @type {Record<string, string>} Keys that turn slides only when no control wants them. */
const SPARE = { ArrowRight: "right", ArrowLeft: "left", ArrowDown: "down", ArrowUp: "up", " ": "next" };
/** @type {Record<string, string>} What clickers send to blank the screen. */
const BLANK = { ".": "togglePause", b: "togglePause" };

/** The reveal.js method that a key stands for, if the figure can do without the key.
 * @param {KeyboardEvent} event @param {boolean} slide */
function deckMethod({ key, target }, slide) {
  /** @param {string} selector */
  const on = (selector) => /** @type {Element} */ (target).matches(selector);
  if (key in CLICKER || !slide) return CLICKER[key];
  if (key in BLANK) return on("input[type=text], input[type=number], select") ? undefined : BLANK[key];
  return on("input, select, textarea") || (key === " " && on("button, summary")) ? undefined : SPARE[key];
}

/**
 * After a click the frame has the focus, and the deck hears no more keys. So they are passed on, in the
 * messages that reveal.js listens for. A slider would take PageDown as a large step; it never gets to.
 * @param {boolean} slide Whether the page fills its frame, and so has nothing to scroll.
 */
export function passKeysToDeck(slide) {
  const framed = parent !== window;
  addEventListener("keydown", (event) => {
    if (event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey) return;
    const method = deckMethod(event, slide);
    if (!method) return;
    if (slide || /** @type {Element} */ (event.target).matches("input, select, textarea")) event.preventDefault();
    if (!framed) return;
    if (slide) parent.focus();
    parent.postMessage(JSON.stringify({ method, args: [] }), "*");
  });

  // A frame keeps the focus even when its slide has gone or the deck has unloaded it, and would swallow every key.
  const giveFocusBack = () => framed && document.hasFocus() && parent.focus();
  addEventListener("message", ({ source, data }) => source === parent && data === "slide:stop" && giveFocusBack());
  addEventListener("pagehide", giveFocusBack);
}

/** Post `{type: "rocviz:height", height}` to the parent, now and whenever the page's height changes. */
export function reportHeight() {
  const report = () => {
    const height = Math.ceil(document.body.getBoundingClientRect().height);
    parent.postMessage({ type: "rocviz:height", height }, "*");
  };
  new ResizeObserver(report).observe(document.body);
}
