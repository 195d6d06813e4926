// The browser end of `FigureView`: loads the assets that the page lacks, then mounts the figure.

/** Ask Python for an asset's element. @param {any} model @param {string} name @param {AbortSignal} removal
 * @returns {Promise<string | null>} Null if the figure is removed first. */
function request(model, name, removal) {
  return new Promise((resolve) => {
    model.on("msg:custom", (/** @type {any} */ reply) => reply.asset === name && resolve(reply.html));
    removal.addEventListener("abort", () => resolve(null));
    model.send_msg({ asset: name });
  });
}

/** Add an asset to the document, once for all the figures on it.
 * @param {string} name @param {() => Promise<string | null>} fetchHtml @param {AbortSignal} removal */
async function load(name, fetchHtml, removal) {
  const loading = (globalThis.rocvizAssets ??= {});
  const add = async () => {
    const html = await fetchHtml();
    if (html) document.head.append(document.createRange().createContextualFragment(html));
    else delete loading[name];
    return Boolean(html);
  };
  // If the figure that was fetching it is removed, another takes over.
  while (!removal.aborted && !(await (loading[name] ??= add())));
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
  for (const [name, asset] of assets) {
    await load(name, async () => asset ?? request(model, name, life.signal), life.signal);
  }
  if (life.signal.aborted) return;
  const figure = rocviz.mount(el.querySelector(".rv"), settings);
  life.signal.addEventListener("abort", () => figure.remove());
  const { id, store, pinned, showing, display } = figure;
  const stores = new Map(
    Object.entries({ [id]: store, [`${id}.pin`]: pinned, [`${id}.showing`]: showing, page: display }),
  );
  rocviz.synchronise({ model, view }, stores, life.signal);
}
