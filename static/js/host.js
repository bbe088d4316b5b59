// Browser services for Python, which imports this module as `pyscript.js_modules.host`.
// Nothing here throws or returns null, because MicroPython cannot catch a JavaScript exception
// and the interpreters differ on null.
import { prepareSound } from "./sound.js";
import { readAhead, saveKey } from "./storage.js";
import { tellOfLostPart } from "./wording.js";
import { connect } from "./worker-line.js";

export * from "./address.js";
export * from "./back-button.js";
export * from "./files.js";
export { playSound } from "./sound.js";
export * from "./storage.js";
export { nextTask } from "./tasks.js";
export * from "./wording.js";

const { boot } = window;
const root = document.documentElement;
const fetching = new Map();
const siteTitle = document.title; // Python adds to it.
const relays = document.querySelector("meta[name=relays]")?.content.match(/\S+/g) ?? [];
let worker;
let opened;
let percent = -1;
let news = "";

// These listeners come before Python's, which draw the page again.
addEventListener("ttt:download", ({ detail }) => (percent = detail));
addEventListener("ttt:update", () => (news ||= "ready"));
addEventListener("ttt:outdated", () => (news = "gone"));

/** How much of the worker has arrived, in per cent; or -1. */
export const workerProgress = () => percent;
/** "ready" once there is a newer release, and "gone" if the host no longer has this one. */
export const release = () => news;

export const keepOffline = (group) => boot.isEmbedded || boot.delivery.keepOffline(group);

// This is cut short, so that a huge text stays out of Python's memory.
// Its own line breaks become returns, since a newline parts one box from the next.
export const readBox = (input, limit) => input.value.slice(0, limit).replaceAll("\n", "\r");

export async function share(url, text) {
  try {
    if (navigator.share) {
      await navigator.share({ title: title(), text, url });
      return "shared";
    }
  } catch (error) {
    // The second is what a tap gets while the sheet of an earlier one is still open.
    if (["AbortError", "InvalidStateError"].includes(error.name)) return "cancelled";
  }
  return copy(url);
}

export async function copy(url) {
  try {
    await navigator.clipboard.writeText(url);
    return "copied";
  } catch {
    return "unavailable";
  }
}

export const randomKey = () =>
  (crypto.getRandomValues(new BigUint64Array(1))[0] >> 13n).toString(36);

export const address = () => location.origin + location.pathname;
export const isEmbedded = () => boot.isEmbedded;
export const title = () => boot.say(siteTitle);
export const licences = () => document.querySelector("link[rel=license]").href;
export const isOfflineReady = () => root.dataset.offline === "ready";
export const reload = () => boot.delivery.reload();
export const now = () => String(Date.now()); // MicroPython would cut the number to 32 bits.
/** The player's own date, in days since 1970. */
export const today = () =>
  Math.floor((Date.now() / 60_000 - new Date().getTimezoneOffset()) / 1440);
export const clock = () => performance.now() / 1000;

/** Changes what `element` holds. The focus, any open details and typed text stay as they are. */
export function updateHtml(element, html) {
  const focused = document.activeElement.dataset.do;
  const wasOpen = element.querySelector("details[open]");
  const form = element.querySelector("form");
  element.innerHTML = html;
  if (wasOpen) element.querySelector("details")?.toggleAttribute("open");
  if (form) element.querySelector("form")?.replaceWith(form);
  if (document.activeElement !== document.body) return;
  const controls = [...element.querySelectorAll("button, input, summary")];
  (controls.find((one) => one.dataset.do === focused) ?? controls[0])?.focus({
    preventScroll: true,
  });
}

export function afterFrame(callback) {
  requestAnimationFrame(() => setTimeout(callback));
}

export const nextFrame = () => new Promise(afterFrame);

export const sleep = (seconds) => new Promise((resolve) => setTimeout(resolve, seconds * 1000));

/** Starts `download` unless it runs already. Resolves to "", or to a sentence for the player. */
function fetchOnce(name, download) {
  const explain = (error) => {
    fetching.delete(name);
    return error.message;
  };
  if (!fetching.has(name))
    fetching.set(
      name,
      download().then(() => "", explain),
    );
  return fetching.get(name);
}

/** Once this has resolved to "", Python can import `module`. */
export const fetchModule = (module) => fetchOnce(module, () => boot.delivery.fetchModule(module));

/** The same, for a feature's file in static/css/. */
export const fetchStyles = (name) =>
  fetchOnce(`${name}.css`, async () => {
    const href = await boot.delivery.stylesAt(name);
    const link = Object.assign(document.createElement("link"), { rel: "stylesheet", href });
    await new Promise((resolve, reject) => {
      link.onload = resolve;
      link.onerror = () => reject(new Error(tellOfLostPart()));
      document.head.append(link);
    });
  });

/** Resolves to whether `thinker`, a "module:Class", runs. Progress comes as ttt:download events. */
export async function startWorker(thinker) {
  percent = -1;
  if (navigator.connection?.saveData) return false;
  try {
    worker = await connect(boot.delivery.newWorker(thinker));
  } catch {
    return false;
  }
  keepOffline("pyodide");
  return true;
}

export const askWorker = (request) => worker.ask(request);

export const hasRelays = () => relays.length > 0 && !boot.isEmbedded;
export const wire = () => opened;

/** Once this has resolved to "", `wire()` is there. */
export const fetchWire = () =>
  fetchOnce("wire", async () => {
    opened = await (await boot.delivery.importWire()).openWire(relays);
    keepOffline("live");
  });

export function ready() {
  root.dataset.state = "ready";
  document.getElementById("retry").hidden = true;
  // Later, so that these downloads do not compete with the first frame.
  setTimeout(() => keepOffline(root.dataset.python), 250);
  setTimeout(readAhead, 100, `${saveKey}:game:`, "urgency changed");
  if (!boot.isEmbedded) afterFrame(prepareSound);
}
