// A plot as a picture that stands alone: Bokeh's vectors, with the labels and handles added from the page.
import { all, one } from "../dom.js";

const SVG = "http://www.w3.org/2000/svg";
const PNG_WIDTH = 1800;
/** What XML cannot hold, even escaped: most control characters, lone surrogates, U+FFFE and U+FFFF. */
const NOT_XML = /[^\t\n\r\x20-\uD7FF\uE000-\uFFFD\u{10000}-\u{10FFFF}]/gu;

/** @param {string} name @param {Record<string, string | number>} attributes */
function shape(name, attributes, text = "") {
  const element = document.createElementNS(SVG, name);
  for (const key in attributes) element.setAttribute(key, String(attributes[key]));
  element.textContent = text;
  return element;
}

/** The plot as it is now. Fonts are named, not embedded, so that slides and papers can restyle them.
 * @param {import("./plot.js").Plot} plot */
export function plotSvg(plot) {
  const { width, height, left, top } = plot.geometry;
  const family = "Inter, Helvetica, Arial, sans-serif";
  const paper = getComputedStyle(plot.figure.element).backgroundColor;
  const svg = shape("svg", { viewBox: `0 0 ${width} ${height}`, width, height, role: "img" });
  svg.append(shape("title", {}, plot.element.ariaLabel), shape("rect", { width, height, fill: paper }));
  svg.append(...plot.canvas.drawing.svg().childNodes);

  const origin = plot.element.getBoundingClientRect();
  for (const element of all(plot.frame, ".rv-label, .rv-axis-title")) {
    const { visibility, color, fontSize, fontWeight, writingMode } = getComputedStyle(element);
    if (visibility !== "visible") continue;
    const box = element.getBoundingClientRect();
    const x = ((box.left + box.width / 2 - origin.left) * width) / origin.width;
    const y = ((box.top + box.height / 2 - origin.top) * height) / origin.height;
    const transform = `translate(${x} ${y}) rotate(${writingMode.startsWith("vertical") ? -90 : 0})`;
    const font = { fill: color, "font-size": fontSize, "font-weight": fontWeight, "text-anchor": "middle" };
    const lines = element.textContent.split("\n");
    lines.forEach((/** @type {string} */ line, /** @type {number} */ i) => {
      const baseline = parseFloat(fontSize) * (0.35 + 1.25 * (i - (lines.length - 1) / 2));
      svg.append(shape("text", { transform, y: baseline, ...font }, line));
    });
  }
  for (const text of all(svg, "text")) text.setAttribute("font-family", `rocviz-sans, ${family}`);

  for (const { element, x, y, spec } of plot.handles.filter((handle) => !handle.element.hidden)) {
    const knob = getComputedStyle(one(element, ".rv-knob"));
    const [w, h, color] = [parseFloat(knob.width), parseFloat(knob.height), getComputedStyle(element).color];
    const transform = `translate(${left + x} ${top + y})`;
    if (spec.line) svg.append(shape("line", { transform, y2: plot.height, stroke: color, "stroke-width": w / 7 }));
    const box = {
      x: -w / 2,
      y: -h / 2,
      width: w,
      height: h,
      rx: Math.min(parseFloat(knob.borderRadius), h / 2),
    };
    const paint = { fill: knob.backgroundColor, stroke: knob.borderColor, "stroke-width": knob.borderWidth };
    const turn = knob.rotate === "none" ? "" : ` rotate(${parseFloat(knob.rotate)})`;
    svg.append(shape("rect", { transform: transform + turn, ...box, ...paint }));
  }
  return svg;
}

/** @param {import("./plot.js").Plot} plot @param {string} kind "svg" or "png". @returns {Promise<Blob>} */
export async function plotFile(plot, kind) {
  const text = new XMLSerializer().serializeToString(plotSvg(plot)).replace(NOT_XML, "\uFFFD");
  if (kind === "svg") return new Blob([text], { type: "image/svg+xml" });
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(text)}`;
  await image.decode();
  const canvas = new OffscreenCanvas(PNG_WIDTH, Math.round((PNG_WIDTH * image.height) / image.width));
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}
