// A page's language: its messages, and its marks in numbers. `plotting/browser_words.py` writes them.
import { formatNumber } from "./format.js";

/**
 * @typedef {object} LanguageSettings
 * @property {Record<string, string>} marks What stands for each of . , and % in a number.
 * @property {Record<string, string>} messages
 * @property {Record<string, Record<string, string>>} vocabularies
 * @property {Record<string, import("./store.js").Rule>} display The rules of the display's parameters.
 */

/** @param {string} message @param {Record<string, unknown>} fields */
export const filled = (message, fields) => message.replace(/\{(\w+)\}/g, (field, name) => `${fields[name] ?? field}`);

export class Language {
  /** @param {LanguageSettings} settings */
  constructor({ marks, messages, vocabularies }) {
    this.marks = marks;
    this.messages = messages;
    this.vocabularies = vocabularies;
  }

  /** @param {string} key @param {Record<string, unknown>} fields */
  say(key, fields = {}) {
    return filled(this.messages[key], fields);
  }

  /** A number as JavaScript or `formatNumber` writes it, with this language's marks. @param {number | string} text */
  numeral(text) {
    return String(text).replace(/[.,%]/g, (mark) => this.marks[mark]);
  }

  /** @param {number} number @param {string} format */
  number(number, format) {
    return Number.isNaN(number) ? this.messages.undefined : this.numeral(formatNumber(number, format));
  }

  /** Typed text as a link would spell it, or "" if its mark could part thousands. Else . and , are both decimal marks.
   * @param {string} text */
  typed(text) {
    const mark = /^\s*[-+−]?[1-9]\d{0,2}([.,])\d{3}\s*$/.exec(text)?.[1];
    return mark && mark !== this.marks["."] ? "" : text.replace("−", "-").replace(",", ".");
  }
}
