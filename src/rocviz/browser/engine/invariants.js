// What a choice keeps when it changes, as a change of family keeps the false-alarm rate.
import { Model } from "./model.js";

/** @typedef {import("./store.js").Values} Values */

/**
 * New values, completed so that they mean the same under every option of a menu. A choice made alone moves what it
 * has to. A value given alone is meant for the opening option, and is carried over to the present one.
 * @param {import("./model.js").Spec} spec @param {import("./store.js").Store} store @param {Values} values
 * @returns {Values}
 */
export function withInvariants(spec, store, values) {
  const after = { ...store.values, ...values };
  const moves = Object.entries(spec.controls).map(([name, { kind, keep, restore }]) => {
    if (kind !== "menu" || name in values === Object.keys(restore).some((moved) => moved in values)) return {};
    const before = name in values ? store.values : { ...after, [name]: store.opening[name] };
    if (before[name] === after[name]) return {};
    return store.fit(new Model(spec, after).updates(restore, new Model(spec, before).number(keep)));
  });
  return Object.assign({ ...values }, ...moves);
}
