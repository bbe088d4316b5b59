// The `ttt_host` module: browser services for Python. Nothing here throws or returns null,
// because MicroPython cannot catch a JavaScript exception and the interpreters differ on null.
import { download, unpack } from "./download.js";

const STALL_MS = 10_000;
const root = document.documentElement;

function attempt(action, fallback) {
  try {
    return action();
  } catch {
    return fallback;
  }
}

// Timers are held back to 4 ms apart, and to far more in a hidden tab. Messages are not.
function taskYielder() {
  const { port1, port2 } = new MessageChannel();
  const waiting = [];
  port1.onmessage = () => waiting.shift()();
  return () =>
    new Promise((resolve) => {
      waiting.push(resolve);
      port2.postMessage(0);
    });
}

function downloadUnlessStalled(file, onProgress) {
  return new Promise((resolve, reject) => {
    let timer;
    const wait = () => {
      onProgress();
      clearTimeout(timer);
      timer = setTimeout(reject, STALL_MS, new Error("A download has stopped."));
    };
    wait();
    download(file, wait).then(resolve, reject);
  });
}

async function share(url, text) {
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

export function createHost(site, boot, interpreter) {
  let worker;
  const keepOffline = (runtime) =>
    import("./offline.js").then((module) => module.keepOffline(site, runtime)).catch(() => {});

  return {
    saveKey: boot.saveKey,
    canStore: () => attempt(() => localStorage.length >= 0, false),
    readStored: (key) => attempt(() => localStorage.getItem(key) ?? "", ""),
    writeStored: (key, text) => attempt(() => localStorage.setItem(key, text) ?? true, false),

    clearFragment() {
      attempt(() => history.replaceState(null, "", location.pathname + location.search));
    },
    share,
    randomKey: () => crypto.getRandomValues(new Uint32Array(1))[0].toString(36),
    nextTask: taskYielder(),
    afterFrame(callback) {
      requestAnimationFrame(() => setTimeout(callback));
    },
    sleep: (seconds) => new Promise((resolve) => setTimeout(resolve, seconds * 1000)),

    /** Resolves to "" once the named bundle can be imported, or else to what went wrong. */
    install: (name) =>
      downloadUnlessStalled(site.bundles[name], boot.moved)
        .then((bytes) => unpack(interpreter, bytes) ?? "")
        .catch((error) => error.message),

    /** Resolves to whether the worker is ready. Progress comes as ttt:download events. */
    async startWorker() {
      if (navigator.connection?.saveData) return false;
      try {
        worker = await (await import("./worker-line.js")).startWorker(site);
      } catch {
        return false;
      }
      keepOffline("pyodide");
      return true;
    },
    askWorker: (request) => worker.ask(request),

    ready() {
      root.dataset.state = "ready";
      document.getElementById("retry").hidden = true;
      // Later, so that these downloads do not compete with the first frame.
      setTimeout(() => keepOffline(root.dataset.python), 250);
    },
  };
}
