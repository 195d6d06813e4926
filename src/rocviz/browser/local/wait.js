// Runs the script that lies before this one as text, when the reader first uses the form around them.
import { make } from "../dom.js";

const { parentElement: root, previousElementSibling: source } = document.currentScript;
const waiting = new AbortController();

function run() {
  waiting.abort();
  source.replaceWith(make("script", {}, source.textContent));
}

// On its way down, so that the same event still reaches the listeners that the script adds.
for (const type of ["focusin", "click", "change", "paste", "dragover", "drop"]) {
  root.addEventListener(type, run, { capture: true, signal: waiting.signal });
}
