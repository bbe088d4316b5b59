// Reads pyscript.toml for Pyodide, with the parser that PyScript itself uses.
import { parse as parseToml } from "../../node_modules/polyscript/esm/3rd-party/toml.js";

const interpreter = new URL("../../node_modules/pyodide/pyodide.mjs", import.meta.url).href;

export const parse = (text) => ({ ...parseToml(text), interpreter });
