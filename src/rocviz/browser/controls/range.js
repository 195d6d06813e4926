// The range over which a slider, a key or the play button moves a parameter, and the round values along it.
import { clamp } from "../dom.js";

/**
 * @typedef {object} Range
 * @property {string} parameter
 * @property {number} low A slot.
 * @property {number} high A slot.
 * @property {number} step A slot.
 * @property {boolean} log
 */

/** @param {number} from @param {number} to @param {number} by */
const counting = (from, to, by) => Array.from({ length: (to - from) / by }, (_, i) => from + i * by);

/** The stops within one power of ten, times 100: for a logarithmic slider over many powers, and over few. */
const COARSE = [...counting(100, 160, 10), 160, 180, 200, 220, 250, 280, ...counting(300, 600, 50), 600, 700, 800, 900];
const FINE = [...counting(100, 200, 5), ...counting(200, 400, 10), ...counting(400, 1000, 20)];

/** Drops the noise of floating point, so that links stay short. @param {number} number @param {number} step */
export const tidy = (number, step) => Number(number.toFixed(clamp(6 - Math.floor(Math.log10(step)), 0, 100)));

/** Whether a number was computed and never rounded. @param {number} number */
export const isUnrounded = (number) => !Number.isInteger(number) && Number(number.toPrecision(12)) !== number;

/** The roundest number within `reach` of a value, so that a pointer cannot skip 1 between 0.99 and 1.02.
 * @param {number} value @param {number} reach @param {number} step The finest grid. */
export function roundest(value, reach, step) {
  const grids = [100, 50, 10, 5].map((times) => times * step).filter((grid) => grid > reach);
  const onGrid = (/** @type {number} */ grid) => tidy(Math.round(value / grid) * grid, step);
  return grids.map(onGrid).find((round) => Math.abs(round - value) <= reach) ?? onGrid(step);
}

/** The round values of a logarithmic slider, with its ends if those are short.
 * @param {number} low @param {number} high @param {boolean} whole */
export function logStops(low, high, whole) {
  const powers = counting(Math.floor(Math.log10(low)), Math.ceil(Math.log10(high)) + 1, 1);
  const stops = powers.flatMap((power) => (high / low > 30 ? COARSE : FINE).map((lead) => +`${lead}e${power - 2}`));
  const inside = stops.filter((stop) => stop > low && stop < high && (!whole || Number.isInteger(stop)));
  return [low, ...inside, high].filter((stop) => !isUnrounded(stop));
}

/** The stop that is `count` places above a value, or below it if that is negative. With none there, the value itself.
 * @param {number[]} stops @param {number} value @param {number} count */
export function nextStop(stops, value, count) {
  const ahead = count > 0 ? stops.filter((stop) => stop > value) : stops.filter((stop) => stop < value).reverse();
  return ahead.slice(0, Math.abs(count)).at(-1) ?? value;
}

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
