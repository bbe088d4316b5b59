// These options for esbuild cut unused code from PyScript and from MicroPython's script.
// Both are pinned. If another MicroPython lacks the text that a cut looks for, the build stops.
import { readFileSync } from "node:fs";

// Unchanged, PyScript searches every change to the page for scripts and `py-click` attributes.
const WITHOUT_OBSERVER = `export * from "./custom.js"; export * from "./errors.js";
  export * from "./xworker.js";`;

// PyScript needs these modules only for its library, workers, plugins and packages. Each row has
// a pattern for the path, and a stub that replaces the module. IndexedDB is removed too, because
// Pyodide would never start in a frame that denies access to it.
const LEFT_OUT = [
  [/core.src.stdlib\.js$/, 'export const stdlib = "", optional = "";'],
  [/core.src.(fs|plugins|sync)\.js$/, "export default {};"],
  [/core.src.plugins.(codemirror|donkey)\.js$/, "export default {};"],
  [/polyscript.esm.python.mip\.js$/, 'export default "";'],
  [/polyscript.esm.worker.class\.js$/, "export default () => () => {};"],
  [/polyscript.esm.interpreter.(_remote_package|pyodide_graph)\.js$/, "export default {};"],
  [/polyscript.esm.interpreter._nativefs\.js$/, "export const initializeNativeFS = () => {};"],
  [/polyscript.esm.index\.js$/, WITHOUT_OBSERVER],
  [/polyscript.esm.listeners\.js$/, "export const addAllListeners = () => {};"],
  [/polyscript.esm.3rd-party\.js$/, "export const toml = null, zip = null;"],
  [/reflected-ffi.src.direct.index\.js$/, "export const decode = null, encode = null;"],
  [/idb-map.(index|sync)\.js$/, "export default class { sync() {} clear() {} close() {} }"],
];

// npm's MicroPython is built with Emscripten's debugging aids on, and has parts that we never use.
// Each row has a pattern for one such part, and its replacement.
const CUTS = [
  // This check runs for nearly every Python operation, and takes a third of the interpreter's time.
  [/assert\(wasmTable\.get\(funcPtr\)==func,"[^"]*"\),/, ""],
  // With this annotation esbuild drops the other checks, but keeps what their arguments do.
  [
    /function (assert|ignoredModuleProp|makeInvalidEarlyAccess)\(/g,
    "/* @__NO_SIDE_EFFECTS__ */ $&",
  ],
  // These lists of names only improve the error for a program that asks for one of them.
  [/\["writeI53ToI64",.*?\.forEach\(unexportedRuntimeSymbol\);/, ""],
  // Nothing here reads a file from the network piece by piece.
  [/forceLoadFile\(obj\)\{.*?node\.stream_ops=stream_ops,node\}/, ""],
  // Each import looks for files that are not there, and each miss would record a stack trace.
  [
    /ErrnoError:class extends Error\{.*?\}\}\}/,
    'ErrnoError:class{name="ErrnoError";constructor(errno){this.errno=errno}}',
  ],
];

function withCuts(path) {
  let source = readFileSync(path, "utf8");
  for (const [part, replacement] of CUTS) {
    if (source.search(part) < 0)
      throw new Error(`ttt/site/lean.mjs finds no ${part} in MicroPython.`);
    source = source.replace(part, replacement);
  }
  return source;
}

const plugins = (setup) => [{ name: "lean", setup }];

export const LEAN_PYSCRIPT = {
  plugins: plugins((build) => {
    for (const [filter, contents] of LEFT_OUT) build.onLoad({ filter }, () => ({ contents }));
  }),
};

export const LEAN_MICROPYTHON = {
  entryPoints: ["@micropython/micropython-webassembly-pyscript/micropython.mjs"],
  // With these definitions, esbuild drops the code that runs only in Node.
  define: { process: "undefined", "globalThis.process": "undefined" },
  external: ["node:*", "crypto", "fs", "path", "url"],
  plugins: plugins((build) => {
    build.onLoad({ filter: /\.mjs$/ }, ({ path }) => ({ contents: withCuts(path) }));
  }),
};
