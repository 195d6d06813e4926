// Small helpers for the DOM and for time.

/** @param {ParentNode} root @param {string} selector @returns {any[]} */
export const all = (root, selector) => [...root.querySelectorAll(selector)];

/** @param {ParentNode} root @param {string} selector @returns {any} */
export const one = (root, selector) => root.querySelector(selector);

/** @param {string} tag @param {object} [properties] @param {...(Node | string)} children @returns {any} */
export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** An SVG element. @param {string} tag @param {Record<string, string | number>} attributes
 * @param {...(Node | string)} children */
export function shape(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const key in attributes) element.setAttribute(key, String(attributes[key]));
  element.append(...children);
  return element;
}

/** @param {number} value @param {number} low @param {number} high */
export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

/** Set a property only if it differs, since even an idle write can cost a layout.
 * @param {any} target @param {string} property @param {unknown} value */
export function assign(target, property, value) {
  if (target[property] !== value) target[property] = value;
}

/** Wrap `action` so that it runs at once, then at most once per `interval`, and always after the last call.
 * @param {() => void} action @param {number} interval In milliseconds. */
export function throttled(action, interval) {
  let resting = false;
  let wanted = false;
  return function run() {
    wanted = resting;
    if (resting) return;
    resting = true;
    setTimeout(() => {
      resting = false;
      if (wanted) run();
    }, interval);
    action();
  };
}

/** Hand the reader a file. @param {Blob} blob @param {string} filename */
export function saveFile(blob, filename) {
  const href = URL.createObjectURL(blob);
  make("a", { href, download: filename }).click();
  setTimeout(() => URL.revokeObjectURL(href), 10_000);
}
