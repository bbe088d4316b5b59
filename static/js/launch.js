// Starts PyScript on the chosen interpreter, with the start bundle and the host module in place.
import { downloadAll, lendToFetch, meter, unpack } from "./download.js";
import { createHost } from "./host.js";

const root = document.documentElement;

function readSite() {
  const absolute = (key, value) => (key === "url" ? new URL(value, location.href).href : value);
  return JSON.parse(document.getElementById("site").textContent, absolute);
}

function chooseInterpreter(site) {
  const asked = new URLSearchParams(location.search).get("python")?.toLowerCase();
  root.dataset.python = Object.keys(site.runtimes).includes(asked) ? asked : root.dataset.python;
  const runtime = site.runtimes[root.dataset.python];
  document.getElementById("main").type = runtime.type;
  for (const { url } of runtime.modules) {
    const link = Object.assign(document.createElement("link"), { rel: "modulepreload", href: url });
    document.head.append(link);
  }
  return runtime;
}

// PyScript opens IndexedDB for features that we do not use, and where a frame denies it,
// Pyodide never starts. So start-up sees an empty database. Returns how to end that.
function standInForIndexedDb() {
  const succeedWith = (result) => {
    const request = { result };
    queueMicrotask(() => request.onsuccess({ target: request }));
    return request;
  };
  const store = { getAllKeys: () => succeedWith([]) };
  const database = { transaction: () => ({ objectStore: () => store }), close() {} };
  const real = Object.getOwnPropertyDescriptor(window, "indexedDB");
  const value = { open: () => succeedWith(database) };
  Object.defineProperty(window, "indexedDB", { value, configurable: true });
  return () => real && Object.defineProperty(window, "indexedDB", real);
}

// An import reports no progress until it ends. When all is quiet, read the late ones as data too.
function watchModules(boot, modules, note) {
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

// The page's first line would import all of these in one long task.
async function importAhead(interpreter, nextTask) {
  for (const name of ["typing", "asyncio", "ttt"]) {
    await nextTask();
    try {
      interpreter.pyimport(name);
    } catch {
      // That line will meet the same exception, and report it as ours.
    }
  }
  await nextTask();
}

export async function launch(boot) {
  const site = readSite();
  const runtime = chooseInterpreter(site);
  const fail = (cause) => boot.fail(`${cause} Try again; if that fails, tell the site’s owner.`);
  const modules = [...site.pyscript, ...runtime.modules];
  const data = [site.bundles.start, ...runtime.data];
  const note = meter([...modules, ...data], boot.showProgress);
  watchModules(boot, modules, note);

  const downloads = downloadAll(data, note);
  const startBundle = downloads.get(site.bundles.start.url);
  for (const bytes of downloads.values()) bytes.catch((error) => fail(error.message));
  const restore = [lendToFetch(downloads), standInForIndexedDb()];

  addEventListener(`${runtime.type}:progress`, boot.moved);
  addEventListener("unhandledrejection", () => {
    fail("Python could not start: one of its files is missing, damaged or of the wrong type.");
  });
  // PyScript says "done" after an exception too, and by then a good start has said "ready".
  addEventListener(`${runtime.type}:done`, () => fail("The game hit an error in its own code."));

  const { hooks } = await import(site.pyscript[0].url);
  // PyScript would eval this hook, which the content security policy forbids.
  hooks.worker.onBeforeRunAsync.clear();
  hooks.main.onReady.add(async ({ interpreter }) => {
    for (const undo of restore) undo();
    const host = createHost(site, boot, interpreter);
    interpreter.registerJsModule("ttt_host", host);
    // The page needs none of PyScript's Python library, and compiling it would hold a slow phone
    // for a fifth of a second. PyScript imports it unless it finds a module of that name.
    interpreter.registerJsModule("pyscript", {});
    await host.nextTask();
    unpack(interpreter, await startBundle);
    await importAhead(interpreter, host.nextTask);
  });
}
