// The global `rocviz`: what a page's own script and the Panel components call.
import { one } from "./dom.js";
import { Figure } from "./figure.js";
import { spell } from "./format.js";
import { Model } from "./model.js";
import { Page } from "./page.js";
import { Program } from "./program.js";
import { Store } from "./store.js";
import { synchronise } from "./sync.js";

/** @type {Map<string, () => import("./model.js").Spec>} */
const definitions = new Map();
/** @type {Map<string, WeakRef<Store>>} The stores of Python states, so that figures sharing one move as one. */
const sharedStores = new Map();

/** @param {string} key */
const specOf = (key) => definitions.get(key)();

globalThis.rocviz ??= {
  Model,
  Program,
  definitions,
  specOf,
  spell,
  synchronise,

  /** Register a figure. Its spec is read only when it is first needed.
   * @param {string} key @param {() => any} read @param {(special: object) => import("./program.js").Code} print */
  define(key, read, print) {
    /** @type {import("./model.js").Spec} */
    let spec;
    definitions.set(key, () => (spec ??= { ...read(), code: print(rocvizSpecial) }));
  },

  /** Bring a whole page to life. @param {import("./page.js").PageSettings} settings */
  start(settings) {
    this.page = new Page(settings, specOf);
  },

  /** Bring one figure's HTML to life inside someone else's page, leaving the address alone.
   * @param {HTMLElement} root
   * @param {import("./figure.js").Settings & {display: import("./store.js").Values, shares?: string}} settings */
  mount(root, settings) {
    for (const [key, reference] of sharedStores) if (!reference.deref()) sharedStores.delete(key);
    const store = sharedStores.get(settings.shares)?.deref() ?? new Store(settings.rules, settings.values);
    if (settings.shares) sharedStores.set(settings.shares, new WeakRef(store));
    const display = new Store(TABLES.display, settings.display);
    const figure = new Figure(one(root, "[data-figure]"), settings, { display, store, specOf });
    display.subscribe(() => (root.dataset.theme = display.values.theme));
    figure.wake();
    return figure;
  },
};
