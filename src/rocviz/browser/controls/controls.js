// Sliders, fields, switches, menus and buttons. Each binder returns the function that keeps it current.
import { all, assign, one, saveFile } from "../dom.js";
import { withInvariants } from "../engine/invariants.js";
import { confirmed } from "./confirm.js";
import { field, slider } from "./numbers.js";
import { paste, result } from "./pooling.js";

/** @typedef {(element: any, name: string, spec: any, figure: import("../page/figure.js").Figure) => (() => void) | void} Binder */

/** @type {Record<string, Binder>} */
const BINDERS = {
  slider,
  field,
  result,
  paste,

  switch(input, name, _, { store }) {
    input.addEventListener("change", () => store.set({ [name]: input.checked }));
    return () => assign(input, "checked", store.values[name]);
  },

  menu(select, name, _, { store, spec }) {
    select.addEventListener("change", () => store.set(withInvariants(spec, store, { [name]: select.value })));
    return () => assign(select, "value", store.values[name]);
  },

  button(button, _, { updates, enabled, pressed, glide, key }, { store, model, motion, element }) {
    button.addEventListener("click", (/** @type {MouseEvent} */ { detail: clicks }) => {
      motion.stop();
      // A button with a key is an answer, and a double click is one answer.
      if (!model.number(enabled) || (key && clicks > 1) || !confirmed(button)) return;
      const values = store.fit(model.updates(updates));
      const focused = button.matches(":focus");
      if (glide) motion.glide(values);
      else store.set(values);
      // A button that has hidden itself hands the focus on, so that the figure's keys go on working.
      if (focused && button.closest("[hidden]")) element.focus({ preventScroll: true });
    });
    element.addEventListener("keydown", (event) => {
      const typing = /** @type {Element} */ (event.target).matches("input[type=text], textarea, select");
      const plain = !(event.repeat || event.ctrlKey || event.metaKey || event.altKey);
      if (event.key.toLowerCase() !== key || !plain || typing || button.closest("[data-hidden]")) return;
      event.preventDefault();
      button.click();
    });
    return () => {
      assign(button, "ariaDisabled", String(!model.number(enabled)));
      if (pressed !== null) assign(button, "ariaPressed", String(Boolean(model.number(pressed))));
    };
  },

  play(button, _, spec, figure) {
    const { store, motion } = figure;
    let pausedAt = NaN;
    button.addEventListener("click", () => {
      const pausing = figure.playing;
      motion.stop();
      const value = store.values[spec.parameter];
      const resuming = value === pausedAt;
      pausedAt = pausing ? value : NaN;
      if (!pausing) figure.play(resuming);
    });
    let shown = false;
    return () => {
      if (shown === (shown = figure.playing)) return;
      button.textContent = figure.language.say(shown ? "pause" : "play");
      button.toggleAttribute("data-playing", shown);
    };
  },

  download(button, _, { filename, rows }, { model }) {
    /** @param {string | number} cell Text, or a slot. */
    const written = (cell) => (typeof cell === "string" ? `"${cell.replaceAll('"', '""')}"` : model.number(cell));
    button.addEventListener("click", () => {
      const lines = rows.map((/** @type {any[]} */ row) => `${row.map(written).join(",")}\n`);
      saveFile(new Blob(lines, { type: "text/csv" }), filename);
    });
  },
};

/** @param {import("../page/figure.js").Figure} figure @returns {(() => void)[]} */
export function bindControls(figure) {
  const { element, build, motion } = figure;
  const reset = one(element, "[data-reset]");
  reset?.addEventListener("click", () => confirmed(reset) && motion.glide(build.home(build.step).state));
  for (const readout of all(element, "[data-pointable]")) {
    /** @param {HTMLElement | null} target */
    const point = (target) => figure.pass({ pointed: Number(target?.dataset.pointable ?? -1) });
    // A pointer that a scroll has left over a readout is not pointing at it.
    for (const start of ["pointermove", "focus"]) readout.addEventListener(start, () => point(readout));
    readout.addEventListener("pointerleave", () => point(one(element, "[data-pointable]:focus")));
    readout.addEventListener("blur", () => point(null));
  }
  const updaters = all(element, "[data-control]").map((control) => {
    const name = control.dataset.control;
    const spec = figure.spec.controls[name];
    return BINDERS[spec.kind](one(control, "input, select, button, textarea"), name, spec, figure);
  });
  return updaters.filter((updater) => typeof updater === "function");
}
