// A handle: an element over the plot that follows mouse, finger and keyboard.
import { assign, clamp, one } from "../dom.js";
import { isUnrounded, logStops, nextStop, readRange, roundest, tidy } from "./range.js";

/**
 * @typedef {object} HandleSpec
 * @property {number} x
 * @property {number} y
 * @property {number} when
 * @property {boolean} line
 * @property {import("../engine/model.js").Slots} drag
 * @property {import("./range.js").Range & {reverse: boolean, index: number | null}} keys
 */

/** @type {Record<string, number>} */
const KEY_STEPS = { ArrowRight: 1, ArrowUp: 1, ArrowLeft: -1, ArrowDown: -1, Home: -Infinity, End: Infinity };

export class Handle {
  /** @param {HTMLElement} element @param {HandleSpec} spec @param {import("../drawing/plot.js").Plot} plot */
  constructor(element, spec, plot) {
    this.element = element;
    this.spec = spec;
    this.plot = plot;
    this.x = this.y = NaN;
    this.off = false;
    element.addEventListener("keydown", (event) => this.#press(event));
  }

  /** Follow the pointer until it lifts. Grabbed `onKnob`, the handle keeps its offset and does not jump.
   * @param {PointerEvent} down @param {boolean} onKnob */
  grab(down, onKnob) {
    const { element, plot } = this;
    const { figure } = plot;
    if (down.button !== 0 || figure.dragging) return;
    down.preventDefault();
    element.setPointerCapture(down.pointerId);
    element.focus(/** @type {FocusOptions} */ ({ preventScroll: true, focusVisible: false }));

    // The frame's box on screen allows for any CSS scaling. It is read once, since reading forces a layout.
    let box = plot.frame.getBoundingClientRect();
    /** @param {PointerEvent} event */
    const inFrame = (event) => [
      ((event.clientX - box.left) * plot.width) / box.width,
      ((event.clientY - box.top) * plot.height) / box.height,
    ];
    const [startX, startY] = inFrame(down);
    const [dx, dy] = onKnob ? [this.x - startX, this.spec.line ? 0 : this.y - startY] : [0, 0];

    /** @param {PointerEvent} event */
    const follow = (event) => {
      if (event.pointerId !== down.pointerId) return;
      const [x, y] = inFrame(event);
      figure.store.set(this.#valuesAt(x + dx, y + dy), { moving: true });
    };
    const gesture = new AbortController();
    const { signal } = gesture;
    const release = () => {
      gesture.abort();
      figure.dragging = false;
      figure.store.set({});
    };
    element.addEventListener("pointermove", follow, { signal });
    for (const ending of ["pointerup", "pointercancel", "lostpointercapture"]) {
      element.addEventListener(ending, release, { signal });
    }
    addEventListener("scroll", () => (box = plot.frame.getBoundingClientRect()), { signal, capture: true });
    figure.motion.stop();
    figure.dragging = true;
    if (!onKnob) follow(down);
  }

  /** What a drag to a place in the frame sets. Unless the figure has rounded its main value, that lands on the
   * roundest number that half a pixel more or less would give. @param {number} x @param {number} y */
  #valuesAt(x, y) {
    const { model, store } = this.plot.figure;
    const { parameter, index } = this.spec.keys;
    const at = (/** @type {number} */ nudge) =>
      store.fit(model.updates(this.spec.drag, ...this.plot.coordinates(x + nudge, y - nudge)));
    const values = at(0);
    if (index !== null || !(parameter in values) || !store.rules[parameter].bounds) return values;
    const [value, beside] = [values[parameter], at(0.51)[parameter] ?? NaN];
    if (!isUnrounded(value) && !isUnrounded(beside)) return values;
    const { low, high, step } = readRange(model, this.spec.keys);
    const finest = Math.min(step, 10 ** Math.floor(Math.log10((high - low) / 50)));
    return { ...values, ...store.fit({ [parameter]: [roundest(value, Math.abs(beside - value), finest)] }) };
  }

  /** How far a pointer is from the handle. A line gives way to a knob that is about as near.
   * @param {PointerEvent} event */
  distanceTo({ clientX, clientY }) {
    const { left, top, width, height } = this.element.getBoundingClientRect();
    const across = clientX - left - width / 2;
    return this.spec.line ? Math.abs(across) + width / 4 : Math.hypot(across, clientY - top - height / 2);
  }

  #value() {
    const { parameter, index } = this.spec.keys;
    const value = this.plot.figure.store.values[parameter];
    return index === null ? value : value[index];
  }

  /** Arrows move about a hundredth of the range, or ten times that with Shift. @param {KeyboardEvent} event */
  #press(event) {
    if (!Object.hasOwn(KEY_STEPS, event.key) || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    const { store, model } = this.plot.figure;
    const { parameter, index, reverse } = this.spec.keys;
    const { low, high, step } = readRange(model, this.spec.keys);
    const stride = step * Math.max(1, Math.round((high - low) / step / 100)) * (event.shiftKey ? 10 : 1);
    const [now, direction] = [this.#value(), KEY_STEPS[event.key] * (reverse ? -1 : 1)];
    const beyond = Number.isFinite(direction) ? now : low; // a value past an end is not pulled back by the wrong key
    const byRatios = this.spec.keys.log && !store.rules[parameter].whole && Number.isFinite(direction);
    const next = byRatios
      ? nextStop(logStops(low, high, false), now, direction * (event.shiftKey ? 10 : 1))
      : tidy(now + direction * stride, step);
    const value = clamp(next, Math.min(low, beyond), Math.max(high, beyond));
    store.set(store.fit({ [parameter]: index === null ? [value] : store.values[parameter].with(index, value) }));
  }

  /** Move to where the model puts the handle, staying within reach, but hollow, if that is off the plot.
   * @returns {import("../drawing/labels.js").Box | null} The room that its knob takes. */
  place() {
    const { element, plot, spec } = this;
    const [x, y] = plot.pixel(spec);
    const shown = Boolean(plot.figure.model.number(spec.when)) && !Number.isNaN(x + y);
    // One that is hidden by name keeps its room, so that no label moves when it appears.
    assign(element, "hidden", !shown || element.hasAttribute("data-hidden"));
    if (!shown) return null;
    const [left, top] = [clamp(x, 0, plot.width), spec.line ? 0 : clamp(y, 0, plot.height)];
    if (left !== this.x || top !== this.y) element.style.transform = `translate(${left}px,${top}px)`;
    [this.x, this.y] = [left, top];
    const off = Math.abs(x - left) > 1 || (!spec.line && Math.abs(y - top) > 1);
    if (off !== this.off) element.toggleAttribute("data-off", (this.off = off));
    const reach = 0.65 * plot.fontSize;
    return { left: left - reach, top: top - reach, width: 2 * reach, height: 2 * reach };
  }

  /** Tell assistive technology where the handle is. A reversed handle counts down, so right is always more. */
  describe() {
    const { element } = this;
    const { low, high } = readRange(this.plot.figure.model, this.spec.keys);
    const sign = this.spec.keys.reverse ? -1 : 1;
    assign(element, "ariaLabel", one(element, "[data-name]").textContent);
    const says = one(element, "[data-says]:not([data-hidden])")?.textContent;
    assign(element, "ariaValueText", says ?? this.plot.figure.language.number(this.#value(), ".3g"));
    assign(element, "ariaValueMin", String(Math.min(sign * low, sign * high)));
    assign(element, "ariaValueMax", String(Math.max(sign * low, sign * high)));
    assign(element, "ariaValueNow", String(sign * clamp(this.#value(), low, high)));
  }
}
