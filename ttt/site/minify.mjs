// This is the build's only step in Node. It reads a job from standard input, and writes the
// minified files to standard output. Both are JSON.
import { readFileSync } from "node:fs";
import { posix } from "node:path";
import { build } from "esbuild";
import { readCatalogue } from "../../static/checkout/po.js";
import { LEAN_MICROPYTHON, LEAN_PYSCRIPT } from "./lean.mjs";

const inputs = [];
const addresses = [];

// The styles go inline, so an address in them must be relative to the page, not static/css/.
const addressFromPage = {
  name: "address-from-page",
  setup(build) {
    build.onResolve({ filter: /.*/ }, ({ kind, path }) => {
      if (kind !== "url-token") return undefined;
      addresses.push(/^([a-z]+:|[/#])/i.test(path) ? path : posix.join("static/css", path));
      return { path: addresses.at(-1), external: true };
    });
  },
};

async function minify(options) {
  const { outputFiles, metafile } = await build({
    minify: true,
    target: ["chrome110", "firefox110", "safari16.4"],
    charset: "utf8",
    legalComments: "none", // licences.txt has them in full.
    preserveSymlinks: true,
    metafile: true,
    write: false,
    logLevel: "silent",
    ...options,
  });
  inputs.push(...Object.keys(metafile.inputs));
  return outputFiles[0].text;
}

const bundled = { bundle: true, format: "esm" };
const inline = (contents, loader) => ({ stdin: { contents, loader, resolveDir: process.cwd() } });

function styleOf(stylesheets) {
  const imports = stylesheets.map((path) => `@import ${JSON.stringify(`./${path}`)};`);
  return minify({ bundle: true, ...inline(imports.join(""), "css"), plugins: [addressFromPage] });
}

function catalogueAt(path) {
  const code = posix.basename(path, ".po");
  try {
    return [code, readCatalogue(code, readFileSync(path, "utf8"))];
  } catch (error) {
    throw new Error(`${path}: ${error.message}`);
  }
}

async function run({ modules, scripts, pages, translations, cutsPyScript }) {
  const files = {};
  for (const path of modules) files[path] = await minify({ ...bundled, entryPoints: [path] });
  for (const path of scripts) files[path] = await minify({ entryPoints: [path] });
  const styles = await Promise.all(pages.map(styleOf));
  const core = inline('export { hooks } from "@pyscript/core";', "js");
  const pyscript = cutsPyScript && (await minify({ ...bundled, ...core, ...LEAN_PYSCRIPT }));
  const micropython = await minify({ ...bundled, ...LEAN_MICROPYTHON });
  const catalogues = Object.fromEntries(translations.map(catalogueAt));
  return { files, styles, pyscript, micropython, catalogues, inputs, addresses };
}

try {
  console.log(JSON.stringify(await run(JSON.parse(readFileSync(0, "utf8")))));
} catch (error) {
  const { location, text } = error.errors?.[0] ?? { text: error.message };
  console.error(location ? `${location.file}, line ${location.line}: ${text}` : text);
  process.exitCode = 1;
}
