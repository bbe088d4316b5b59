// Start the search worker in the checkout: load Pyodide, and the files that pyscript.toml lists.
import { serve } from "../js/thinking.js";
import { parse } from "./config.js";

serve(async ({ config }) => {
  postMessage({ percent: 0 });
  const get = (url) => fetch(new URL(url, config));
  const { interpreter, files } = parse(await (await get(config)).text());
  const python = await (await import(interpreter)).loadPyodide();
  const { FS, PATH } = python;
  async function copy([url, target]) {
    const name = !target || target.endsWith("/") ? PATH.basename(url) : "";
    const path = PATH.join(FS.cwd(), target + name);
    FS.mkdirTree(PATH.dirname(path));
    FS.writeFile(path, new Uint8Array(await (await get(url)).arrayBuffer()));
  }
  await Promise.all(Object.entries(files).map(copy));
  return python;
});
