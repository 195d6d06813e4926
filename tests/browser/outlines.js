// Evaluates to a function that lists, for each plot on the page, what Bokeh draws and how much of it the canvas shows.
async () => {
  /** A path's separate pieces, each as points at equal distances along it. */
  function pieces(path) {
    const { a, b, c, d, e, f } = path.getCTM();
    const probe = path.parentNode.appendChild(path.cloneNode());
    const outlines = (path.getAttribute("d").match(/M[^M]*/g) ?? []).map((piece) => {
      probe.setAttribute("d", piece);
      const length = probe.getTotalLength();
      const commands = piece.match(/[A-Z]/g).length;
      const steps = commands === 2 && piece.includes("L") ? 1 : commands < 10 ? 8 : 16;
      const points = Array.from({ length: length ? steps + 1 : 0 }, (_, i) =>
        probe.getPointAtLength((length * i) / steps),
      );
      return points.map(({ x, y }) => [a * x + c * y + e, b * x + d * y + f]);
    });
    probe.remove();
    return outlines.filter((points) => points.length);
  }

  /** Of the pixels that the vectors fill, the share that has the same colour on the canvas. */
  async function agreement(svg, canvas) {
    const image = new Image();
    image.src = `data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(svg))}`;
    await image.decode();
    const [wanted, shown] = [
      [image, 0.5],
      [canvas, 0],
    ].map(([source, shift]) => {
      const context = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
      context.drawImage(source, shift, shift);
      return context.getImageData(0, 0, canvas.width, canvas.height).data;
    });
    let [filled, alike] = [0, 0];
    for (let i = 0; i < wanted.length; i += 4) {
      if (wanted[i + 3] < 20) continue;
      filled++;
      if (shown[i + 3] > 0 && [0, 1, 2].every((k) => Math.abs(wanted[i + k] - shown[i + k]) < 40)) alike++;
    }
    return canvas.checkVisibility({ opacityProperty: true, visibilityProperty: true }) ? alike / filled : 0;
  }

  const plots = [];
  for (const plot of rocviz.page.figures[0].plots) {
    const svg = document.body.appendChild(plot.canvas.drawing.svg());
    const paint = ["fill", "fill-opacity", "stroke", "stroke-opacity", "stroke-width", "stroke-dasharray"];
    const paths = [...svg.querySelectorAll("path[d]:not(clipPath *)")].map((path) => ({
      paint: Object.fromEntries(paint.map((name) => [name, path.getAttribute(name)]).filter(([, value]) => value)),
      pieces: pieces(path),
    }));
    const { width, height, left, top } = plot.geometry;
    const mark = (element, [x, y], text) => ({ at: [left + x, top + y], text, color: getComputedStyle(element).color });
    const labels = plot.labels.filter(({ spec }) => plot.figure.model.number(spec.when));
    const handles = plot.handles.filter(({ element }) => !element.hidden);
    const ticks = [...svg.querySelectorAll("text")].map((text) => text.textContent);
    for (const text of svg.querySelectorAll("text")) text.remove();
    svg.remove();
    plots.push({
      size: [width, height],
      paths,
      ticks: ticks.filter((text, i) => text !== ticks[i - 1]), // Bokeh writes each twice: filled and outlined
      labels: labels.map(({ element, spec }) => mark(element, plot.pixel(spec), element.textContent)),
      handles: handles.map(({ element, x, y }) => mark(element, [x, y], element.dataset.handle)),
      agreement: await agreement(svg, plot.element.querySelector("canvas")),
    });
  }
  return plots;
};
