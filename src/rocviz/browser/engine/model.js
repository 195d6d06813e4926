// A figure's slots, worked out for a set of parameter values.
import { Program } from "./program.js";

/** @typedef {import("./store.js").Values} Values */
/** @typedef {Record<string, number>} Slots Slot numbers, by name. */
/** @typedef {{nodes: number[], words: Record<string, string>}} Variant The figure as traced for one choice. */
/**
 * @typedef {object} Spec What `Definition.script` prints.
 * @property {string[]} choices
 * @property {Record<string, Variant>} variants
 * @property {Slots} numbers
 * @property {Record<string, string[]>} texts For the numbers that stand for a text.
 * @property {import("../drawing/plot.js").PlotSpec[]} plots
 * @property {import("../drawing/drawing.js").Description[]} canvases
 * @property {Record<string, any>} controls
 * @property {import("./program.js").Code} code
 */

export class Model {
  /** @param {Spec} spec @param {Values} values */
  constructor(spec, values) {
    this.spec = spec;
    this.program = new Program(spec.code);
    /** @type {Values} */
    this.chosen = {};
    this.set({ pointed: -1, ...values });
  }

  /** @param {Values} values */
  set(values) {
    this.program.set(values);
    for (const name of this.spec.choices) this.chosen[name] = values[name] ?? this.chosen[name];
    this.variant = this.spec.variants[this.spec.choices.map((name) => this.chosen[name]).join("|")];
  }

  /** @param {number} slot */
  cell(slot) {
    return this.program.get(this.variant.nodes[slot]);
  }

  /** @param {number} slot */
  number(slot) {
    return this.cell(slot).data[0];
  }

  /** The updates that `slots` hold for a pointer at (x, y). @param {Slots} slots */
  updates(slots, x = 0, y = 0) {
    this.program.set({ "pointer.x": x, "pointer.y": y });
    return Object.fromEntries(Object.entries(slots).map(([name, slot]) => [name, this.cell(slot).data]));
  }
}
