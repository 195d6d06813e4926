// What a table's cells mean: classes, scores or missing values. A cell with two readings, or none, is refused.
import { NUMBER, isMissing, tidy } from "./table.js";
import { Refusal, grouped, say } from "./messages.js";

/** @typedef {import("./table.js").Table} Table */
/** @typedef {{row: number, cell: string}} Cell */
/** @typedef {{scores: number[], is_positive: boolean[], words: Record<string, string>, notes: string[]}} Scores */

/** Like 1,234: a thousand and more, or one and a bit. */
const AMBIGUOUS = /^[-+−]?[1-9]\d{0,2}[.,]\d{3}(?!\d)/;
const ROW_NUMBER = new RegExp(`^(?:${LOCAL.rowNumber})$`);
const MOST_LISTED = 6;

/** What is the same in two spellings of a class, where 1 and 1.0 are one. @param {string} text */
const labelKey = (text) =>
  tidy(text)
    .toLowerCase()
    .replace(/^([-+]?\d+)[.,]0*$/, "$1");

/** @param {string} name */
const word = (name) =>
  labelKey(name)
    .replace(/[^\p{L}\p{N}]+/gu, "_")
    .replace(/^_|_$/g, "");

/** @param {string} cell A number, with either mark. */
const toNumber = (cell) => Number(cell.replace(",", ".").replace("−", "-").replace(/inf.*/i, "Infinity"));

/** @param {Table} table @param {string} name @returns {Cell[]} */
function cellsOf({ columns, rows }, name) {
  const at = columns.indexOf(name);
  return rows.map(({ row, cells }) => ({ row, cell: cells[at] }));
}

/** @param {string[]} columns @param {string} score */
const likelyWeight = (columns, score) =>
  columns.find((name) => name !== score && LOCAL.names.weight.includes(word(name)));

/** The columns to offer first: the only one that is named for its part, or else the only one that can play it.
 * @param {Table} table */
export function suggest({ columns, rows }) {
  const found = columns.map((name, i) => {
    const cells = rows.map(({ cells }) => cells[i]).filter((cell) => !isMissing(cell));
    const role = new Set(cells).size === 2 ? "label" : cells.some((cell) => NUMBER.test(cell)) && "score";
    return { name, role: !ROW_NUMBER.test(word(name)) && role };
  });
  /** @param {string} role */
  const only = (role) =>
    [
      found.filter(({ name }) => LOCAL.names[role].includes(word(name))),
      found.filter((column) => column.role === role),
    ].find(({ length }) => length === 1)?.[0].name;
  const score = only("score");
  // A weight that went unnoticed would give a wrong curve, so the reader must take it away.
  return { label: only("label"), score, weight: likelyWeight(columns, score) };
}

/** Refuse a column that is not all plain numbers with one decimal mark. @returns {string | undefined} That mark.
 * @param {Cell[]} cells @param {string} column @param {string} given The mark that the reader or the file names. */
function checkNumbers(cells, column, given) {
  /** @param {string} key @param {Cell | undefined} found @param {string} [mark] */
  function refuse(key, found, mark) {
    if (found) throw new Refusal(key, { row: found.row, cell: found.cell.slice(0, 40), column, mark });
  }
  /** @param {Cell} found */
  const markOf = ({ cell }) => /[.,]/.exec(cell)?.[0];
  /** Rounding would tie two different whole numbers. @param {Cell} found */
  const tooLarge = ({ cell }) =>
    /\d/.test(cell) && Math.abs(toNumber(cell)) > (/[.,e]/i.test(cell) ? Number.MAX_VALUE : Number.MAX_SAFE_INTEGER);

  refuse(
    "notNumber",
    cells.find(({ cell }) => !NUMBER.test(cell)),
  );
  refuse("tooPrecise", cells.find(tooLarge));
  const marked = cells.filter(markOf);
  if (marked.length === 0) return undefined;
  const plain = marked.find(({ cell }) => !AMBIGUOUS.test(cell));
  const mark = given || (plain && markOf(plain));
  if (!mark) refuse("whichMark", marked[0]);
  refuse(
    "otherMark",
    marked.find((each) => markOf(each) !== mark),
    mark,
  );
  return mark;
}

/** @param {string[]} labels @param {string} column @param {string} named @returns {string[]} Positive, negative. */
function twoClasses(labels, column, named) {
  const distinct = [...new Set(labels)];
  const keys = distinct.map(labelKey);
  const listed = distinct.slice(0, MOST_LISTED).map((label) => `“${label.slice(0, 40)}”`);
  const classes = [...listed, ...(distinct.length > MOST_LISTED ? ["…"] : [])].join(", ") || "–";
  if (keys.length !== 2 || keys[0] === keys[1]) throw new Refusal("classes", { column, classes });
  const evident = LOCAL.evident.find((pair) => pair.every((key) => keys.includes(key)));
  const at = keys.indexOf(labelKey(named) || evident?.[1]);
  if (at < 0) throw new Refusal("whichPositive", { column, classes });
  return [distinct[at], distinct[1 - at]];
}

/** The rows that have both a class and a score.
 * @param {Table} table @param {import("../served/pickers.js").Options} options @returns {Scores} */
export function readScores(table, { label, score, positive: named, missing, decimal }) {
  if (!label || !score || label === score) throw new Refusal("choose");
  /** @type {string[]} */
  const codes = missing.map(labelKey);
  const numericCodes = codes.filter((code) => NUMBER.test(code)).map(toNumber);
  /** @param {Cell} found */
  const isThere = ({ cell }) =>
    !isMissing(cell) &&
    !codes.includes(labelKey(cell)) &&
    !(NUMBER.test(cell) && numericCodes.includes(toNumber(cell)));

  const [labels, scores] = [cellsOf(table, label), cellsOf(table, score)];
  const present = scores.filter(isThere);
  // Where commas part the cells, a point is a decimal mark even in 1.234.
  const pointed = table.separator === "," && !present.some(({ cell }) => cell.includes(","));
  const mark = checkNumbers(present, score, decimal || (pointed ? "." : ""));
  const kept = [...labels.keys()].filter((i) => isThere(labels[i]) && isThere(scores[i]));
  const [positive, negative] = twoClasses(
    kept.map((i) => labels[i].cell),
    label,
    named,
  );

  const dropped = labels.length - kept.length;
  const weight = likelyWeight(table.columns, score);
  const notes = [
    dropped && say(dropped === 1 ? "droppedOne" : "dropped", { rows: grouped(dropped) }),
    weight && say("unweighted", { column: weight }),
    ...table.notes,
    mark === "," && say("commas", { column: score }),
  ];
  return {
    scores: kept.map((i) => toNumber(scores[i].cell)),
    is_positive: kept.map((i) => labels[i].cell === positive),
    words: { score, positive, negative },
    notes: notes.filter(Boolean),
  };
}
