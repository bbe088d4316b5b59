// Provide browser services to Python, which imports this module as `pyscript.js_modules.host`.
// Nothing here throws or returns null, because MicroPython cannot catch a JavaScript exception and
// the interpreters differ on null.
import { prepareSound } from "./sound.js";
import { readAhead, saveKey } from "./storage.js";
import { tellOfLostPart } from "./wording.js";
import { connect } from "./worker-connection.js";

export * from "./address.js";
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

/** Return how much of the worker has arrived, in per cent, or -1 before the first report. */
export const workerProgress = () => percent;
/** Return "ready" if there is a newer release, "gone" if the host has dropped this one, or "". */
export const release = () => news;

export const keepOffline = (group) => boot.isEmbedded || boot.delivery.keepOffline(group);

// Return a box's text, cut short so that a huge text stays out of Python's memory. Its line breaks
// become carriage returns, since a newline separates one box from the next.
export const readBox = (input, limit) => input.value.slice(0, limit).replaceAll("\n", "\r");

export async function share(url, text) {
  try {
    if (navigator.share) {
      await navigator.share({ title: title(), text, url });
      return "shared";
    }
  } catch (error) {
    // InvalidStateError means that the share sheet of an earlier tap is still open.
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
/** Return the player's local date, in days since 1970. */
export const today = () =>
  Math.floor((Date.now() / 60_000 - new Date().getTimezoneOffset()) / 1440);
export const clock = () => performance.now() / 1000;

/** Replace the HTML in `element`, but keep the focus, any open details and any typed text. */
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

/** Start `download` unless it has started. Resolve to "", or to an error message for the player. */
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

/** Download `module`. Once this has resolved to "", Python can import it. */
export const fetchModule = (module) => fetchOnce(module, () => boot.delivery.fetchModule(module));

/** Download and apply a feature's file from static/css/. Resolve to "", or to an error message. */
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

/**
 * Start the worker with `thinker`, a "module:Class", and resolve to whether it runs. Progress comes
 * as ttt:download events.
 */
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

/** Download the code of live play. Once this has resolved to "", `wire()` returns the wire. */
export const fetchWire = () =>
  fetchOnce("wire", async () => {
    opened = await (await boot.delivery.importWire()).openWire(relays);
    keepOffline("live");
  });

export function ready() {
  root.dataset.state = "ready";
  document.getElementById("retry").hidden = true;
  // These wait a moment, so that they do not compete with the first frame.
  setTimeout(() => keepOffline(root.dataset.python), 250);
  setTimeout(readAhead, 100, `${saveKey}:game:`, "urgency changed");
  if (!boot.isEmbedded) afterFrame(prepareSound);
}
