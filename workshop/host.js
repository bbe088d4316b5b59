// The workshop's Python reaches the browser through this module, as `js_modules.workshop_host`.

export { download } from "../static/js/files.js";
export * from "../static/js/storage.js";
export * from "./class-storage.js";
export * from "./dropped.js";
export * from "./editor.js";
export * from "./sandbox.js";

/** Fetch `module`, so that Python can import it. A failure rejects with a sentence for the user. */
export const fetchModule = (module) => window.boot.delivery.fetchModule(module);

export function ready() {
  document.documentElement.dataset.state = "ready";
  document.getElementById("retry").hidden = true;
  window.boot.delivery.keepOffline("workshop");
}

/** Set the content to `html`, but keep unchanged nodes, so a screen reader says only what is new. */
export function updateChildren(element, html) {
  const wanted = [...Object.assign(document.createElement("div"), { innerHTML: html }).childNodes];
  const shown = [...element.childNodes];
  const firstChange = shown.findIndex((node, index) => !node.isEqualNode(wanted[index] ?? null));
  const kept = firstChange < 0 ? shown.length : firstChange;
  for (const node of shown.slice(kept)) node.remove();
  element.append(...wanted.slice(kept));
}

const shownRows = new WeakMap();

/** Fill a table's body with `rows`, a list of HTML. Only rows that have changed are redrawn. */
export function updateRows(body, rows) {
  const shown = shownRows.get(body) ?? [];
  while (body.rows.length > rows.length) body.deleteRow(-1);
  rows.forEach((html, at) => {
    if (html !== shown[at]) (body.rows[at] ?? body.insertRow()).outerHTML = html;
  });
  shownRows.set(body, rows);
}
