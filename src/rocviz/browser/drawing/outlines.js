// Turns a picture's text into outlines, since programs other than browsers ignore a font that an SVG embeds.
// A page cannot read a font's curves, so each word is drawn large and its edge is traced. That also keeps kerning,
// joined scripts, and the letters that the browser takes from another font.
import { shape } from "../dom.js";

/** @typedef {[x: number, y: number]} Point */

/** The size at which words are traced, and how far an outline may stray from the edge, in pixels. */
const EM = 100;
const TOLERANCE = 0.15;
const HALF_INK = 127.5;
/** A path's units in a pixel. */
const UNITS = 10;

/** The closed lines along which an image is half opaque, by marching squares. @param {ImageData} image */
function contours({ data, width, height }) {
  /** @param {number} pixel */
  const ink = (pixel) => data[4 * pixel + 3];
  /** @type {Map<number, {point: Point, next: number}>} Crossings, keyed by the two pixels that each lies between. */
  const crossings = new Map();
  /** @param {number} a @param {number} b */
  const key = (a, b) => 2 * Math.min(a, b) + Number(Math.abs(a - b) > 1);
  for (let p = 0; p < width * (height - 1) - 1; p++) {
    const inside = ink(p) > HALF_INK;
    if (
      inside === ink(p + 1) > HALF_INK &&
      inside === ink(p + width) > HALF_INK &&
      inside === ink(p + width + 1) > HALF_INK
    )
      continue;
    const corners = [p, p + 1, p + width + 1, p + width];
    const sides = corners.map((a, i) => [a, corners[(i + 1) % 4]]);
    const crossed = sides.filter(([a, b]) => ink(a) > HALF_INK !== ink(b) > HALF_INK);
    // Round the square, the line runs from each side that enters the ink to the next side that leaves it.
    crossed.forEach(([a, b], i) => {
      if (ink(a) > HALF_INK) return;
      const [c, d] = crossed[(i + 1) % crossed.length];
      const share = (HALF_INK - ink(a)) / (ink(b) - ink(a));
      const [dx, dy] = Math.abs(b - a) > 1 ? [0, Math.sign(b - a)] : [b - a, 0];
      const point = /** @type {Point} */ ([(a % width) + share * dx, Math.floor(a / width) + share * dy]);
      crossings.set(key(a, b), { point, next: key(c, d) });
    });
  }
  const loops = [];
  for (const [start, { point }] of crossings) {
    const loop = [];
    for (let at = start, crossing; (crossing = crossings.get(at)); at = crossing.next) {
      crossings.delete(at);
      loop.push(crossing.point);
    }
    loops.push([...loop, point]);
  }
  return loops;
}

/** The points that matter, without the last, by Douglas and Peucker's method. @param {Point[]} points @returns {Point[]} */
function simplified(points) {
  const [[x0, y0], [x1, y1]] = [points[0], points.at(-1)];
  const chord = Math.hypot(x1 - x0, y1 - y0);
  const gaps = points.map(([x, y]) =>
    chord ? Math.abs((x - x0) * (y1 - y0) - (y - y0) * (x1 - x0)) / chord : Math.hypot(x - x0, y - y0),
  );
  const worst = gaps.reduce((best, gap, i) => (gap > gaps[best] ? i : best), 0);
  if (gaps[worst] < TOLERANCE) return [points[0]];
  return [...simplified(points.slice(0, worst + 1)), ...simplified(points.slice(worst))];
}

/** A text's outline, from the start of its baseline, and its width. @param {string} text @param {string} font */
function trace(text, font) {
  const context = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  context.font = font;
  const metrics = context.measureText(text);
  const [left, top] = [metrics.actualBoundingBoxLeft, metrics.actualBoundingBoxAscent].map(
    (side) => Math.ceil(side) + 3,
  );
  const [width, height] = [left + metrics.actualBoundingBoxRight + 4, top + metrics.actualBoundingBoxDescent + 4];
  Object.assign(context.canvas, { width, height });
  context.font = font;
  context.fillText(text, left, top);
  const loops = contours(context.getImageData(0, 0, width, height)).map((loop) => {
    const points = simplified(loop).map(([x, y]) => [x + 0.5 - left, y + 0.5 - top].map((z) => Math.round(UNITS * z)));
    const steps = points.map((point, i) => point.map((z, axis) => z - (points[i - 1]?.[axis] ?? 0)).join(" "));
    return steps.length > 2 ? `M${steps[0]}l${steps.slice(1).join(" ")}z` : "";
  });
  return { d: loops.join(""), width: UNITS * metrics.width };
}

/** @type {Map<string, {d: string, width: number}>} The last picture's outlines: the frames of a film share most. */
let latest = new Map();

/** Put a path under each text, and make the text clear, so that it can still be searched for and read aloud.
 * @param {SVGTextElement[]} texts */
export function outlineText(texts) {
  const known = latest;
  latest = new Map();
  for (const text of texts) {
    /** @param {string} name @returns {string} */
    const read = (name) => text.getAttribute(name) ?? "";
    const font = `${read("font-weight")} ${EM}px ${read("font-family")}`;
    const key = `${font} ${text.textContent}`;
    if (!latest.has(key)) latest.set(key, known.get(key) ?? trace(text.textContent, font));
    const { d, width } = latest.get(key);
    const scale = parseFloat(read("font-size")) / EM / UNITS;
    const x = Number(read("x")) - (read("text-anchor") === "middle" ? (scale * width) / 2 : 0);
    const transform = `${read("transform")} translate(${x} ${Number(read("y"))}) scale(${scale})`;
    const path = shape("path", { d, transform: transform.trim() });
    for (const name of ["fill", "stroke", "stroke-opacity", "stroke-linejoin"].filter(read))
      path.setAttribute(name, read(name));
    text.before(path);
    if (read("fill") === "none") {
      path.setAttribute("stroke-width", String(Number(read("stroke-width")) / scale));
      text.remove();
    } else text.setAttribute("opacity", "0");
  }
}
