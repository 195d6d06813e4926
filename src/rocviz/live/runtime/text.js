// Keeps the words, numbers and conditional parts of some HTML current. All of it is written as text.
import { all, assign } from "./dom.js";
import { exact, spell } from "./format.js";

/** @typedef {import("./model.js").Model} Model */

/** The words for a display's vocabulary and names, over a figure's `own`.
 * @param {import("./store.js").Values} display @param {Record<string, string>} own */
export function wordsFor(display, own) {
  const words = { ...TABLES.vocabularies[display.vocabulary], ...own };
  for (const [word, parameter] of Object.entries(TABLES.namedBy)) words[word] = display[parameter] || words[word];
  return words;
}

/** @param {HTMLElement[]} elements @param {Record<string, string>} words */
export function writeWords(elements, words) {
  for (const element of elements) assign(element, "textContent", words[element.dataset.word] ?? element.textContent);
}

/** What a sighted reader sees of an element that has conditional parts. @param {Node} node @returns {string} */
export function shownText(node) {
  const parts = [...node.childNodes].filter((child) => !(/** @type {any} */ (child).hidden));
  return node.nodeValue ?? parts.map(shownText).join("");
}

export class LiveText {
  /** @param {HTMLElement[]} elements Those with `data-number` or `data-when`. */
  constructor(elements) {
    this.conditions = elements.filter((element) => "when" in element.dataset);
    this.numbers = elements
      .filter((element) => "number" in element.dataset)
      .map((element) => {
        const { number: name, format } = element.dataset;
        return { element, name, format, shown: /** @type {number | string} */ (null) };
      });
  }

  /** @param {Model} model @param {(name: string) => boolean} isCovered */
  update(model, isCovered) {
    for (const element of this.conditions) assign(element, "hidden", !model.number(Number(element.dataset.when)));
    for (const entry of this.numbers) {
      const { element, name, format } = entry;
      const number = model.number(model.spec.numbers[name]);
      const covered = isCovered(name);
      const shown = covered ? `?${number}` : number;
      if (Object.is(shown, entry.shown)) continue;
      if (typeof shown !== typeof entry.shown) element.toggleAttribute("data-covered", covered);
      entry.shown = shown;
      assign(element.firstChild, "nodeValue", covered ? "?" : spell(number, format));
      if (element instanceof HTMLDataElement) element.value = exact(number);
    }
  }
}

/** @param {ParentNode} root @returns {HTMLElement[]} */
export const liveParts = (root) => all(root, "[data-number], [data-when]");
