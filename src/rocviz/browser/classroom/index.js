// The pages of `rocviz serve --class`: a student's button sends their counts, and the `class` figure follows them all.
import { confirmed } from "../controls/confirm.js";
import { one } from "../dom.js";

const RESULTS = "class/results";
/** How often the results are fetched: on the lecturer's page, and in the lesson, which a whole class may have open. */
const [LECTURER_MS, LESSON_MS] = [300, 5000];
const TIMEOUT_MS = 8000;

/** @param {number} milliseconds */
const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** @param {RequestInit} options @returns {Promise<Response | undefined>} Nothing if the server was not reached. */
function request(options) {
  return fetch(RESULTS, { ...options, signal: AbortSignal.timeout(TIMEOUT_MS) }).catch(() => /** @type {any} */ (null));
}

let sender = Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join(
  "",
);
let presses = 0;

/** The random word by which a second sending replaces the first. */
function senderOfThisBrowser() {
  try {
    sender = localStorage.rocvizSender ??= sender;
  } catch {
    // Where storage is forbidden, the word lasts as long as the page.
  }
  return sender;
}

/** Keep trying until the server answers, or the button is pressed again.
 * @param {{counts: number[], report: (status: string) => void}} sending */
async function send({ counts, report }) {
  const body = JSON.stringify({ sender: senderOfThisBrowser(), counts });
  const press = ++presses;
  for (let tries = 0; press === presses; tries++) {
    const response = await request({ method: "POST", headers: { "Content-Type": "application/json" }, body });
    if (press !== presses) return;
    if (response && response.status < 500) {
      return report(response.ok ? "sent" : response.status === 409 ? "full" : "refused");
    }
    report("waiting");
    await pause(Math.min(500 * 2 ** tries, 4000));
  }
}

/** @param {import("../page/figure.js").Figure} figure @param {HTMLElement | null} panel The lecturer's. */
async function follow(figure, panel) {
  for (; ; await pause(panel ? LECTURER_MS : LESSON_MS)) {
    if (!figure.near || document.hidden) continue;
    const response = await request({});
    const reply = response?.ok && (await response.json().catch(() => false));
    if (panel) one(panel, "[data-offline]").hidden = Boolean(reply);
    // They count as the opening scene, so that the link does not hold them and Reset does not remove them.
    if (!reply) continue;
    figure.store.opening.results = reply.results;
    figure.store.set({ results: reply.results }, { moving: figure.store.moving, source: figure.motion });
  }
}

document.documentElement.dataset.classroom = "";
addEventListener("rocviz:send", (event) => send(/** @type {CustomEvent} */ (event).detail));
addEventListener("DOMContentLoaded", () => {
  const panel = one(document, ".rv-invitation");
  const clear = panel && one(panel, "[data-clear]");
  clear?.addEventListener("click", () => confirmed(clear) && request({ method: "DELETE" }));
  for (const figure of rocviz.page.figures) if (figure.element.dataset.figure === "class") follow(figure, panel);
});
