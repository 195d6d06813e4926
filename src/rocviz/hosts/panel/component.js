// The browser end of `FigureView`: loads the assets that the page lacks, then mounts the figure.

/** Add an asset to the document, once for all the figures on it.
 * @param {string} name @param {string} html @returns {Promise<unknown>} */
function load(name, html) {
  const loaded = (globalThis.rocvizAssets ??= {});
  return (loaded[name] ??= new Promise((resolve, reject) => {
    const element = /** @type {any} */ (document.createRange().createContextualFragment(html).firstElementChild);
    Object.assign(element, { onload: resolve, onerror: () => reject(new Error(`Could not load ${name}.`)) });
    document.head.append(element);
    if (!element.src && !element.href) resolve(null);
  }));
}

/** In JupyterLab, tell the kernel when the output that holds this figure is cleared.
 * @param {string} root The ID of the output's Panel root. @param {string} target @param {AbortSignal} removal */
function reportClearing(root, target, removal) {
  const kernels = /** @type {any} */ (globalThis).PyViz?.kernels;
  const comm = kernels?.[root]?.connectToComm(target);
  removal.addEventListener("abort", () => {
    try {
      if (comm && !kernels[root]) comm.open({ root });
    } catch {
      // The kernel has been restarted since, and remembers nothing.
    }
  });
}

/** @param {{model: any, view: any, el: HTMLElement}} component */
export async function render({ model, view, el }) {
  const { assets, html, settings, cleared } = JSON.parse(model.payload);
  const life = new AbortController();
  model.on("remove", () => life.abort());
  reportClearing(view.root.model.id, cleared, life.signal);
  el.innerHTML = html;
  // Otherwise JupyterLab takes the keys that move a handle as its own commands.
  el.dataset.lmSuppressShortcuts = "true";
  for (const [name, asset] of assets) await load(name, asset);
  if (life.signal.aborted) return;
  const figure = rocviz.mount(el.querySelector(".rv"), settings);
  life.signal.addEventListener("abort", () => figure.remove());
  const stores = new Map(Object.entries({ [figure.id]: figure.store, page: figure.display }));
  rocviz.synchronise({ model, view }, stores, life.signal);
}
