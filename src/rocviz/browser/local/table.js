// A file's bytes as a table of text. It takes less than `tables/` does: only rows of one width, under one header.
import { Refusal, grouped, say } from "./messages.js";
import { filled } from "../engine/language.js";

/** @typedef {{row: number, cells: string[]}} Row Numbered as a spreadsheet does it. */
/** @typedef {{columns: string[], rows: Row[], separator: string, notes: string[]}} Table */

/** In order of preference, since commas also stand inside cells. */
const SEPARATORS = ["\t", ";", "|", ","];
const SAMPLE_ROWS = 200;
const GAP = new RegExp(`[${LOCAL.spaces}]+`, "g");
const TOTALS = new RegExp(`^(?:${LOCAL.totals})$`, "i");
export const NUMBER = /^[-+−]?(inf|infinity|(\d+([.,]\d*)?|[.,]\d+)(e[-+]?\d+)?)$/i;

/** Text without stray spaces. @param {string} text */
export const tidy = (text) => text.replace(GAP, " ").trim().normalize();

/** @param {string} cell */
export const isMissing = (cell) => LOCAL.missing.includes(cell.toLowerCase());

/** @param {ArrayBuffer} bytes @returns {[text: string, notes: string[]]} */
function decode(bytes) {
  try {
    return [new TextDecoder("utf-8", { fatal: true }).decode(bytes), []];
  } catch {
    return [new TextDecoder("windows-1252").decode(bytes), [say("codePage")]];
  }
}

/** The rows that are not empty, and the number of the first with a misplaced quotation mark, or 0.
 * @param {string} text @param {string} delimiter @param {number} preview How many rows to read; 0 is all. */
function split(text, delimiter, preview = 0) {
  /** @type {{data: string[][], errors: {row: number}[]}} */
  const { data, errors } = rocvizPapa.parse(text, { delimiter, newline: "\n", preview });
  const rows = data.map((cells, i) => ({ row: i + 1, cells: cells.map(tidy) }));
  const misquoted = errors[0]?.row ?? data.findIndex((cells) => cells.some((cell) => /^ +"/.test(cell)));
  return { rows: rows.filter(({ cells }) => cells.some(Boolean)), misquoted: misquoted + 1 };
}

/** The first row as wide as the table, if it is all names and nothing above it could be data. @param {Row[]} rows */
function findHeader(rows) {
  const widths = rows.map(({ cells }) => cells.length).sort((a, b) => a - b);
  const split = rows.filter(({ cells }) => cells.filter(Boolean).length > 1);
  const at = split.findIndex(({ cells }) => cells.length === widths[widths.length >> 1]);
  /** @param {string} cell */
  const isValue = (cell) =>
    cell && (isMissing(cell) || /^[-+−<>]?[\d.,]+(e[-+]?\d+)? ?%?$/i.test(cell) || NUMBER.test(cell));
  if (at < 0 || split.slice(0, at + 1).some(({ cells }) => cells.some(isValue))) throw new Refusal("whichHeader");
  return split[at];
}

/** The header that the reader names. With 0 there is none, and the columns are numbered.
 * @param {Row[]} rows @param {string} given @returns {Row} */
function givenHeader(rows, given) {
  if (given === "0") return { row: 0, cells: rows[0].cells.map((_, i) => String(i + 1)) };
  const header = rows.find(({ row }) => String(row) === given);
  if (!header) throw new Refusal("noSuchRow", { row: given });
  return header;
}

/** @param {ArrayBuffer} bytes @param {{header_row: string}} reading @returns {Table} */
export function readTable(bytes, { header_row }) {
  const [decoded, notes] = decode(bytes);
  if (/[\0\x80-\x9f]/.test(decoded)) throw new Refusal("notText");
  const text = decoded.replace(/\r\n?/g, "\n");
  const separator = SEPARATORS.find((each) => {
    const { rows } = split(text, each, SAMPLE_ROWS);
    return 2 * rows.filter(({ cells }) => cells.length > 1).length > rows.length;
  });
  if (!separator) throw new Refusal("noTable");
  const { rows: all, misquoted } = split(text, separator);
  if (misquoted) throw new Refusal("quotes", { row: misquoted });

  const header = header_row.trim() ? givenHeader(all, header_row.trim()) : findHeader(all);
  if (header.row > all[0].row) notes.push(say("title", header));
  const rows = all.filter(({ row }) => row > header.row);
  const width = header.cells.length;
  if (rows.length === 0) throw new Refusal("noTable");
  if (rows.length > LOCAL.maxRows) {
    throw new Refusal("tooLong", { rows: grouped(rows.length), limit: grouped(LOCAL.maxRows) });
  }
  const ragged = rows.find(({ cells }) => cells.length !== width);
  if (ragged) throw new Refusal("ragged", { row: ragged.row, cells: ragged.cells.length, width });
  if (TOTALS.test(rows.at(-1).cells.find(Boolean))) throw new Refusal("totals", rows.at(-1));

  const columns = header.cells.map((name, i, names) => {
    const unique = name && names.indexOf(name) === names.lastIndexOf(name);
    return unique ? name : filled(LOCAL.unnamed, { name, number: i + 1 }).trim();
  });
  return { columns, rows, separator, notes };
}
