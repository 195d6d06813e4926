// The part of the upload form that says how to read a table, and which columns play which part.
import { all, make, one } from "../dom.js";

/** @typedef {Record<string, any>} Options By the name of the Python keyword. */
/**
 * @typedef {object} Table What the worker says of a file.
 * @property {string[]} columns
 * @property {string[][]} rows
 * @property {string[]} notes
 * @property {Record<string, Options>} suggested By the kind of analysis.
 */

/** @param {any} entry */
function read(entry) {
  const { takes } = entry.dataset;
  if (takes === "columns") return all(entry, ":checked").map((box) => box.value);
  if (takes === "texts") return entry.value.split("\n").filter((/** @type {string} */ line) => line.trim());
  return takes === "switch" ? entry.checked : entry.value;
}

/** @param {any} entry @param {any} value @param {string[]} columns @param {string} none Names no column. */
function write(entry, value, columns = [], none = "") {
  const { takes } = entry.dataset;
  if (takes === "columns") {
    /** @param {string} name */
    const box = (name) => make("input", { type: "checkbox", value: name, checked: [value].flat().includes(name) });
    entry.replaceChildren(...columns.map((name) => make("label", {}, box(name), name)));
  } else if (takes === "switch") {
    entry.checked = Boolean(value);
  } else {
    if (takes === "column") entry.replaceChildren(new Option(none, ""), ...columns.map((c) => new Option(c, c)));
    entry.value = Array.isArray(value) ? value.join("\n") : (value ?? entry.options?.[0]?.value ?? "");
  }
}

/** @param {HTMLElement} group @returns {Options} */
const readAll = (group) => Object.fromEntries(all(group, "[data-option]").map((e) => [e.dataset.option, read(e)]));

export class Pickers {
  /** @param {HTMLElement} root @param {string} none The name of no column. */
  constructor(root, none) {
    this.none = none;
    /** @type {HTMLElement} */
    this.readingGroup = one(root, "[data-reading]");
    /** @type {HTMLElement} */
    this.analysisGroup = one(root, "[data-pickers]");
    /** @type {HTMLSelectElement} */
    this.kind = one(root, "[data-kind]");
    this.kind.addEventListener("change", () => this.#showKind());
    /** The columns on offer, as JSON. */
    this.offered = "";
  }

  /** How to read the file. */
  get reading() {
    return readAll(this.readingGroup);
  }

  /** What to do with the table. */
  get analysis() {
    return { kind: this.kind.value, options: readAll(one(this.analysisGroup, `[data-fields="${this.kind.value}"]`)) };
  }

  /** Start afresh for another file. */
  clear() {
    this.offered = "";
    this.readingGroup.hidden = this.analysisGroup.hidden = true;
    this.showSheets([]);
    for (const entry of all(this.readingGroup, "[data-option]")) write(entry, undefined);
  }

  /** @param {string[]} sheets */
  showSheets(sheets) {
    const select = one(this.readingGroup, "[data-option=sheet]");
    if (!select) return;
    const { value, options } = select;
    select.replaceChildren(options[0], ...sheets.map((name) => new Option(name, name)));
    select.value = sheets.includes(value) ? value : "";
    select.closest("label").hidden = sheets.length < 2;
  }

  /** Show a table, or that there is none. What was picked stays if the columns are the same.
   * @param {Table | undefined} table @param {{kind?: string, options?: Options}} chosen */
  showTable(table, { kind, options }) {
    this.readingGroup.hidden = false;
    this.analysisGroup.hidden = !table;
    if (!table) return;
    const { columns, rows, notes, suggested } = table;
    /** @param {string} tag @param {string[]} cells */
    const row = (tag, cells) => make("tr", {}, ...cells.map((cell) => make(tag, {}, cell)));
    one(this.analysisGroup, "table").replaceChildren(row("th", columns), ...rows.map((cells) => row("td", cells)));
    one(this.analysisGroup, "[data-notes]").textContent = notes.join(" ");
    if (this.offered === (this.offered = JSON.stringify(columns))) return;

    for (const group of all(this.analysisGroup, "[data-fields]")) {
      const picked = (group.dataset.fields === kind && options) || suggested[group.dataset.fields];
      for (const entry of all(group, "[data-option]")) write(entry, picked[entry.dataset.option], columns, this.none);
    }
    /** @param {string} each */
    const found = (each) => Object.keys(suggested[each]).length;
    this.kind.value = kind ?? Object.keys(suggested).sort((a, b) => found(b) - found(a))[0];
    this.#showKind();
  }

  #showKind() {
    for (const group of all(this.analysisGroup, "[data-fields]"))
      group.hidden = group.dataset.fields !== this.kind.value;
  }
}
