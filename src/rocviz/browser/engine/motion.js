// Changes that take time: a glide to a scene, and a sweep of one parameter. Any other change stops them.
import { clamp } from "../dom.js";
import { differences } from "./store.js";

/** @typedef {import("./store.js").Values} Values */

const GLIDE_MS = 400;

/** A number between two others, with few digits, since every digit of a parameter is shown.
 * @param {number} start @param {number} end @param {number} weight */
function partWay(start, end, weight) {
  const value = start * (1 - weight) + end * weight;
  const gap = Math.abs(end - start);
  return gap > 0 ? Number(value.toFixed(clamp(1 - Math.floor(Math.log10(gap)), 2, 100))) : end;
}

/** Whether changes should be made at once. */
export const isStill = () => matchMedia("(prefers-reduced-motion: reduce)").matches || document.hidden;

export class Motion {
  /** @param {import("./store.js").Store} store @param {AbortSignal} until */
  constructor(store, until) {
    this.store = store;
    /** @type {{frame: number, ended: () => void} | null} */
    this.running = null;
    /** @type {Values} Where a glide is heading. */
    this.target = {};
    store.subscribe((_, { source }) => source === this || this.#halt(), until);
    until.addEventListener("abort", () => this.#halt());
  }

  /** Set `valuesAt(share)` on each frame, as the share runs from `start` to 1.
   * @param {(share: number) => Values} valuesAt @param {number} duration Of the whole run, in milliseconds. */
  run(valuesAt, duration, start = 0, ended = () => {}) {
    this.#halt();
    const began = performance.now() - start * duration;
    const step = () => {
      const share = Math.min((performance.now() - began) / duration, 1);
      if (share < 1) this.running.frame = requestAnimationFrame(step);
      else this.#halt();
      this.store.set(valuesAt(share), { moving: share < 1, source: this });
    };
    this.running = { frame: requestAnimationFrame(step), ended };
  }

  /** Ease the numbers to their targets. Choices and switches change at once. @param {Values} values */
  glide(values, duration = GLIDE_MS) {
    const { store } = this;
    const target = { ...this.target, ...values };
    this.stop();
    if (duration === 0 || isStill()) return store.set(target);
    const from = { ...store.values };
    const eased = Object.keys(differences(target, from)).filter((name) => store.rules[name].kind.startsWith("number"));
    this.run((share) => {
      if (share === 1) return target;
      const weight = share * share * (3 - 2 * share);
      /** @param {string} name */
      const between = (name) => [from[name]].flat().map((start, i) => partWay(start, [target[name]].flat()[i], weight));
      return { ...target, ...store.fit(Object.fromEntries(eased.map((name) => [name, between(name)]))) };
    }, duration);
    this.target = target;
  }

  /** Stop a sweep where it is, or finish a glide at once. */
  stop() {
    const { running, target } = this;
    this.#halt();
    if (running) this.store.set(target, { source: this });
  }

  #halt() {
    const { running } = this;
    if (!running) return;
    this.running = null;
    this.target = {};
    cancelAnimationFrame(running.frame);
    running.ended();
  }
}
