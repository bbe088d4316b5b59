// Browser services for the workshop's Python, which has this as `js_modules.workshop_host`.

export { download } from "../static/js/files.js";
export * from "../static/js/storage.js";
export * from "./class-storage.js";
export * from "./dropped.js";
export * from "./editor.js";
export * from "./sandbox.js";

/** Once this has resolved, Python can import `module`. It rejects with a sentence for the user. */
export const fetchModule = (module) => window.boot.delivery.fetchModule(module);

export function ready() {
  document.documentElement.dataset.state = "ready";
  document.getElementById("retry").hidden = true;
  window.boot.delivery.keepOffline("workshop");
}

/** Brings `element` to `html`. Text that stays is left alone, so a screen reader says only the new. */
export function updateChildren(element, html) {
  const wanted = [...Object.assign(document.createElement("div"), { innerHTML: html }).childNodes];
  const shown = [...element.childNodes];
  const firstChange = shown.findIndex((node, index) => !node.isEqualNode(wanted[index] ?? null));
  const kept = firstChange < 0 ? shown.length : firstChange;
  for (const node of shown.slice(kept)) node.remove();
  element.append(...wanted.slice(kept));
}

const shownRows = new WeakMap();

/** Brings a table's body to `rows`, a list of HTML. Only those that have changed are drawn anew. */
export function updateRows(body, rows) {
  const shown = shownRows.get(body) ?? [];
  while (body.rows.length > rows.length) body.deleteRow(-1);
  rows.forEach((html, at) => {
    if (html !== shown[at]) (body.rows[at] ?? body.insertRow()).outerHTML = html;
  });
  shownRows.set(body, rows);
}
