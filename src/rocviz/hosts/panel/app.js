// The browser end of `App`. It hands its channel to `browser/served/connection.js`.

/** @param {{model: any, view: any}} component */
export function render({ model, view }) {
  dispatchEvent(new CustomEvent("rocviz:connected", { detail: { model, view } }));
}
