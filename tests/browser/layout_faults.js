// Evaluates to a function that lists what is wrong with the layout of the page.
() => {
  const faults = [],
    box = (element) => element.getBoundingClientRect();
  const within = (a, b) => a.left > b.left - 1 && a.right < b.right + 1 && a.top > b.top - 1 && a.bottom < b.bottom + 1;
  const meet = (a, b) => a.left < b.right - 1 && b.left < a.right - 1 && a.top < b.bottom - 1 && b.top < a.bottom - 1;
  const shown = (root, selector) =>
    [...root.querySelectorAll(selector)].filter((e) => e.checkVisibility({ visibilityProperty: true }));
  const words = (element) => {
    const range = document.createRange();
    range.selectNodeContents(element);
    return range.getBoundingClientRect();
  };
  // A lesson's figure that the reader has left keeps its old layout until they near it again.
  const resting = (figure) =>
    "ready" in figure.dataset && !figure.firstElementChild.checkVisibility({ contentVisibilityAuto: true });
  if (/NaN|Infinity|\[object/.test(document.body.innerText)) faults.push("a number is not spelt out");
  if (document.documentElement.scrollWidth > innerWidth) faults.push("the page scrolls sideways");
  for (const plot of document.querySelectorAll(".rv-plot")) {
    if (resting(plot.closest("[data-figure]"))) continue;
    const labels = shown(plot, ".rv-label");
    for (const part of [...labels, ...shown(plot, ".rv-knob")]) {
      if (!within(box(part), box(plot))) faults.push(`“${part.textContent}” leaves the picture`);
    }
    labels.forEach((a, i) =>
      labels.slice(0, i).forEach((b) => {
        if (meet(box(a), box(b))) faults.push(`“${a.textContent}” overlaps “${b.textContent}”`);
      }),
    );
  }
  for (const figure of document.querySelectorAll("[data-figure]")) {
    if (resting(figure)) continue;
    const parts = shown(figure, ".rv-plot, table, .rv-control, .rv-readouts .rv-readout");
    parts.forEach((a, i) => {
      if (!within(box(a), box(figure))) faults.push(`${a.className} leaves the figure`);
      for (const b of parts.slice(0, i))
        if (meet(box(a), box(b))) faults.push(`${a.className} overlaps ${b.className}`);
    });
    for (const number of shown(figure, "[data-readout]")) {
      if (words(number).right > box(number.closest("td, .rv-readout")).right + 8)
        faults.push(`${number.textContent} overflows`);
    }
  }
  return faults;
};
