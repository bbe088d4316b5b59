// Runs a Python script on the page's interpreters, outside a browser:
//   node tests/run_python.mjs micropython|pyodide SCRIPT [ARGUMENT...]
// The script sees its own folder, and the checkout's ttt package unless that folder has one.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

const root = fileURLToPath(new URL("..", import.meta.url));
const [name, script, ...args] = process.argv.slice(2);

async function loadInterpreter() {
  if (name === "pyodide") return (await import("pyodide")).loadPyodide();
  const module = await import("@micropython/micropython-webassembly-pyscript/micropython.mjs");
  return module.loadMicroPython();
}

function copyPython(fs, from, to) {
  for (const path of readdirSync(from, { recursive: true })) {
    if (!path.endsWith(".py")) continue;
    const target = `${to}/${path.replaceAll("\\", "/")}`;
    fs.mkdirTree(dirname(target));
    fs.writeFile(target, readFileSync(join(from, path)));
  }
}

const python = await loadInterpreter();
// Otherwise Pyodide sleeps for 0.1 s whenever a line has not yet come.
process.stdin._handle?.setBlocking(true);
if (!existsSync(join(dirname(script), "ttt"))) copyPython(python.FS, join(root, "ttt"), "/app/ttt");
copyPython(python.FS, dirname(script), "/app");
if (name === "micropython") {
  python.FS.writeFile("/app/typing.py", readFileSync(join(root, "ttt/site/standins/typing.py")));
}
try {
  python.runPython(
    `import sys\nsys.path.insert(0, "/app")\nsys.argv[:] = ${JSON.stringify([script, ...args])}`,
  );
  await python.runPythonAsync(readFileSync(script, "utf8"));
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
