// The browser end of `App`: links the page's state to Python, and offers the same channel to the upload form.

/** @param {{model: any, view: any}} component */
export function render({ model, view }) {
  rocviz.synchronise({ model, view }, rocviz.page.states);
  dispatchEvent(new CustomEvent("rocviz:connected", { detail: model }));
}
