// Read pyscript.toml for Pyodide, with the parser that PyScript itself uses. This is a file of its
// own because PyScript loads it by its URL, as the `config-parser`.
import { parse as parseToml } from "../../node_modules/polyscript/esm/3rd-party/toml.js";

const interpreter = new URL("../../node_modules/pyodide/pyodide.mjs", import.meta.url).href;

export const parse = (text) => ({ ...parseToml(text), interpreter });
