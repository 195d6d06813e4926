// Keeps the words, numbers and conditional parts of some HTML current. All of it is written as text.
import { all, assign } from "../dom.js";
import { exact } from "../engine/format.js";

/** @typedef {import("../engine/model.js").Model} Model */

/** @typedef {import("../engine/language.js").Language} Language */
/** @typedef {Record<string, string>} Words By key. The key of a word's form is `WORD.FORM`. */

/** @param {string} key */
const withoutForm = (key) => key.split(".")[0];

/** A word that is replaced takes its forms with it. @param {Words} words @param {Words} others @returns {Words} */
function overlaid(words, others) {
  const kept = Object.entries(words).filter(([key]) => !Object.hasOwn(others, withoutForm(key)));
  return { ...Object.fromEntries(kept), ...others };
}

/** The words for a display's vocabulary and names, over a figure's `own`.
 * @param {Language} language @param {import("../engine/store.js").Values} display @param {Words} own */
export function wordsFor(language, display, own) {
  const names = Object.entries(TABLES.namedBy).map(([word, parameter]) => [word, display[parameter]]);
  const given = Object.fromEntries(names.filter(([, name]) => name));
  return overlaid(overlaid(language.vocabularies[display.vocabulary], own), given);
}

/** @param {HTMLElement[]} elements @param {Words} words */
export function writeWords(elements, words) {
  for (const element of elements) {
    const key = element.dataset.word;
    assign(element, "textContent", words[key] ?? words[withoutForm(key)] ?? element.textContent);
  }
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
  /** @param {HTMLElement} element @param {Language} language */
  constructor(element, language) {
    this.element = /** @type {HTMLDataElement} */ (element);
    this.language = language;
    /** Attributes for the stylesheet, and the text that each goes with. */
    this.marks = Object.entries({ "data-covered": "?", "data-undefined": language.say("undefined") });
    this.name = element.dataset.number;
    this.format = element.dataset.format;
    this.text = element.textContent;
    this.node = /** @type {Text} */ (element.firstChild ?? element.appendChild(new Text()));
    /** @type {number | null} */
    this.number = null;
  }

  /** @param {Model} model @param {boolean} covered */
  show(model, covered) {
    const { element, name, format, language } = this;
    const number = model.number(model.spec.numbers[name]);
    const same = Object.is(number, this.number);
    if (same && covered === (this.text === "?")) return;
    if (!same) element.value = exact(number);
    this.number = number;
    const text = covered ? "?" : format === "s" ? model.spec.texts[name][number] : language.number(number, format);
    if (text === this.text) return;
    for (const [attribute, mark] of this.marks) {
      if (text === mark || this.text === mark) element.toggleAttribute(attribute, text === mark);
    }
    this.node.data = this.text = text;
  }
}

export class LiveText {
  /** @param {HTMLElement[]} elements Those with `data-number`, `data-when` or `data-unless`.
   * @param {Language} language */
  constructor(elements, language) {
    /** @type {{scrollY: number, seen: LiveNumber[]} | null} */
    this.sight = null;
    this.numbers = elements
      .filter(({ dataset }) => "number" in dataset)
      .map((element) => new LiveNumber(element, language));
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
