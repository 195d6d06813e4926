// Phrases in a lesson's prose that move a figure.
import { withInvariants } from "../engine/invariants.js";
import { readLink } from "./link.js";

/** @param {import("./link.js").Stores} stores @param {import("./figure.js").Figure[]} figures */
export function bindPhrases(stores, figures) {
  addEventListener("click", (event) => {
    const phrase = /** @type {Element} */ (event.target).closest("[data-scene]");
    if (!phrase) return;
    // An ID in the heading's place starts that figure from its opening scene.
    const { heading: fresh, scenes } = readLink(phrase.getAttribute("data-scene"), stores);
    for (const [id, values] of scenes) {
      if (!figures.some((figure) => figure.id === id)) stores.get(id).set(values);
    }
    const moved = figures.filter(({ id }) => id === fresh || scenes.has(id) || scenes.has(`${id}.showing`));
    for (const figure of moved) {
      const { id, motion, store } = figure;
      figure.wake();
      motion.stop();
      const values = withInvariants(figure.spec, store, { ...(id === fresh && store.opening), ...scenes.get(id) });
      phrase.dispatchEvent(new CustomEvent("rocviz:phrase", { bubbles: true, detail: { figure, values } }));
      motion.glide(values);
    }
  });
}
