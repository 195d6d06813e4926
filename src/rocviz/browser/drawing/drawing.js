// Bokeh's views of a plot's grids, axes and glyphs. This is the one file that relies on the insides of BokehJS.
//
// The stylesheet lays a plot out and the program holds its data, so these views stand in a bare frame. Bokeh's own
// plot would add a dozen panels, five copies of each glyph and a spatial index, and take several times as long.

/** @typedef {import("../engine/model.js").Model} Model */
/** @typedef {{columns: import("../engine/model.js").Slots, when: number, ghost?: boolean}} MarkSpec */
/** @typedef {{grids: object[], axes: Record<string, object>, glyphs: object[], decimal: string}} Description */
/** @typedef {{width: number, height: number, left: number, top: number, right: number, bottom: number}} Geometry */

/** The font size, in pixels, that Python's line widths and marker sizes are meant for. */
const BASE_FONT = 15;
const WHOLE_PIXELS = new Set(["line_dash", "major_tick_out", "major_label_standoff"]);

/** Resolves once BokehJS has run, which may be after the text and the controls are live. */
export const bokehLoaded = new Promise((resolve) => {
  if (globalThis.rocvizBokeh) resolve(null);
  else addEventListener("rocviz:bokeh", resolve, { once: true });
});

/** A copy of a description in a theme and at a scale. `property` names the attribute that `node` is part of.
 * @param {any} node @param {boolean} dark @param {number} scale @returns {any} */
function styled(node, dark, scale, property = "") {
  if (typeof node === "string" && property.endsWith("font_size")) return `${parseFloat(node) * scale}px`;
  if (typeof node === "string") return dark && property.endsWith("_color") ? TABLES.dark[node] : node;
  if (typeof node === "number" && WHOLE_PIXELS.has(property)) return Math.round(node * scale);
  if (typeof node === "number") return property === "line_width" || property === "size" ? node * scale : node;
  if (node === null || typeof node !== "object") return node;
  if (Array.isArray(node)) return node.map((part) => styled(part, dark, scale, property));
  const copy = { ...node };
  for (const key in copy) copy[key] = styled(copy[key], dark, scale, key);
  return copy;
}

/** @type {Map<unknown, any>} The subclass of each of Bokeh's view classes. */
const subclasses = new Map();

/** Nothing is hit-tested, so a glyph needs no spatial index. @param {any} GlyphView */
const unindexed = (GlyphView) =>
  class extends GlyphView {
    index_data() {}
  };

/** A grid or an axis is only painted, and has no element on the page to position. @param {any} GuideView */
const unpositioned = (GuideView) =>
  class extends GuideView {
    update_position() {}
  };

/** An axis lies on the frame's edge, and the stylesheet has left room for its labels. @param {any} AxisView */
const onFrame = (AxisView) =>
  class extends unpositioned(AxisView) {
    get bbox() {
      const { left, bottom } = this.parent.bbox;
      return new rocvizBokeh.BBox({ x: left, y: bottom, width: 0, height: 0 });
    }
    get extents() {
      return { tick: this.model.major_tick_out };
    }
    /** Bokeh would make views of the named ticks in `lazy_initialize`. @param {number[]} ticks */
    compute_labels(ticks) {
      const labels = super.compute_labels(ticks);
      ticks.forEach((tick, i) => {
        const label = labels.items[i];
        label.text = this.tickNames.get(tick)?.text ?? label.text.replace(".", this.parent.decimal);
      });
      return labels;
    }
  };

/** All that Bokeh's views ask of their plot, of its canvas and, for a glyph, of its renderer. */
class Frame {
  root = this;
  parent = this;
  plot_view = this;
  frame = this;
  model = {};
  base_font_size = BASE_FONT;
  /** @type {any[]} */
  axis_views = [];

  /** @param {Geometry} geometry @param {string} decimal The decimal mark. */
  constructor({ width, height, left, top, right, bottom }, decimal) {
    this.decimal = decimal;
    const { BBox, LinearScale, create } = rocvizBokeh;
    /** @param {number[]} ends */
    const range = ([start, end]) => create({ model: "Range1d", start, end });
    /** @param {number[]} pixels */
    const scale = (...pixels) => new LinearScale({ source_range: range([0, 1]), target_range: range(pixels) });
    this.canvas_view = { bbox: new BBox({ x: 0, y: 0, width, height }) };
    this.bbox = new BBox({ left, top, right: width - right, bottom: height - bottom });
    this.x = scale(left, width - right);
    this.y = scale(height - bottom, top);
    this.x_scales = new Map([["default", this.x]]);
    this.y_scales = new Map([["default", this.y]]);
    this.coordinates = { x_source: this.x.source_range, y_source: this.y.source_range };
  }

  /** A view that listens to nothing, so that nothing has to be undone. `lazy_initialize` is left out: it prepares
   * only menus, WebGL, arrowheads and named ticks, and printing cannot wait for a promise.
   * @param {object} description @param {(View: any) => any} extend */
  view(description, extend) {
    const model = rocvizBokeh.create(description);
    if (!subclasses.has(model.default_view)) subclasses.set(model.default_view, extend(model.default_view));
    const view = new (subclasses.get(model.default_view))({ model, parent: this });
    view.initialize();
    return view;
  }

  /** @param {[side: string, description: any]} axis */
  axis([side, description]) {
    const view = this.view(description, onFrame);
    view.panel = new rocvizBokeh.SidePanel(side); // the setter by which a plot tells an axis its side
    view.tickNames = new Map(description.major_label_overrides);
    return view;
  }
}

