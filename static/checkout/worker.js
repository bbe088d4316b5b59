// The search worker in the checkout: Pyodide, with the modules of `ttt` that pyscript.toml lists.
import { serve } from "../js/thinking.js";
import { parse } from "./config.js";

serve(async ({ config }) => {
  postMessage({ percent: 0 });
  const read = async (path) => (await fetch(new URL(path, config))).text();
  const { interpreter, files } = parse(await read(config));
  const python = await (await import(interpreter)).loadPyodide();
  async function copy(path) {
    python.FS.mkdirTree(`${python.FS.cwd()}/${python.PATH.dirname(path)}`);
    python.FS.writeFile(path, await read(path));
  }
  const modules = Object.keys(files).filter((path) => path.startsWith("ttt/"));
  await Promise.all(modules.map(copy));
  return python;
});
