// The values of a state's parameters, checked by the rules that its Python class wrote down.
import { clamp } from "../dom.js";

/**
 * @typedef {object} Rule
 * @property {"number" | "numbers" | "rows" | "switch" | "choice" | "names" | "text"} kind
 * @property {string} expects What the parameter takes, in words.
 * @property {(number | null)[]} [bounds]
 * @property {boolean} [whole]
 * @property {Rule} [each]
 * @property {number} [size]
 * @property {number} [width]
 * @property {string[]} [options]
 * @property {number} [longest]
 */
/** @typedef {Record<string, any>} Values */
/** @typedef {{moving?: boolean, source?: unknown}} Cause `moving` is true until a gesture's last change. */

const NUMERAL = new RegExp(`^(?:${TABLES.numeral})$`);

/** The nearest value that a rule allows. @param {Rule} rule @param {number} number */
function nearest({ bounds, whole }, number) {
  return clamp(whole ? Math.round(number) : number, bounds[0] ?? -Number.MAX_VALUE, bounds[1] ?? Number.MAX_VALUE) + 0;
}

/** The value that `text` spells, or undefined if the rule refuses it.
 * @param {Rule} rule @param {string} text @returns {any} */
export function parseValue(rule, text) {
  switch (rule.kind) {
    case "number":
      return NUMERAL.test(text) && nearest(rule, Number(text)) === Number(text) ? Number(text) : undefined;
    case "rows":
    case "numbers": {
      const values = text ? text.split(",").map((part) => parseValue(rule.each, part)) : [];
      const { length } = values;
      const fits = rule.width ? length <= rule.size && length % rule.width === 0 : length === rule.size;
      return fits && !values.includes(undefined) ? values : undefined;
    }
    case "switch":
      return /^(true|false)$/i.test(text) ? text.toLowerCase() === "true" : undefined;
    case "choice":
      return rule.options.includes(text) ? text : undefined;
    case "names": {
      const names = text.split(",").map((name) => name.replace(/^ +| +$/g, ""));
      const known = names.every((name) => !name || rule.options.includes(name));
      return known ? rule.options.filter((name) => names.includes(name)) : undefined;
    }
    case "text":
      return [...text].length <= rule.longest ? text : undefined;
  }
}

/** The entries of `values` that differ from `base`. @param {Values} values @param {Values} base */
export function differences(values, base) {
  return Object.fromEntries(Object.entries(values).filter(([name, value]) => `${value}` !== `${base[name]}`));
}

export class Store {
  /** @param {Record<string, Rule>} rules @param {Values} opening */
  constructor(rules, opening) {
    this.rules = rules;
    this.opening = opening;
    this.values = { ...opening };
    this.moving = false;
    /** @type {Set<(changes: Values, cause: Cause) => void>} */
    this.listeners = new Set();
  }

  /** @param {(changes: Values, cause: Cause) => void} listener @param {AbortSignal} [until] */
  subscribe(listener, until) {
    this.listeners.add(listener);
    until?.addEventListener("abort", () => this.listeners.delete(listener));
  }

  /** Take values that are known to be valid. @param {Values} values @param {Cause} [cause] */
  set(values, cause = {}) {
    const changes = differences(values, this.values);
    const moving = cause.moving ?? false;
    if (moving === this.moving && Object.keys(changes).length === 0) return;
    this.moving = moving;
    Object.assign(this.values, changes);
    for (const listener of this.listeners) listener(changes, cause);
  }

  /** Computed values, brought within bounds. Those that are undefined are left out.
   * @param {Record<string, ArrayLike<number>>} computed @returns {Values} */
  fit(computed) {
    const usable = Object.entries(computed).filter(([, data]) => Array.from(data).every(Number.isFinite));
    return Object.fromEntries(
      usable.map(([name, data]) => {
        const rule = this.rules[name];
        if (rule.kind === "switch") return [name, data[0] !== 0];
        return [name, rule.each ? Array.from(data, (x) => nearest(rule.each, x)) : nearest(rule, data[0])];
      }),
    );
  }
}
