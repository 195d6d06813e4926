// Phrases in a lesson's prose that move a figure, and the way back to the sentence afterwards.
import { one } from "../dom.js";
import { withInvariants } from "../engine/invariants.js";
import { readLink } from "./link.js";

/** @returns {ScrollBehavior} */
const pace = () => (matchMedia("(prefers-reduced-motion: reduce)").matches ? "auto" : "smooth");

/** A button that shows from when the page scrolls off a phrase until the reader is back, or has gone elsewhere. */
class WayBack {
  /** @param {HTMLElement} button */
  constructor(button) {
    this.button = button;
    /** @type {Element[]} The phrase, then the plots that it moved. */
    this.ends = [];
    /** @type {Set<Element>} */
    this.inSight = new Set();
    this.watcher = new IntersectionObserver((entries) => this.#look(entries));
    button.addEventListener("click", () => {
      const [phrase] = this.ends;
      one(phrase, "button").focus({ preventScroll: true });
      phrase.scrollIntoView({ block: "center", behavior: pace() });
      this.watch([]);
    });
  }

  /** @param {Element[]} ends */
  watch(ends) {
    this.watcher.disconnect();
    this.ends = ends;
    this.inSight.clear();
    this.button.hidden = true;
    for (const end of ends) this.watcher.observe(end);
  }

  /** @param {IntersectionObserverEntry[]} entries */
  #look(entries) {
    for (const { target, isIntersecting } of entries) this.inSight[isIntersecting ? "add" : "delete"](target);
    const away = this.inSight.size > 0 && !this.inSight.has(this.ends[0]);
    if (!away && !this.button.hidden) this.watch([]);
    else this.button.hidden = !away;
  }
}

/** @param {import("./link.js").Stores} stores @param {import("./figure.js").Figure[]} figures */
export function bindPhrases(stores, figures) {
  const wayBack = new WayBack(one(document, ".lesson-back"));
  addEventListener("click", (event) => {
    const phrase = /** @type {Element} */ (event.target).closest("[data-scene]");
    if (!phrase) return;
    // An ID in the heading's place starts that figure from its opening scene.
    const { heading: fresh, scenes } = readLink(phrase.getAttribute("data-scene"), stores);
    for (const [id, values] of scenes) {
      if (!figures.some((figure) => figure.id === id)) stores.get(id).set(values);
    }
    const moved = figures.filter(({ id }) => id === fresh || scenes.has(id) || scenes.has(`${id}.showing`));
    const stages = moved.map(({ element }) => one(element, ".rv-stage"));
    for (const stage of stages) stage.scrollIntoView({ block: "nearest", behavior: pace() });
    for (const figure of moved) {
      const { id, motion, store } = figure;
      figure.wake();
      motion.stop();
      motion.glide(withInvariants(figure.spec, store, { ...(id === fresh && store.opening), ...scenes.get(id) }));
    }
    wayBack.watch([phrase, ...stages]);
  });
}
