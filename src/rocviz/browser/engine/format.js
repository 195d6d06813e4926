// Numbers as text.

/** @param {number} number @param {string} format Like .2f, .0%, .3g or d. */
export function formatNumber(number, format) {
  if (Number.isNaN(number)) return "undefined";
  const size = Math.abs(number);
  const digits = Number(format.slice(1, -1));
  let text;
  if (size === Infinity) text = "∞";
  else if (format === "d" && size < 1e15) text = size.toFixed(0).replace(/\B(?=(\d{3})+$)/g, ",");
  else if (format.endsWith("g")) text = String(Number(size.toPrecision(digits)));
  else if (size >= 1e9) text = size.toExponential(2);
  else text = format.endsWith("%") ? `${(100 * size).toFixed(digits)}%` : size.toFixed(digits);
  return number < 0 && /[1-9∞]/.test(text) ? `−${text}` : text;
}

/** The `value` attribute of a readout: full precision, and empty if undefined. @param {number} number */
export const exact = (number) => (Number.isNaN(number) ? "" : String(number));
