// What a page owes to the page that frames it: the clicker's keys, and its height.

/** @type {Record<string, string>} */
const CLICKER = { PageDown: "next", PageUp: "prev" };
/** @type {Record<string, string>} Keys that turn slides only when no control wants them. */
const SPARE = { ArrowRight: "right", ArrowLeft: "left", ArrowDown: "down", ArrowUp: "up", " ": "next" };

/**
 * After a click the frame has the focus, and the deck hears no more keys. So they are passed on, in the
 * messages that reveal.js listens for. A slider would take PageDown as a large step; it never gets to.
 * @param {boolean} slide Whether the page fills its frame, and so has nothing to scroll.
 */
export function passKeysToDeck(slide) {
  addEventListener("keydown", (event) => {
    if (event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey) return;
    const target = /** @type {Element} */ (event.target);
    const inForm = target.matches("input, select, textarea");
    const spare = slide && !inForm && !(event.key === " " && target.matches("button, summary"));
    const method = CLICKER[event.key] ?? (spare ? SPARE[event.key] : undefined);
    if (!method) return;
    if (slide || inForm) event.preventDefault();
    if (parent !== window) parent.postMessage(JSON.stringify({ method, args: [] }), "*");
  });
}

/** Post `{type: "rocviz:height", height}` to the parent, now and whenever the page's height changes. */
export function reportHeight() {
  const report = () => {
    const height = Math.ceil(document.body.getBoundingClientRect().height);
    parent.postMessage({ type: "rocviz:height", height }, "*");
  };
  new ResizeObserver(report).observe(document.body);
}
