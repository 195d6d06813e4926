// The browser end of `FigureView`: loads the assets that the page lacks, then mounts the figure.

/** @type {Map<string, {key: string, figures: number}>} The figures on the page, by the Python state they show. */
const companies = new Map();
/** @type {WeakMap<object, {lost: boolean}>} By Bokeh document. */
const connections = new WeakMap();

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

/** The key of the store that a state's figures share. Once the last of them has gone, that store no longer
 * hears from Python, so the next figure gets a new one.
 * @param {string} state @param {AbortSignal} until */
function join(state, until) {
  const company = companies.get(state) ?? { key: `${state}-${Math.random()}`, figures: 0 };
  companies.set(state, company);
  company.figures += 1;
  until.addEventListener("abort", () => --company.figures || companies.delete(state));
  return company.key;
}

/** Whether a document has lost its server. It can never drop a listener, so all its figures share this one.
 * @param {any} bokehDocument */
function connectionOf(bokehDocument) {
  if (!connections.has(bokehDocument)) {
    const connection = { lost: false };
    connections.set(bokehDocument, connection);
    bokehDocument.on_event("connection_lost", () => (connection.lost = true));
  }
  return connections.get(bokehDocument);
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
  const figure = rocviz.mount(el.querySelector(".rv"), { ...settings, shares: join(settings.shares, life.signal) });
  life.signal.addEventListener("abort", () => figure.remove());
  const stores = new Map(Object.entries({ [figure.id]: figure.store, page: figure.display }));
  const connection = connectionOf(view.model.document);
  const channel = { on: model.on, send_msg: (/** @type {object} */ data) => connection.lost || model.send_msg(data) };
  rocviz.synchronise(channel, stores, life.signal);
}
