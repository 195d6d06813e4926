// The Bokeh side of a plot. This is the one file that relies on the insides of the vendored BokehJS.

/** @typedef {import("./model.js").Model} Model */
/** @typedef {{columns: import("./model.js").Slots, when: number, ghost?: boolean}} MarkSpec */
/** @typedef {{width: number, height: number, left: number, top: number, right: number, bottom: number}} Geometry */

/** The font size, in pixels, that Python's line widths and marker sizes are meant for. */
const BASE_FONT = 15;
const WHOLE_PIXELS = new Set(["line_dash", "major_tick_out", "major_label_standoff"]);

/** A mark that sits out this many repaints in a row is moved to the canvas of the axes. */
const PATIENCE = 6;

/** Resolves once BokehJS has run, which may be after the text and the controls are live. */
export const bokehLoaded = new Promise((resolve) => {
  if (globalThis.rocvizBokeh) resolve(null);
  else addEventListener("rocviz:bokeh", resolve, { once: true });
}).then(() => adapt(rocvizBokeh));

/**
 * Bokeh's own renderer keeps five copies of each glyph, for selections, and rebuilds them all and a spatial
 * index at each change. This one keeps one copy, whose columns are the program's own arrays.
 * @param {any} bokeh
 */
function adapt(bokeh) {
  class MarkView extends bokeh.DataRendererView {
    async lazy_initialize() {
      const { glyph, data_source: source } = this.model;
      const everything = bokeh.Indices.all_set(source.get_length());
      this.indices = [...everything];
      this.glyph_view = await bokeh.build_view(glyph, { parent: this });
      this.glyph_view.index_data = () => {};
      await this.glyph_view.set_data(source, everything);
      this.glyph_view.set_visuals(source, everything);
      this.glyph_view.after_visuals();
    }
    /** Put the columns into screen coordinates. */
    remap() {
      for (const [name, values] of Object.entries(this.model.data_source.data)) {
        const scale = /^(x|left|right)/.test(name) ? this.xscale : this.yscale;
        this.glyph_view._define_attr(`s${name}`, scale.v_compute(values));
      }
    }
    /** @param {CanvasRenderingContext2D} context */
    paint(context) {
      if (!this.shown) return;
      if (!this.mapped) this.remap();
      this.mapped = true;
      // Dots are never cut, and a curve that runs along the frame keeps its width.
      const { glyph } = this.model;
      if (glyph.type !== "Scatter") {
        const margin = glyph.type === "Line" ? this.glyph_view.line_width.value / 2 : 0;
        context.beginPath();
        context.rect(
          .../** @type {[number, number, number, number]} */ (this.plot_view.frame.bbox.grow_by(margin).args),
        );
        context.clip();
      }
      this.glyph_view.paint(context, this.indices);
    }
    render_to() {}
    r_after_render() {}
    has_finished() {
      return true;
    }
    remove() {
      this.glyph_view.remove();
      super.remove();
    }
  }
  bokeh.GlyphRenderer.prototype.default_view = MarkView;
  // Nothing is styled through Bokeh's CSS variables, and each look at one makes the browser work out styles.
  bokeh.VisualProperties.prototype._get_css_value = () => "";
  // Ranges come from the program, so no glyph is asked for its bounds.
  Object.defineProperty(bokeh.PlotView.prototype, "auto_ranged_renderers", { value: [] });
  Object.defineProperty(bokeh.PlotView.prototype, "base_font_size", { value: BASE_FONT });
  // The stylesheet places the frame, and the axes fit in the borders that it leaves.
  bokeh.AxisView.prototype.get_size = () => ({ width: 0, height: 0 });
  bokeh.AxisView.prototype.has_size_changed = () => false;
  return bokeh;
}

/** A copy of Bokeh's JSON in a theme and at a scale. `property` names the attribute that `node` is part of.
 * @param {any} node @param {boolean} dark @param {number} scale @returns {any} */
function styled(node, dark, scale, property = "") {
  if (typeof node === "string" && property.endsWith("font_size")) return `${parseFloat(node) * scale}px`;
  if (typeof node === "string") return (dark && node[0] === "#" && TABLES.dark[node]) || node;
  if (typeof node === "number" && WHOLE_PIXELS.has(property)) return Math.round(node * scale);
  if (typeof node === "number") return property === "line_width" || property === "size" ? node * scale : node;
  if (node === null || typeof node !== "object") return node;
  if (Array.isArray(node)) return node.map((part) => styled(part, dark, scale, property));
  const copy = { ...node };
  for (const key in copy) copy[key] = styled(copy[key], dark, scale, key === "value" ? property : key);
  return copy;
}

