// The teaching menu: share, pin, cover, words, theme and save.
import { all, assign, one, saveFile } from "../dom.js";
import { pictureFile, pictureSvg } from "../drawing/picture.js";

/** In pixels, as plot.css has it. */
const TALLEST_PLOT = 375;

/** @param {import("../page/figure.js").Figure} figure @param {string} kind "link" or "iframe". */
function shareText(figure, kind) {
  const link = figure.link(kind === "iframe");
  if (kind === "link") return link;
  const frame = document.createElement("iframe");
  // Plots that stand beside a lesson's text are smaller than they will be in the frame.
  const growth = all(figure.element, ".rv-stage").map((stage) => Math.max(0, TALLEST_PLOT - stage.offsetHeight));
  const height = String(Math.max(growth.reduce((sum, each) => sum + each, figure.element.offsetHeight) + 40, 540));
  Object.assign(frame, { src: link, title: figure.words.title, width: "100%", height, loading: "lazy" });
  frame.style.border = "0";
  return frame.outerHTML;
}

/** @param {import("../page/figure.js").Figure} figure @param {HTMLElement} section */
function bindSharing(figure, section) {
  section.hidden = !figure.link || location.protocol === "about:"; // a `srcdoc` frame has no address
  const [field, status] = [one(section, "textarea"), one(section, "[role=status]")];
  const forget = () => {
    assign(field, "hidden", true);
    assign(status, "textContent", "");
  };
  for (const store of Object.values(figure.build.stores)) store.subscribe(forget, figure.signal);
  section.closest("details").addEventListener("toggle", forget);
  for (const button of all(section, "[data-share]")) {
    button.addEventListener("click", () => {
      Object.assign(field, { hidden: false, value: shareText(figure, button.dataset.share) });
      field.select();
      // Unlike navigator.clipboard, this works in a sandboxed frame and on a page served over plain HTTP.
      status.textContent = figure.language.say(document.execCommand("copy") ? "copied" : "notCopied");
    });
  }
}

/** @param {import("../page/figure.js").Figure} figure @returns {() => void} Brings the menu up to date. */
export function bindTeaching(figure) {
  const { display, element, signal } = figure;
  const menu = one(element, ".rv-teach");
  bindSharing(figure, one(menu, "[data-sharing]"));

  // Safari gives a clicked button no focus. The figure gets it, and with it the keys.
  element.addEventListener("keydown", (/** @type {KeyboardEvent} */ event) => {
    if (event.key !== "Escape" || !menu.open) return;
    event.preventDefault();
    menu.open = false;
    one(menu, "summary").focus();
  });
  /** @param {Event} event */
  const closeIfOutside = (event) => {
    const path = event.composedPath();
    menu.open &&= path.includes(menu) || (event.type === "focusin" && path[0] === element);
  };
  for (const type of ["pointerdown", "focusin"]) addEventListener(type, closeIfOutside, { signal, capture: true });

  const pin = one(menu, "[data-pin]");
  pin?.addEventListener("click", () => {
    const { pinned, store } = figure;
    pinned.set(pinned.values.on ? { ...pinned.opening, on: false } : { ...store.values, on: true });
  });
  for (const button of all(menu, "[data-save]")) {
    const { save: kind, plot: index } = button.dataset;
    const filename = `${figure.id}-${Number(index) + 1}.${kind}`;
    button.addEventListener("click", async () => {
      saveFile(await pictureFile(pictureSvg(figure, figure.plots[index].element), kind), filename);
    });
  }

  const settings = all(menu, "[data-display]").map((input) => {
    const [name, property] = [input.dataset.display, input.type === "checkbox" ? "checked" : "value"];
    input.addEventListener("input", () => display.set({ [name]: input[property] }));
    return () => assign(input, property, display.values[name]);
  });
  return () => {
    if (pin) assign(pin, "textContent", figure.language.say(figure.pinned.values.on ? "unpin" : "pin"));
    for (const show of settings) show();
  };
}
