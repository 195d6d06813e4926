// Hides the parts that are named in `hide`, shows the caption of the present step, and binds the controls of both.
import { all, assign, one } from "../dom.js";

/** @param {import("../page/figure.js").Figure} figure @returns {() => void} Brings them up to date. */
export function bindShowing(figure) {
  const { element, showing } = figure;
  const parts = all(element, "[data-names]");
  const captions = all(element, "[data-step]");
  const boxes = all(element, "[data-shows]");
  const buttons = all(element, "[data-turn]");
  for (const box of boxes) {
    box.addEventListener("change", () => {
      const { hide } = showing.values;
      /** @param {string} name */
      const hidden = (name) => (name === box.dataset.shows ? !box.checked : hide.includes(name));
      showing.set({ hide: showing.rules.hide.options.filter(hidden) });
      figure.withhold(figure.withheld.filter((name) => name !== box.dataset.shows));
    });
  }
  for (const button of buttons) button.addEventListener("click", () => figure.turn(Number(button.dataset.turn)));

  return () => {
    const [hide, { step }] = [figure.hidden, showing.values];
    /** A stand-in's name is like `!a|b`. @param {string} name @returns {boolean} */
    const hides = (name) => (name[0] === "!" ? !name.slice(1).split("|").some(hides) : hide.includes(name));
    /** @param {string} names Separated by spaces. */
    const isHidden = (names) => names.split(" ").some(hides);
    for (const part of parts) part.toggleAttribute("data-hidden", isHidden(part.dataset.names));
    for (const plot of figure.plots) plot.hideMarks(isHidden);
    for (const caption of captions) caption.toggleAttribute("data-hidden", Number(caption.dataset.step) !== step);
    for (const box of boxes) assign(box, "checked", !hide.includes(box.dataset.shows));
    for (const button of buttons) {
      assign(button, "ariaDisabled", String(!figure.build.steps[step + Number(button.dataset.turn)]));
    }
    if (buttons.length > 0) one(element, "[data-step-number]").textContent = step;
  };
}
