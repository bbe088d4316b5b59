// Browser services for the workshop's Python, which has this as `js_modules.workshop_host`.

export { download } from "../static/js/files.js";
export * from "../static/js/storage.js";
export * from "./editor.js";
export * from "./sandbox.js";

export function ready() {
  document.documentElement.dataset.state = "ready";
  document.getElementById("retry").hidden = true;
  window.boot.delivery.keepOffline("workshop");
}
