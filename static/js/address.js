// The fragment in the address bar. A link is read from it once. A live game keeps its own there,
// because "Open in browser" takes that address along.
import { attempt } from "./attempt.js";
import { readTextForTab, writeForTab } from "./storage.js";

const { boot } = window;
// With this, the tab knows its own address after a reload, and does not open it as a link.
const KEY = `${boot.saveKey}:address`;
let own = readTextForTab(KEY);

function write(state) {
  // An embedded board keeps its link, having no save for a reload to resume.
  if (boot.isEmbedded) return;
  attempt(() => history.replaceState(state, "", location.pathname + location.search + own));
}

/** It is cut short, so that a huge text stays out of Python's memory. */
export const readFragment = (limit) =>
  location.hash === own && !boot.isEmbedded ? "" : location.hash.slice(0, "#".length + limit + 1);

export const clearFragment = () => write(null);

export function showAddress(fragment) {
  if (fragment === own && (!own || location.hash === own)) return;
  own = fragment;
  writeForTab(KEY, own);
  write(history.state);
}

// The entries that a sheet adds to the history still have the address of their time.
addEventListener("popstate", ({ state }) => state && write(state));
