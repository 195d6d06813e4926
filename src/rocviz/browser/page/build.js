// One figure's stores, and the steps that walk them through a lecture. Step 0 is the opening scene.
import { Store } from "../engine/store.js";

/** @typedef {import("../engine/store.js").Values} Values */
/** @typedef {Record<string, Values>} Scene Values for the "state", the "pin", what is "showing" and the "display". */
/** @typedef {{changes: Scene, seconds: number, play: boolean}} Step */

/** @param {Scene} scene @param {(values: Values, part: string) => Values} change @returns {Scene} */
const mapScene = (scene, change) =>
  Object.fromEntries(Object.entries(scene).map(([part, values]) => [part, change(values, part)]));

export class Build {
  /** @param {import("./figure.js").Settings} settings @param {Store} display
   * @param {import("../engine/language.js").Language} language
   * @param {Store} [state] To share with other figures. */
  constructor({ rules, values, pin, showing, steps }, display, language, state = new Store(rules, values)) {
    const on = { kind: /** @type {const} */ ("switch"), expects: language.say("switch") };
    this.steps = steps;
    /** @type {Record<string, Store>} */
    this.stores = {
      state,
      pin: new Store({ ...rules, on }, { ...(pin ?? values), on: pin !== null }),
      showing: new Store(showing.rules, showing.values),
      display,
    };
    /** @type {Scene} What a slide's address asked for. Reset returns to it. */
    this.given = {};
  }

  /** @returns {number} */
  get step() {
    return this.stores.showing.values.step;
  }

  /** What some steps set, the later over the earlier. @param {number} first @param {number} last @returns {Scene} */
  #set(first, last) {
    const steps = this.steps.slice(first, last + 1);
    return mapScene(this.stores, (_, part) => Object.assign({}, ...steps.map(({ changes }) => changes[part])));
  }

  /** @param {number} start @param {number} end */
  #between(start, end) {
    return this.#set(Math.min(start, end) + 1, Math.max(start, end));
  }

  /** The entries of a scene that the steps between two others set, or with `wanted` false those that they leave.
   * @param {Scene} scene @param {number} start @param {number} end */
  #pick(scene, start, end, wanted = true) {
    const set = this.#between(start, end);
    return mapScene(scene, (values, part) =>
      Object.fromEntries(Object.entries(values).filter(([name]) => Object.hasOwn(set[part], name) === wanted)),
    );
  }

  /** The whole scene at a step, as it was exported. A link holds what differs from it. @param {number} step */
  exported(step) {
    const reached = this.#pick(this.#set(0, step), this.stores.showing.opening.step, step);
    return mapScene(reached, (values, part) => ({ ...this.stores[part].opening, ...values }));
  }

  /** The whole scene at a step, with what was given. @param {number} step */
  home(step) {
    const givenAt = this.given.showing?.step ?? this.stores.showing.opening.step;
    const given = this.#pick(this.given, givenAt, step, false);
    return mapScene(this.exported(step), (values, part) => ({ ...values, ...given[part] }));
  }

  /** What changes on the way to a step. Whatever else the lecturer has moved stays. @param {number} step */
  changesTo(step) {
    const changes = this.#pick(this.home(step), this.step, step);
    changes.showing.step = step;
    return changes;
  }
}
