// The range over which a slider, a key or the play button moves a parameter.

/**
 * @typedef {object} Travel
 * @property {string} parameter
 * @property {number} low A slot.
 * @property {number} high A slot.
 * @property {number} step
 * @property {boolean} log
 */

/** Drops the noise of floating point, so that links stay short. @param {number} number */
export const tidy = (number) => Number(number.toPrecision(12));

/** The ends of a travel, and the maps between values and shares of the way along it.
 * @param {import("./model.js").Model} model @param {Travel} travel */
export function span(model, travel) {
  const [low, high] = [model.number(travel.low), model.number(travel.high)];
  const { log, step } = travel;
  return {
    low,
    high,
    /** @param {number} value */
    shareOf: (value) => (log ? Math.log(value / low) / Math.log(high / low) : (value - low) / (high - low)),
    /** @param {number} share */
    valueAt(share) {
      if (share <= 0 || share >= 1) return share <= 0 ? low : high;
      if (log) return Number((low * (high / low) ** share).toPrecision(3));
      return tidy(low + Math.round((share * (high - low)) / step) * step);
    },
  };
}
