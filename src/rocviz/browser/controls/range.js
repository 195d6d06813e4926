// The range over which a slider, a key or the play button moves a parameter.
import { clamp } from "../dom.js";

/**
 * @typedef {object} Range
 * @property {string} parameter
 * @property {number} low A slot.
 * @property {number} high A slot.
 * @property {number} step A slot.
 * @property {boolean} log
 */

/** Drops the noise of floating point, so that links stay short. @param {number} number @param {number} step */
export const tidy = (number, step) => Number(number.toFixed(clamp(6 - Math.floor(Math.log10(step)), 0, 100)));

/** The ends of a range, and the maps between values and shares of the way along it.
 * @param {import("../engine/model.js").Model} model @param {Range} range */
export function readRange(model, range) {
  const [low, high, step] = [range.low, range.high, range.step].map((slot) => model.number(slot));
  const { log } = range;
  return {
    low,
    high,
    step,
    /** @param {number} value */
    shareOf: (value) => (log ? Math.log(value / low) / Math.log(high / low) : (value - low) / (high - low)),
    /** @param {number} share */
    valueAt(share) {
      if (share <= 0 || share >= 1) return share <= 0 ? low : high;
      if (log) return Number((low * (high / low) ** share).toPrecision(3));
      return tidy(low + Math.round((share * (high - low)) / step) * step, step);
    },
  };
}
