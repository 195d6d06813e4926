// Passing counts from one figure to another: a reader copies or sends theirs, and a lecturer pastes everyone's.
import { all, assign, one } from "../dom.js";
import { parseValue } from "../engine/store.js";

/** Show one of a control's ready-made messages, or none. @param {HTMLElement} control @param {string} status */
function report(control, status) {
  for (const message of all(control, "[data-status]")) message.hidden = message.dataset.status !== status;
}

/** Sending is offered, and done, by the pages of a class's server. @type {import("./controls.js").Binder} */
export function result(copy, _, { prefix, counts: slot }, { model, store, signal }) {
  const control = copy.closest("[data-control]");
  const counts = () => [...model.cell(slot).data];
  const box = one(control, "input");
  copy.addEventListener("click", () => {
    Object.assign(box, { hidden: false, value: [prefix, ...counts()].join("-") }).select();
    report(control, document.execCommand("copy") ? "copied" : "selected");
  });
  one(control, "[data-send]").addEventListener("click", () => {
    report(control, "sending");
    const detail = { counts: counts(), report: (/** @type {string} */ status) => report(control, status) };
    dispatchEvent(new CustomEvent("rocviz:send", { detail }));
  });
  store.subscribe(() => {
    box.hidden = true;
    report(control, "");
  }, signal);
}

/** The counts in a saved CSV file, placed by `layout`, or else the file's own text, which may hold codes.
 * @param {string} text @param {{prefix: string, layout: (string | number)[][]}} spec @param {number} width */
function codeOfFile(text, { prefix, layout }, width) {
  const lines = text.split(/[\r\n]+/).filter((line) => /\w/.test(line));
  const rows = lines.map((line) => line.split(/[,;\t]/).map((cell) => cell.replace(/["\s]/g, "")));
  const counts = Array(width).fill(0);
  const fits = (/** @type {(string | number)[]} */ cells, /** @type {number} */ i) =>
    cells.every((cell, j) => (typeof cell === "string" ? cell === rows[i][j] : (counts[cell] = rows[i][j])));
  if (rows.length === layout.length && layout.every(fits)) return [prefix, ...counts].join("-");
  return lines.filter((line) => line.includes(`${prefix}-`)).join("\n");
}

/** A box of codes, one to a line, which fills a parameter of rows. @type {import("./controls.js").Binder} */
export function paste(box, name, spec, { store }) {
  const control = box.closest("[data-control]");
  const rule = store.rules[name];
  const code = new RegExp(`${spec.prefix}((?:-\\w+)+)`, "g");
  /** @param {string} line @returns {(number[] | undefined)[]} */
  const rowsIn = (line) =>
    [...line.matchAll(code)].map((found) => {
      const row = parseValue(rule, found[1].slice(1).replaceAll("-", ","));
      return row?.length === rule.width ? row : undefined;
    });
  let taken = store.values[name];
  const read = () => {
    /** @type {string[]} */
    const lines = box.value.split("\n");
    const rows = lines.map(rowsIn);
    const isRead = (/** @type {number} */ i) =>
      !lines[i].trim() || (rows[i].length > 0 && !rows[i].includes(undefined));
    const unread = lines.map((_, i) => i + 1).filter((line) => !isRead(line - 1));
    const values = rows.flat(2).filter((count) => count !== undefined);
    one(control, "[data-status=unread] output").value = unread.join(", ");
    report(control, values.length > rule.size ? "full" : unread.length ? "unread" : "");
    if (values.length <= rule.size) store.set({ [name]: (taken = values) });
  };
  box.addEventListener("input", read);
  const chooser = one(control, "[type=file]");
  chooser.addEventListener("change", async () => {
    const files = [...chooser.files];
    const texts = await Promise.all(files.map((file) => file.text()));
    const added = texts.map((text, i) => codeOfFile(text, spec, rule.width) || files[i].name);
    box.value = [box.value.trimEnd(), ...added].filter(Boolean).join("\n");
    chooser.value = "";
    read();
  });
  const write = () => {
    const rows = Array.from({ length: taken.length / rule.width }, (_, i) =>
      taken.slice(i * rule.width, (i + 1) * rule.width),
    );
    assign(box, "value", rows.map((row) => [spec.prefix, ...row].join("-")).join("\n"));
    report(control, "");
  };
  write();
  return () => taken === store.values[name] || String(taken) === String((taken = store.values[name])) || write();
}
