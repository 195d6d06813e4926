// The scores figure for some rows, from the two programs of `figures/data/own_rows.py`.
import { filled } from "../engine/language.js";
import { say } from "./messages.js";

/** @template T, U @param {Record<string, T>} object @param {(value: T) => U} change @returns {Record<string, U>} */
const mapValues = (object, change) => Object.fromEntries(Object.entries(object).map(([k, v]) => [k, change(v)]));

/** The rows become constants of the figure's program, so neither its state nor a link can hold them.
 * @param {import("./columns.js").Scores} rows @param {boolean} lower Whether lower is positive. @param {string} title
 * @returns {import("../served/result.js").Reply} */
export function figureFor({ scores, is_positive, words, notes }, lower, title) {
  const { analysis, figures, maxRows } = LOCAL;
  const program = new rocviz.Program(analysis.print(rocvizSpecial));
  /** @param {unknown[]} values */
  const padded = (values) => Array.from({ length: maxRows }, (_, i) => values[i] ?? NaN);
  program.set({ scores: padded(scores), is_positive: is_positive.map(Number), lower });
  const curve = mapValues(analysis.curve, (node) => [...program.get(node).data]);
  const opening = mapValues(analysis.opening, (node) => program.get(node).data[0]);

  const { html, settings } = figures[Number(lower)];
  if (!rocviz.definitions.has(settings.key)) LOCAL.define();
  /** @type {import("../engine/model.js").Spec} */
  const blank = rocviz.specOf(settings.key);
  const advice = !lower && curve["curve.auc"][0] < 0.5 ? [say("belowChance")] : [];
  const fields = { ...words, notes: [...notes, ...advice].join(" ") };
  const nodes = blank.code.nodes.map((node) =>
    "input" in node && curve[node.input] ? { values: curve[node.input] } : node,
  );
  const variants = mapValues(blank.variants, (each) => ({
    ...each,
    words: mapValues(each.words, (text) => filled(text, fields)),
  }));
  return {
    html,
    spec: { ...blank, variants, code: { ...blank.code, nodes } },
    settings: { ...settings, key: "own rows", title, values: { ...settings.values, ...opening } },
  };
}
