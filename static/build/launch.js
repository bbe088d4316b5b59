// Start PyScript in a built site. Every workaround that the page needs for speed or safety is here,
// with its reason. ttt/site/lean.mjs lists what is cut from PyScript and MicroPython.
import { nextTask } from "../js/tasks.js";
import { tellOfLostPart } from "../js/wording.js";
import {
  downloadAll,
  downloadUnlessStalled,
  interceptFetch,
  meter,
  readBundle,
  unpack,
} from "./download.js";
import { isOutdated, reload, watchReleases } from "./offline.js";

const SLICE_MS = 10;
const GARBAGE_BYTES = 2_000_000;
const { boot } = window;
const root = document.documentElement;

function readSite() {
  const absolute = (key, value) => (key === "url" ? new URL(value, location.href).href : value);
  return JSON.parse(document.getElementById("site").textContent, absolute);
}

const readStart = () => JSON.parse(document.getElementById("bundle").textContent);

function chooseInterpreter(site) {
  const asked = new URLSearchParams(location.search).get("python")?.toLowerCase();
  root.dataset.python = Object.keys(site.runtimes).includes(asked) ? asked : root.dataset.python;
  const runtime = site.runtimes[root.dataset.python];
  document.getElementById("main").type = runtime.type;
  return runtime;
}

// An import reports no progress until it ends. If nothing has arrived for a while, also download
// the unfinished modules as data, so that a slow connection is not taken for a stall.
function watchModules(modules, note) {
  const late = new Map(modules.map((file) => [file.url, file]));
  new PerformanceObserver((loads) => {
    for (const { name } of loads.getEntries()) {
      if (late.has(name)) note(late.get(name), Infinity);
      late.delete(name);
    }
  }).observe({ type: "resource", buffered: true });
  boot.onQuiet = () => {
    boot.onQuiet = () => {};
    for (const bytes of downloadAll([...late.values()], note).values()) bytes.catch(() => {});
  };
}

// PyScript reports no failure of an interpreter. Other scripts' rejections are not our failure.
function watchForCrash(modules) {
  addEventListener("unhandledrejection", ({ reason }) => {
    const ours = modules.some(({ url }) => reason?.stack?.includes(url));
    if (ours || reason instanceof WebAssembly.RuntimeError) {
      boot.failOnSite(() => boot.say("Python could not start: one of its files is damaged."));
    }
  });
}

// One `import` would compile all that it needs in one long task, and a tap would have to wait.
async function importAhead(interpreter, names) {
  let pauseAt = 0;
  for (const name of names) {
    if (performance.now() >= pauseAt) {
      await nextTask();
      pauseAt = performance.now() + SLICE_MS;
    }
    try {
      interpreter.pyimport(name);
    } catch {
      break; // Python's own import will meet the same exception, and report it.
    }
  }
  await nextTask();
}

// Return `boot.delivery`, which fetches each late part of the site when it is first wanted.
function deliveryFor(site, interpreter, kept) {
  const unpacked = new Map(); // This holds the `imports` of each bundle that has arrived.
  const bundlesOf = (module) => site.features[module].map((name) => site.late[name]);
  // The file and the cause mean nothing to a player, so only the console has them.
  async function explain(file, error) {
    console.warn(file.url, error.message);
    if (!(await isOutdated(site))) throw new Error(tellOfLostPart());
    dispatchEvent(new Event("ttt:outdated"));
    throw new Error(boot.say("A new version has replaced this one. Reload to go on."));
  }
  const fetchLate = (file, use) =>
    downloadUnlessStalled(file, boot.moved)
      .then(use)
      .catch((error) => explain(file, error));
  async function install(bundle) {
    if (!unpacked.has(bundle)) {
      unpacked.set(
        bundle,
        await fetchLate(bundle, (bytes) => unpack(interpreter, readBundle(bytes))),
      );
    }
  }

  return {
    async fetchModule(module) {
      await Promise.all([...bundlesOf(module).map(install), boot.language?.fetchLatePart()]);
      await importAhead(interpreter, Object.assign({}, ...unpacked.values())[module] ?? []);
    },
    // The file is downloaded first, because a link tag reports no stall and no newer release.
    stylesAt(name) {
      const file = site.late[`${name}.css`];
      return fetchLate(file, () => file.url);
    },
    // The file is downloaded first, because a browser remembers a failed import until a reload.
    importWire: () => fetchLate(site.wire, () => import(site.wire.url)),
    newWorker(thinker) {
      const worker = new Worker(site.worker.url, { type: "module" });
      const bundles = bundlesOf(thinker.split(":")[0]);
      worker.postMessage({ thinker, start: readStart(), bundles, runtime: site.runtimes.pyodide });
      return worker;
    },
    pyodideFiles() {
      const { modules, data } = site.runtimes.pyodide;
      const bytesOf = (file) => kept.get(file.url) ?? fetchLate(file);
      return [...modules, ...data].map((file) => [file.url, bytesOf(file)]);
    },
    // This file is never cached, so its response gives the host's current time.
    neverKept: "release.json",
    keepOffline: watchReleases(site),
    reload,
  };
}

async function launch() {
  const site = readSite();
  const start = readStart();
  const runtime = chooseInterpreter(site);
  const modules = [...site.pyscript, ...runtime.modules];
  const note = meter([...modules, ...runtime.data], boot.noteProgress);
  watchModules(modules, note);
  watchForCrash(modules);

  // PyScript would fetch its interpreter and the WebAssembly one after the other, show no progress,
  // and hang on a truncated file. Here they load together, and `fetch` answers from the downloads.
  const downloads = downloadAll(runtime.data, note);
  for (const bytes of downloads.values())
    bytes.catch((error) => boot.failOnSite(() => error.message));
  const restoreFetch = interceptFetch(downloads);
  for (const { url } of [...runtime.modules, site.host]) import(url).catch(boot.failOnScript);

  const { hooks } = await import(site.pyscript[0].url);
  // PyScript would eval this hook, which the content security policy forbids.
  if (!site.allowsEval) hooks.worker.onBeforeRunAsync.clear();
  hooks.main.onReady.add(async ({ interpreter }) => {
    // The workshop starts further interpreters from the same bytes.
    boot.delivery = deliveryFor(site, interpreter, new Map(site.group && downloads));
    restoreFetch();
    // By default MicroPython collects garbage after every 16 kB, which is at each import and tap.
    if (runtime.type === "mpy") interpreter.pyimport("gc").threshold(GARBAGE_BYTES);
    await nextTask();
    await boot.language?.lendTo(interpreter);
    await importAhead(interpreter, unpack(interpreter, start)["index.html"]);
  });
}

if (boot && !boot.hasFailed) launch().catch(boot.failOnScript);
