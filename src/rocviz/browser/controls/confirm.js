// A button that would lose the reader's work asks first, in its own label.

/** A second press counts from this long after the first, so that a double click is one press, and until this long. */
const [SOONEST_MS, LATEST_MS] = [400, 5000];

/** @type {WeakMap<HTMLElement, {since: number, withdraw: () => void}>} */
const asking = new WeakMap();

/** Whether a press should act. A button with `data-confirm` shows that question, and acts on the next press.
 * @param {HTMLElement} button */
export function confirmed(button) {
  if (!button.dataset.confirm) return true;
  const asked = asking.get(button);
  if (asked) {
    if (performance.now() - asked.since < SOONEST_MS) return false;
    asked.withdraw();
    return true;
  }
  const label = [...button.childNodes];
  const timer = setTimeout(() => withdraw(), LATEST_MS);
  const withdraw = () => {
    clearTimeout(timer);
    asking.delete(button);
    button.replaceChildren(...label);
  };
  asking.set(button, { since: performance.now(), withdraw });
  button.replaceChildren(button.dataset.confirm);
  return false;
}
