// The controls that set a number: sliders, whose values can be typed too, and fields.
import { assign, one } from "../dom.js";
import { parseValue } from "../engine/store.js";
import { logStops, readRange, roundest } from "./range.js";

/** @typedef {import("../engine/store.js").Store} Store */
/** @typedef {import("../engine/language.js").Language} Language */

/** The value in a box, or undefined with a reason shown if the parameter refuses it.
 * @param {HTMLInputElement} input @param {import("../engine/store.js").Rule} rule @param {Language} language */
function typedValue(input, rule, language) {
  const value = parseValue(rule, input.type === "number" ? input.value : language.typed(input.value));
  input.setCustomValidity(value === undefined ? language.say("refused", rule) : "");
  if (value === undefined && input.value) input.reportValidity();
  return value;
}

/** The box that lies unseen over a slider's value until it has the focus. It takes any value within the hard bounds.
 * @param {HTMLInputElement} input @param {string} name @param {Store} store @param {Language} language */
function bindTyping(input, name, store, language) {
  const show = () => {
    input.setCustomValidity("");
    assign(input, "value", language.numeral(store.values[name]));
  };
  input.addEventListener("focus", () => input.select());
  input.addEventListener("input", () => input.setCustomValidity(""));
  input.addEventListener("change", () => {
    const value = typedValue(input, store.rules[name], language);
    if (value !== undefined) store.set({ [name]: value });
  });
  input.addEventListener("keydown", ({ key }) => key === "Escape" && show());
  input.addEventListener("blur", show);
  return show;
}

/** A logarithmic slider's own value is its place among its stops. @type {import("./controls.js").Binder} */
export function slider(input, name, spec, { store, model, language }) {
  const showTyped = bindTyping(one(input.closest("[data-control]"), "[data-typed]"), name, store, language);
  /** The slider's width while a pointer holds it, or else 0. */
  let held = 0;
  let shown = NaN;
  let ends = "";
  /** @type {number[]} */
  let stops = [];
  const read = () => {
    if (spec.log) return stops[input.valueAsNumber];
    const { low, high, step } = readRange(model, spec);
    const reach = held && (high - low) / held / 2 + step / 2;
    return reach > step ? roundest(input.valueAsNumber, reach, step) : input.valueAsNumber;
  };
  input.addEventListener("pointerdown", () => (held = 0.9 * input.getBoundingClientRect().width));
  input.addEventListener("input", () => store.set(store.fit({ [name]: [read()] }), { moving: held > 0 }));
  for (const ending of ["pointerup", "pointercancel", "change"]) {
    input.addEventListener(ending, () => {
      if (!held) return;
      [held, shown] = [0, NaN];
      store.set({});
    });
  }
  return () => {
    const { low, high, step } = readRange(model, spec);
    const value = store.values[name];
    if (ends !== (ends = `${low} ${high}`)) {
      if (spec.log) stops = logStops(low, high, store.rules[name].whole);
      [input.min, input.max, input.step] = spec.log ? [0, stops.length - 1, 1] : [low, high, step];
      shown = NaN;
    }
    if (value !== shown && read() !== value) {
      const below = stops.findLastIndex((stop, i) => i === 0 || Math.sqrt(stop * stops[i - 1]) <= value);
      input.value = spec.log ? below : value;
    }
    shown = value;
    if (store.moving) return;
    const text = spec.format === "s" ? model.spec.texts[name][value] : language.number(value, `${spec.format}+`);
    assign(input, "ariaValueText", text);
    showTyped();
  };
}

/** The figure follows each key. A field that is emptied gives the value back that it had before.
 * @type {import("./controls.js").Binder} */
export function field(input, name, _, { store, language }) {
  /** @type {number | null} */
  let before = null;
  input.addEventListener("input", () => {
    before ??= store.values[name];
    const value = typedValue(input, store.rules[name], language);
    store.set({ [name]: value ?? before });
  });
  const show = () => {
    if (input.validity.customError && before === store.values[name]) return;
    input.setCustomValidity("");
    const value = store.values[name];
    if (input.type === "number") {
      if (input.valueAsNumber !== value) input.value = value;
    } else if (parseValue(store.rules[name], language.typed(input.value)) !== value) {
      input.value = language.numeral(value);
    }
  };
  input.addEventListener("blur", () => {
    before = null;
    show();
  });
  return show;
}
