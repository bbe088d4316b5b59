// Browser services for Python, which imports this module as `pyscript.js_modules.host`.
// Nothing here throws or returns null, because MicroPython cannot catch a JavaScript exception
// and the interpreters differ on null.
import { attempt } from "./attempt.js";
import { connect } from "./worker-line.js";

export { canStore, readStored, saveKey, setAside, writeStored } from "./storage.js";
export { nextTask } from "./tasks.js";

const { boot } = window;
const root = document.documentElement;
let worker;

/** Cut short just past `limit`, so that a huge one stays out of Python's memory. */
export const readFragment = (limit) => location.hash.slice(0, "#".length + limit + 1);

export function clearFragment() {
  attempt(() => history.replaceState(null, "", location.pathname + location.search));
}

export async function share(url, text) {
  try {
    if (navigator.share) {
      await navigator.share({ title: document.title, text, url });
      return "shared";
    }
  } catch (error) {
    if (error.name === "AbortError") return "cancelled";
  }
  try {
    await navigator.clipboard.writeText(url);
    return "copied";
  } catch {
    return "unavailable";
  }
}

export const randomKey = () => crypto.getRandomValues(new Uint32Array(1))[0].toString(36);

export function afterFrame(callback) {
  requestAnimationFrame(() => setTimeout(callback));
}

export const sleep = (seconds) => new Promise((resolve) => setTimeout(resolve, seconds * 1000));

/** Resolves to "" once Python can import `module`, or else to a sentence for the player. */
export const fetchModule = (module) =>
  boot.delivery.fetchModule(module).then(
    () => "",
    (error) => error.message,
  );

/** Resolves to whether `thinker`, a "module:Class", runs. Progress comes as ttt:download events. */
export async function startWorker(thinker) {
  if (navigator.connection?.saveData) return false;
  try {
    worker = await connect(boot.delivery.newWorker(thinker));
  } catch {
    return false;
  }
  boot.delivery.keepOffline("pyodide");
  return true;
}

export const askWorker = (request) => worker.ask(request);

export function ready() {
  root.dataset.state = "ready";
  document.getElementById("retry").hidden = true;
  // Later, so that these downloads do not compete with the first frame.
  setTimeout(() => boot.delivery.keepOffline(root.dataset.python), 250);
}
