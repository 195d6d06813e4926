// Presses every phrase of a lesson, at the top, middle and bottom of the text's room in turn, and lists what is amiss.
async () => {
  const frame = () => new Promise(requestAnimationFrame);
  const box = (element) => element.getBoundingClientRect();
  /** Whether a box is on the screen, and nothing but `owner` is on top at its corners. */
  const isClear = ({ left, top, right, bottom }, owner) =>
    [left + 4, right - 4].every((x) =>
      [top + 4, bottom - 4].every((y) => owner.contains(document.elementFromPoint(x, y))),
    );
  const look = (panel) => panel.querySelector("canvas")?.toDataURL() + panel.innerHTML;
  const faults = [];
  let pressed = 0;
  await document.fonts.ready;
  for (const phrase of document.querySelectorAll("[data-scene]")) {
    const figure = rocviz.page.figures.find(({ id }) => id === phrase.dataset.scene.match(/[\w-]+/)[0]);
    if (!figure || phrase.closest("[hidden]")) continue;
    const dock = phrase.closest(".lesson-part").querySelector(".lesson-figure");
    const ceiling = box(dock).width > 0.9 * innerWidth ? box(dock).height : 0;
    const room = innerHeight - ceiling - box(phrase).height - 60;
    scrollBy(0, box(phrase).top - ceiling - 30 - (room * (pressed++ % 3)) / 2);
    await frame();
    const panels = [...figure.element.querySelectorAll(".rv-stage > *")];
    const [before, place] = [figure.near && !figure.plots.some(({ stale }) => stale) && panels.map(look), scrollY];
    const top = box(phrase).top;
    phrase.querySelector("button").click();
    do await frame();
    while (!figure.near || figure.plots.some(({ stale }) => stale));
    // The browser skips a far figure's contents, and takes a frame or two to notice that it is near.
    const isSkipped = () => {
      const { left, top, width, height } = box(figure.element.querySelector(".rv-stage:not([data-aside])"));
      return document.elementFromPoint(left + width / 2, top + height / 2) === figure.element;
    };
    for (let tries = 0; tries < 5 && isSkipped(); tries++) await frame();

    const seen = panels.filter((panel) => getComputedStyle(panel).visibility === "visible" && box(panel).width);
    const changed = panels.filter((panel, i) => before && look(panel) !== before[i]);
    const buttons = [...figure.element.querySelectorAll("[data-action]:not(.rv-download *, .rv-more *, [hidden] *)")];
    const lines = [...phrase.getClientRects()].filter(({ width }) => width > 8);
    const checks = {
      "scrolls the page": scrollY === place || Math.abs(box(phrase).top - top) < 3,
      "is out of view":
        phrase.closest("[hidden]") || lines.every((line) => isClear(line, phrase.closest(".lesson-text"))),
      "has no plot in view": seen.length > 0 && seen.every((panel) => isClear(box(panel), panel.parentElement)),
      "changes only a plot that is set aside": !changed.length || changed.some((panel) => seen.includes(panel)),
      "has a button out of reach": buttons.every((button) => isClear(box(button), button)),
    };
    for (const [fault, passed] of Object.entries(checks)) if (!passed) faults.push(`${phrase.textContent} ${fault}`);
  }
  return { pressed, faults };
};
