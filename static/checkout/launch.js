// Prepare the unbuilt checkout, just before PyScript starts. A built site uses
// static/build/launch.js instead.
import { tellOfLostPart } from "../js/wording.js";
import { showErrorsInPage } from "./errors.js";

showErrorsInPage();
const { boot } = window;

// PyScript has fetched every file in pyscript.toml, and nothing is kept for offline play.
boot.delivery = {
  async fetchModule() {},
  stylesAt: (name) => `static/css/${name}.css`,
  neverKept: "manifest.webmanifest",
  importWire: () =>
    import("../live/wire.js").catch((error) => {
      console.warn(error);
      throw new Error(tellOfLostPart());
    }),
  newWorker(thinker) {
    const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    worker.postMessage({ thinker, config: new URL("pyscript.toml", location.href).href });
    return worker;
  },
  pyodideFiles() {
    const names =
      "pyodide.mjs pyodide.asm.mjs pyodide.asm.wasm python_stdlib.zip pyodide-lock.json";
    const folder = new URL("node_modules/pyodide/", boot.siteRoot);
    const bytesOf = async (name) => (await fetch(new URL(name, folder))).arrayBuffer();
    return names.split(" ").map((name) => [name, bytesOf(name)]);
  },
  keepOffline() {},
  reload: () => location.reload(),
};

boot.tellOfStall = () =>
  "Python has not started. Look for the cause below, in the console, or in the server’s output.";
new PerformanceObserver(boot.moved).observe({ type: "resource" });
document.getElementById("pyscript").addEventListener("error", () => {
  boot.fail(
    () => "PyScript is not installed. Run “npm ci” in the project’s folder, then try again.",
  );
});

if (new URLSearchParams(location.search).get("python")?.toLowerCase() === "pyodide") {
  document.documentElement.dataset.python = "pyodide";
  const main = document.getElementById("main");
  main.type = "py";
  main.setAttribute("config-parser", new URL("config.js", import.meta.url));
}

// Python takes the player's language when it first imports ttt, so it must be there by then.
async function lendLanguage() {
  const { hooks } = await import(document.getElementById("pyscript").src);
  hooks.main.onReady.add(({ interpreter }) => boot.language?.lendTo(interpreter));
}
// Import PyScript no sooner than this. Safari would hand over the module while it is still
// starting, with its exports unset.
addEventListener(`${document.getElementById("main").type}:progress`, lendLanguage, { once: true });