/** One glyph, whose columns are the program's own arrays. */
class Mark {
  /** @param {Frame} frame @param {any} glyph @param {MarkSpec} spec @param {Model} model @param {Set<MarkSpec>} hidden */
  static build(frame, glyph, spec, model, hidden) {
    const view = frame.view(glyph, unindexed);
    /** @param {string} name */
    const column = (name) => model.cell(spec.columns[name]).data;
    const { length } = column(Object.keys(spec.columns)[0]);
    const source = { get_length: () => length, get_column: () => new Float64Array(length) };
    const everything = rocvizBokeh.Indices.all_set(length);
    view.set_data(source, everything); // it sets the data before it first waits
    view.set_visuals(source, everything);
    view.after_visuals();
    return new Mark(frame, view, spec, model, [...everything], () => hidden.has(spec));
  }

  /** @param {Frame} frame @param {any} view @param {MarkSpec} spec @param {Model} model @param {number[]} indices
   * @param {() => boolean} isHidden */
  constructor(frame, view, { columns, when }, model, indices, isHidden) {
    this.isHidden = isHidden;
    this.frame = frame;
    this.view = view;
    this.when = when;
    this.model = model;
    this.indices = indices;
    /** @type {Record<string, Float64Array>} Screen coordinates, under Bokeh's names for them. */
    this.screen = {};
    this.columns = Object.entries(columns).map(([name, slot]) => {
      const pixels = (this.screen[`s${name}`] = new Float64Array(indices.length));
      return { slot, pixels, scale: /^(x|left|right)/.test(name) ? frame.x : frame.y };
    });
    /** When its columns last changed, or 0 while it is hidden. */
    this.version = -1;
    this.mapped = false;
  }

  /** Catch up with the model. @returns {boolean} Whether the mark looks different now. */
  refresh() {
    const { model } = this;
    let version = 0;
    if (!this.isHidden() && model.number(this.when) !== 0) {
      for (const { slot } of this.columns) version = Math.max(version, model.cell(slot).changed);
    }
    if (version === this.version) return false;
    this.version = version;
    this.mapped = false;
    return true;
  }

  #map() {
    for (const { slot, pixels, scale } of this.columns) {
      const { data } = this.model.cell(slot);
      const toPixel = scale.s_compute;
      for (let i = 0; i < data.length; i++) pixels[i] = toPixel(data[i]);
    }
    this.mapped = true;
  }

  /** @param {CanvasRenderingContext2D} context @param {(margin: number) => void} clip */
  paint(context, clip) {
    const { view } = this;
    if (this.version === 0) return;
    if (!this.mapped) this.#map();
    context.save();
    // Dots are never cut, and a curve that runs along the frame keeps its width.
    if (view.model.type !== "Scatter") clip(view.model.type === "Line" ? view.line_width.value / 2 : 0);
    view.paint(context, this.indices, this.screen);
    context.restore();
  }
}

/** One plot, for one size, theme and variant. When any of those changes, a new one is built. */
export class Drawing {
  /**
   * @param {Description} description
   * @param {MarkSpec[]} specs
   * @param {{model: Model, ghost: Model | null, hidden: Set<MarkSpec>, geometry: Geometry, dark: boolean, fontSize: number}} setting
   */
  static build(description, specs, { model, ghost, hidden, geometry, dark, fontSize }) {
    /** @type {Description} */
    const { grids, axes, glyphs } = styled(description, dark, fontSize / BASE_FONT);
    const frame = new Frame(geometry, description.decimal);
    const guides = [
      ...grids.map((grid) => frame.view(grid, unpositioned)),
      ...Object.entries(axes).map((axis) => frame.axis(axis)),
    ];
    const marks = specs.flatMap((spec, i) => {
      const source = spec.ghost ? ghost : model;
      return source ? [Mark.build(frame, glyphs[i], spec, source, hidden)] : [];
    });
    return new Drawing(geometry, frame, guides, marks);
  }

  /** @param {Geometry} geometry @param {Frame} frame @param {any[]} guides @param {Mark[]} marks */
  constructor(geometry, frame, guides, marks) {
    this.geometry = geometry;
    this.frame = frame;
    this.guides = guides;
    this.marks = marks;
    /** @type {number[]} */
    this.ends = [];
  }

  /** @param {number[]} ends Left, right, bottom, top. @returns {boolean} Whether they changed. */
  rescale(ends) {
    if (ends.every((end, i) => Object.is(end, this.ends[i]))) return false;
    const [left, right, bottom, top] = (this.ends = ends);
    this.frame.x.source_range.setv({ start: left, end: right }, { silent: true });
    this.frame.y.source_range.setv({ start: bottom, end: top }, { silent: true });
    for (const mark of this.marks) mark.mapped = false;
    return true;
  }

  /** @param {CanvasRenderingContext2D} context */
  paintGuides(context) {
    for (const guide of this.guides) {
      context.save();
      guide.paint(context);
      context.restore();
    }
  }

  /** @param {CanvasRenderingContext2D} context @param {Mark[]} marks
   * @param {(edge: number) => number} snap Moves an edge to where it is cheapest to cut. */
  paintMarks(context, marks, snap = (edge) => edge) {
    const { left, top, right, bottom } = this.frame.bbox;
    /** @param {number} margin */
    const clip = (margin) => {
      const [x, y] = [snap(left - margin), snap(top - margin)];
      context.beginPath();
      context.rect(x, y, snap(right + margin) - x, snap(bottom + margin) - y);
      context.clip();
    };
    for (const mark of marks) mark.paint(context, clip);
  }

  /** @returns {SVGSVGElement} The axes and the marks as vectors. */
  svg() {
    const context = new rocvizBokeh.SVGRenderingContext2D(this.geometry);
    this.paintGuides(context);
    this.paintMarks(context, this.marks);
    return context.get_svg();
  }
}
