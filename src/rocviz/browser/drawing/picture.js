// A figure, or a part of it, as a picture that stands alone: Bokeh's vectors, with the text and handles of the page.
import { all, one, shape } from "../dom.js";
import { outlineText } from "./outlines.js";

/** @typedef {(box: DOMRect) => {x: number, y: number, width: number, height: number}} Locate From screen to picture. */

const FONT = "rocviz-sans, Inter, Helvetica, Arial, sans-serif";
/** How far the font's baseline lies below the middle of a line, in em. */
const BASELINE = 0.36;
const LOOKS = /** @type {const} */ (["color", "fontSize", "fontWeight"]);
const PNG_WIDTH = 1800;
/** What XML cannot hold, even escaped: most control characters, lone surrogates, U+FFFE and U+FFFF. */
const NOT_XML = /[^\t\n\r\x20-\uD7FF\uE000-\uFFFD\u{10000}-\u{10FFFF}]/gu;

/** @param {Element} element */
const shows = (element) => element.getClientRects().length > 0 && getComputedStyle(element).visibility === "visible";

/** @param {Element} element @returns {Element} */
const blockOf = (element) =>
  getComputedStyle(element).display === "inline" ? blockOf(element.parentElement) : element;

/** The text under `root` as the browser set it, in runs that share a line and a style. @param {Element} root */
function textRuns(root) {
  /** @type {{text: string, box: DOMRect, block: Element, style: CSSStyleDeclaration}[]} */
  const runs = [];
  const [walker, range] = [document.createTreeWalker(root, NodeFilter.SHOW_TEXT), new Range()];
  for (let node; (node = walker.nextNode());) {
    const parent = node.parentElement;
    if (!shows(parent) || parent.closest(".rv-unseen, svg")) continue;
    const [block, style] = [blockOf(parent), getComputedStyle(parent)];
    const across = style.writingMode.startsWith("vertical") ? "x" : "y";
    for (const { 0: letter, index } of node.nodeValue.matchAll(/./gu)) {
      range.setStart(node, index);
      range.setEnd(node, index + letter.length);
      const box = [...range.getClientRects()].find(({ width, height }) => width * height > 0);
      const run = runs.at(-1);
      const alike = run?.block === block && LOOKS.every((name) => run.style[name] === style[name]);
      if (!box) {
        if (alike && letter.trim()) run.text += letter; // an accent or a joiner takes no room of its own
      } else if (alike && Math.abs(run.box[across] - box[across]) < parseFloat(style.fontSize) / 2) {
        const [x, y] = [Math.min(run.box.x, box.x), Math.min(run.box.y, box.y)];
        const [right, bottom] = [Math.max(run.box.right, box.right), Math.max(run.box.bottom, box.bottom)];
        Object.assign(run, { text: run.text + letter, box: new DOMRect(x, y, right - x, bottom - y) });
      } else runs.push({ text: letter, box, block, style });
    }
  }
  return runs;
}

/** A label's halo is a shape of its own under it, since not every program knows `paint-order`.
 * @param {Element} root @param {Locate} locate @param {string} paper */
function texts(root, locate, paper) {
  const [halos, letters] = [shape("g", { "aria-hidden": "true" }), shape("g", {})];
  for (const { text, box, block, style } of textRuns(root)) {
    const [{ x, y, width, height }, size] = [locate(box), parseFloat(style.fontSize)];
    const turn = style.writingMode.startsWith("vertical") ? " rotate(-90)" : "";
    const place = {
      transform: `translate(${x + width / 2} ${y + height / 2})${turn}`,
      y: BASELINE * size,
      "font-size": size,
      "font-weight": style.fontWeight,
      "text-anchor": "middle",
    };
    const halo = { stroke: paper, "stroke-width": size / 4, "stroke-opacity": 0.75, "stroke-linejoin": "round" };
    if (block.closest(".rv-label")) halos.append(shape("text", { ...place, fill: "none", ...halo }, text));
    letters.append(shape("text", { ...place, fill: style.color }, text));
  }
  return [halos, letters];
}

