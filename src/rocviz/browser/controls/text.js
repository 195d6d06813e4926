// Keeps the words, numbers and conditional parts of some HTML current. All of it is written as text.
import { all, assign } from "../dom.js";
import { exact, formatNumber } from "../engine/format.js";

/** @typedef {import("../engine/model.js").Model} Model */

/** Attributes for the stylesheet, and the text that each goes with. */
const MARKS = Object.entries({ "data-covered": "?", "data-undefined": "undefined" });

/** The words for a display's vocabulary and names, over a figure's `own`.
 * @param {import("../engine/store.js").Values} display @param {Record<string, string>} own */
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
  const parts = [...node.childNodes].filter(
    (child) => !(child instanceof Element && child.matches("[hidden], [data-hidden]")),
  );
  return node.nodeValue ?? parts.map(shownText).join("");
}

/** One number on the page. It remembers what it shows, since even reading the DOM costs more than that. */
class LiveNumber {
  /** @param {HTMLElement} element */
  constructor(element) {
    this.element = element;
    this.name = element.dataset.number;
    this.format = element.dataset.format;
    this.text = element.textContent;
    this.node = /** @type {Text} */ (element.firstChild ?? element.appendChild(new Text()));
    /** @type {number | null} */
    this.number = null;
  }

  /** @param {Model} model @param {boolean} covered */
  show(model, covered) {
    const { element, name, format } = this;
    const number = model.number(model.spec.numbers[name]);
    const same = Object.is(number, this.number);
    if (same && covered === (this.text === "?")) return;
    if (!same && element instanceof HTMLDataElement) element.value = exact(number);
    this.number = number;
    const text = covered ? "?" : format === "s" ? model.spec.texts[name][number] : formatNumber(number, format);
    if (text === this.text) return;
    for (const [attribute, mark] of MARKS) {
      if (text === mark || this.text === mark) element.toggleAttribute(attribute, text === mark);
    }
    this.node.data = this.text = text;
  }
}

export class LiveText {
  /** @param {HTMLElement[]} elements Those with `data-number`, `data-when` or `data-unless`. */
  constructor(elements) {
    /** @type {{scrollY: number, seen: LiveNumber[]} | null} */
    this.sight = null;
    this.numbers = elements.filter(({ dataset }) => "number" in dataset).map((element) => new LiveNumber(element));
    this.conditions = elements
      .filter(({ dataset }) => "when" in dataset || "unless" in dataset)
      .map((element) => {
        const { when, unless } = element.dataset;
        return { element, slot: Number(when ?? unless), wanted: when !== undefined, hidden: element.hidden };
      });
  }

  /** @param {Model} model @param {(name: string) => boolean} isCovered */
  update(model, isCovered) {
    for (const condition of this.conditions) {
      const hidden = Boolean(model.number(condition.slot)) !== condition.wanted;
      if (hidden !== condition.hidden) condition.element.hidden = condition.hidden = hidden;
    }
    for (const each of this.numbers) each.show(model, isCovered(each.name));
    this.sight = null;
  }

  /** Update only the numbers that are on the screen. A full `update` must follow.
   * @param {Model} model @param {(name: string) => boolean} isCovered */
  updateInSight(model, isCovered) {
    if (this.sight?.scrollY !== scrollY) {
      const seen = this.numbers.filter(({ element }) => {
        const { top, bottom } = element.getBoundingClientRect();
        return bottom > 0 && top < innerHeight;
      });
      this.sight = { scrollY, seen };
    }
    for (const each of this.sight.seen) each.show(model, isCovered(each.name));
  }
}

/** @param {ParentNode} root @returns {HTMLElement[]} */
export const liveParts = (root) => all(root, "[data-number], [data-when], [data-unless]");