/** One Bokeh plot, for one size, theme and variant. When any of those changes, a new one is built. */
export class Canvas {
  /**
   * @param {object} json
   * @param {MarkSpec[]} marks
   * @param {{model: Model, ghost: Model | null, geometry: Geometry, dark: boolean, fontSize: number}} setting
   */
  static async build(json, marks, { model, ghost, geometry, dark, fontSize }) {
    const bokeh = await bokehLoaded;
    const plot = bokeh.decode(styled(json, dark, fontSize / BASE_FONT));
    const { width, height, left, top, right, bottom } = geometry;
    const borders = {
      min_border_left: left,
      min_border_top: top,
      min_border_right: right,
      min_border_bottom: bottom,
    };
    const present = marks
      .map((mark, i) => ({ ...mark, renderer: plot.renderers[i], source: mark.ghost ? ghost : model }))
      .filter((mark) => mark.source);
    for (const { columns, renderer, source } of present) {
      const data = Object.entries(columns).map(([name, slot]) => [name, source.cell(slot).data]);
      renderer.data_source.data = Object.fromEntries(data);
    }
    for (const { formatter, tags } of [...plot.left, ...plot.below]) {
      const format = formatter.doFormat.bind(formatter);
      formatter.doFormat = (/** @type {number[]} */ ticks) =>
        format(tags.includes("mirrored") ? ticks.map(Math.abs) : ticks);
    }
    plot.setv({ width, height, ...borders, renderers: present.map((mark) => mark.renderer) });
    const view = await bokeh.build_view(plot);
    return new Canvas(view, present);
  }

  /** @param {any} view @param {(MarkSpec & {renderer: any, source: Model})[]} marks */
  constructor(view, marks) {
    this.view = view;
    /** How many marks, from the bottom up, are on the canvas of the axes and so cost nothing to a move. */
    this.resting = 0;
    /** @type {number[]} The lowest mark that changed, in each of the latest repaints. */
    this.lowest = [];
    this.marks = marks.map(({ columns, when, renderer, source }) => {
      return {
        slots: Object.values(columns),
        when,
        source,
        view: view.renderer_views.get(renderer),
        drawn: -1,
      };
    });
  }

  /** Draw for the first time. @param {HTMLElement} element @param {number[]} ends */
  show(element, ends) {
    this.#setEnds(ends);
    this.#refresh();
    this.view.build(element);
  }

  /** Repaint what has changed, now. Bokeh's own scheduling would wait a frame. @param {number[]} ends */
  update(ends) {
    const lowest = this.#refresh();
    const rescaled = this.#setEnds(ends);
    if (lowest === Infinity && !rescaled) return;
    this.lowest = [lowest, ...this.lowest].slice(0, PATIENCE);
    const resting = this.lowest.length < PATIENCE ? 0 : Math.min(...this.lowest, this.marks.length);
    if (rescaled || resting !== this.resting) {
      this.resting = resting;
      this.marks.forEach(({ view }, i) => {
        view.model.setv({ level: i < resting ? "annotation" : "overlay" }, { silent: true });
        view.mapped = false;
      });
      this.view.invalidate_painters();
      this.view.paint();
    } else {
      const { overlays } = this.view.canvas_view;
      this.view._paint_overlays(overlays.prepare());
      overlays.finish();
    }
  }

  /** @param {number[]} ends @returns {boolean} Whether they changed. */
  #setEnds([left, right, bottom, top]) {
    const { x_range: x, y_range: y } = this.view.model;
    if (x.start === left && x.end === right && y.start === bottom && y.end === top) return false;
    x.setv({ start: left, end: right }, { silent: true });
    y.setv({ start: bottom, end: top }, { silent: true });
    return true;
  }

  /** Bring the columns of the marks that show up to date. @returns {number} The lowest mark that changed. */
  #refresh() {
    let lowest = Infinity;
    this.marks.forEach((mark, i) => {
      mark.view.shown = mark.source.number(mark.when) !== 0;
      let version = 0;
      if (mark.view.shown) for (const slot of mark.slots) version = Math.max(version, mark.source.cell(slot).changed);
      if (version === mark.drawn) return;
      mark.drawn = version;
      mark.view.mapped = false;
      lowest = Math.min(lowest, i);
    });
    return lowest;
  }

  /** @returns {SVGSVGElement} The axes and the marks as vectors. */
  svg() {
    return this.view.export("svg", false).ctx.get_svg();
  }

  remove() {
    this.view.remove();
  }
}
