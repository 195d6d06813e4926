// The global `rocviz`: what a page's own script and the Panel components call.
import { Build } from "./page/build.js";
import { one } from "./dom.js";
import { Figure } from "./page/figure.js";
import { formatNumber } from "./engine/format.js";
import { Language } from "./engine/language.js";
import { Model } from "./engine/model.js";
import { Page } from "./page/page.js";
import { Program } from "./engine/program.js";
import { Store } from "./engine/store.js";
import { synchronise } from "./page/sync.js";

/** @type {Map<string, () => import("./engine/model.js").Spec>} */
const definitions = new Map();
/** @type {Map<Figure, string>} The Python state that each mounted figure shows. Those that share one share a store. */
const mounted = new Map();

/** @param {string} key */
const specOf = (key) => definitions.get(key)();

globalThis.rocviz ??= {
  Model,
  Program,
  definitions,
  specOf,
  formatNumber,
  synchronise,

  /** Register a figure. Its spec is read only when it is first needed.
   * @param {string} key @param {() => any} read @param {(special: object) => import("./engine/program.js").Code} print */
  define(key, read, print) {
    /** @type {import("./engine/model.js").Spec} */
    let spec;
    definitions.set(key, () => (spec ??= { ...read(), code: print(rocvizSpecial) }));
  },

  /** Start a whole page. @param {import("./page/page.js").PageSettings} settings */
  start(settings) {
    this.page = new Page(settings, specOf);
  },

  /** Start one figure inside someone else's page, leaving the address alone.
   * @param {HTMLElement} root
   * @param {import("./page/figure.js").Settings & {display: import("./engine/store.js").Values, shares: string,
   *   language: import("./engine/language.js").LanguageSettings}} settings */
  mount(root, settings) {
    const store = [...mounted].find(([, state]) => state === settings.shares)?.[0].store;
    const display = new Store(settings.language.display, settings.display);
    const language = new Language(settings.language);
    const figure = new Figure(one(root, "[data-figure]"), settings, {
      build: new Build(settings, display, language, store),
      language,
      specOf,
    });
    display.subscribe(() => (root.dataset.theme = display.values.theme));
    mounted.set(figure, settings.shares);
    figure.signal.addEventListener("abort", () => mounted.delete(figure));
    figure.wake();
    return figure;
  },
};