/** The cells of tables, each with its coloured edge. @param {Element} root @param {Locate} locate */
function cells(root, locate) {
  return all(root, ".rv-cell")
    .filter(shows)
    .flatMap((cell) => {
      const [box, style] = [locate(cell.getBoundingClientRect()), getComputedStyle(cell)];
      const edge = { ...box, width: parseFloat(style.borderLeftWidth), fill: style.borderLeftColor };
      return [shape("rect", { ...box, fill: style.backgroundColor }), shape("rect", edge)];
    });
}

/** @param {import("./plot.js").Plot} plot */
function marks(plot) {
  const svg = plot.canvas.drawing.svg();
  for (const unseen of all(svg, "text[fill=none]")) unseen.remove(); // Bokeh also strokes its text, with no ink
  return svg.childNodes;
}

/** @param {import("./plot.js").Plot} plot */
function* handles(plot) {
  const { left, top } = plot.geometry;
  for (const { element, x, y, spec } of plot.handles.filter((handle) => shows(handle.element))) {
    const knob = getComputedStyle(one(element, ".rv-knob"));
    const [width, height, transform] = [
      parseFloat(knob.width),
      parseFloat(knob.height),
      `translate(${left + x} ${top + y})`,
    ];
    const stem = { stroke: getComputedStyle(element).color, "stroke-width": plot.fontSize / 7 };
    if (spec.line) yield shape("line", { transform, y2: plot.height, ...stem });
    if (knob.visibility !== "visible") continue;
    const box = {
      x: -width / 2,
      y: -height / 2,
      width,
      height,
      rx: Math.min(parseFloat(knob.borderRadius), width / 2, height / 2),
    };
    const paint = {
      fill: knob.backgroundColor,
      stroke: knob.borderTopColor,
      "stroke-width": parseFloat(knob.borderTopWidth),
    };
    const turn = knob.rotate === "none" ? "" : ` rotate(${parseFloat(knob.rotate)})`;
    yield shape("rect", { transform: transform + turn, ...box, ...paint });
  }
}

/** What shows now in `root`, which is a figure's element or a plot's. Its text needs the page's fonts.
 * @param {import("../page/figure.js").Figure} figure @param {HTMLElement} root */
export function pictureSvg(figure, root) {
  const [width, height, origin] = [root.offsetWidth, root.offsetHeight, root.getBoundingClientRect()];
  const scale = width / origin.width; // a host may have scaled the figure
  /** @type {Locate} */
  const locate = (box) => ({
    x: (box.x - origin.x) * scale,
    y: (box.y - origin.y) * scale,
    width: box.width * scale,
    height: box.height * scale,
  });
  const paper = getComputedStyle(figure.element).backgroundColor;
  const plots = figure.plots.filter(({ element }) => root.contains(element) && shows(element));
  /** @param {(plot: import("./plot.js").Plot) => Iterable<Node>} parts */
  const layer = (parts) =>
    plots.map((plot) => {
      const { x, y } = locate(plot.element.getBoundingClientRect());
      return shape("g", { transform: `translate(${x} ${y})` }, ...parts(plot));
    });
  const svg = shape(
    "svg",
    { viewBox: `0 0 ${width} ${height}`, width, height, role: "img" },
    shape("title", {}, root.ariaLabel ?? figure.words.title),
    shape("rect", { width, height, fill: paper }),
    ...cells(root, locate),
    ...layer(marks),
    ...texts(root, locate, paper),
    ...layer(handles),
  );
  for (const text of all(svg, "text")) {
    text.setAttribute("font-family", FONT);
    text.style.whiteSpace = "pre";
  }
  return svg;
}

/** A picture as a file that needs no font. The picture is used up.
 * @param {SVGElement} svg @param {string} kind "svg" or "png". @param {number} [scale] A PNG's pixels to each of the SVG's.
 * @returns {Promise<Blob>} */
export async function pictureFile(svg, kind, scale = PNG_WIDTH / Number(svg.getAttribute("width"))) {
  for (const path of all(svg, "path[d]")) {
    path.setAttribute("d", path.getAttribute("d").replace(/(\.\d{3})\d+/g, "$1"));
  }
  outlineText(all(svg, "text"));
  const text = new XMLSerializer().serializeToString(svg).replace(NOT_XML, "\uFFFD");
  if (kind === "svg") return new Blob([text], { type: "image/svg+xml" });
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(text)}`;
  await image.decode();
  const canvas = new OffscreenCanvas(Math.round(scale * image.width), Math.round(scale * image.height));
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}
