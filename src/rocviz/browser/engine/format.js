// Numbers as text. `format_number` in plotting/markup.py gives the same text, and states the rules.

/** `digits`, cut or padded to `count` of them and rounded half up. A carry makes it one longer.
 * @param {string} digits @param {number} count */
function rounded(digits, count) {
  const kept = count > 0 ? digits.padEnd(count, "0").slice(0, count) : "0";
  return String(BigInt(kept) + (digits[count] >= "5" ? 1n : 0n));
}

/** @param {string} digits @param {number} places How many of them follow the decimal point. */
function withPoint(digits, places) {
  if (places <= 0) return digits + "0".repeat(-places);
  const padded = digits.padStart(places + 1, "0");
  return `${padded.slice(0, -places)}.${padded.slice(-places)}`;
}

/** @param {string} digits @param {number} exponent */
const scientific = (digits, exponent) =>
  `${withPoint(digits, digits.length - 1)}e${exponent < 0 ? "" : "+"}${exponent}`;

/** @param {string} digits @param {number} exponent @param {number} count @returns {[string, number]} */
function significant(digits, exponent, count) {
  const kept = rounded(digits, count);
  return [kept.slice(0, count), kept.length > count ? exponent + 1 : exponent];
}

/** @param {string} digits */
const withCommas = (digits) => digits.replace(/\B(?=(\d{3})+$)/g, ",");

/** @param {number} size Finite, and not negative. @param {string} format */
function formatSize(size, format) {
  const [kind, precision] = [format.at(-1), Number(format.slice(1, -1))];
  const [mantissa, power] = size.toExponential().split("e");
  const [digits, exponent] = [mantissa.replace(".", ""), Number(power) + (kind === "%" ? 2 : 0)];
  if (kind === "e") {
    const count = Math.max(precision, 1);
    const [kept, place] = size ? significant(digits, exponent, count) : ["0".repeat(count), 0];
    return place < -3 || place >= 5 ? scientific(kept, place) : withPoint(kept, kept.length - 1 - place);
  }
  if (kind === "g") {
    const [short, place] = shortened(size, Math.max(precision, 1));
    return place < -6 || place >= 16 ? scientific(short, place) : withPoint(short, short.length - 1 - place);
  }
  const unit = kind === "%" ? "%" : "";
  if (exponent >= (kind === "d" && !precision ? 15 : 9)) return scientific(...significant(digits, exponent, 3)) + unit;
  const text = withPoint(rounded(digits, exponent + 1 + precision), precision);
  return kind === "d" ? text.replace(/\.0+$/, "").replace(/^\d+/, withCommas) : text + unit;
}

/** @param {number} size @param {number} count @returns {[string, number]} Its digits, less any zeros at their end. */
function shortened(size, count) {
  const [mantissa, power] = size.toExponential().split("e");
  const [digits, exponent] = significant(mantissa.replace(".", ""), Number(power), count);
  return [digits.replace(/(?<=.)0+$/, ""), exponent];
}

/** @param {number} size @param {string} format */
function formatInFull(size, format) {
  const [kind, precision] = [format.at(-1), Number(format.slice(1, -1))];
  const exact = shortened(size, 12);
  const [{ length }, exponent] = exact[0].length > 10 ? shortened(size, 6) : exact;
  const significantly = kind === "g" || kind === "e";
  if (significantly || (exponent < -6 && kind !== "%")) {
    return formatSize(size, `.${Math.max(significantly ? precision : 0, length)}g`);
  }
  const places = length - 1 - exponent - (kind === "%" ? 2 : 0);
  return formatSize(size, `.${Math.min(Math.max(precision, places), 19)}${kind}`);
}

/** With English marks. @param {number} number Not NaN. @param {string} format Like .2f, .0%, .3g or d, perhaps with a + after it. */
export function formatNumber(number, format) {
  const [size, inFull] = [Math.abs(number), format.endsWith("+")];
  const text = size === Infinity ? "∞" : inFull ? formatInFull(size, format.slice(0, -1)) : formatSize(size, format);
  return number < 0 && /[1-9∞]/.test(text) ? `−${text}` : text;
}

/** The `value` attribute of a readout: full precision, and empty if undefined. @param {number} number */
export const exact = (number) => (Number.isNaN(number) ? "" : String(number));
