// Manage the address bar and the Back button. A link is read from the address once, and then
// cleared. A live game keeps its own fragment there, because an app's "Open in browser" takes the
// address along.
import { attempt } from "./attempt.js";
import { readTextForTab, writeForTab } from "./storage.js";

const { boot } = window;
const sheet = document.getElementById("sheet");
// With this, the tab knows its own address after a reload, and does not open it as a link.
const KEY = `${boot.saveKey}:address`;
let own = readTextForTab(KEY);

function write(state) {
  // An embedded board keeps its link, having no save for a reload to resume.
  if (boot.isEmbedded) return;
  attempt(() => history.replaceState(state, "", location.pathname + location.search + own));
}

/**
 * Return the fragment, or "" if this tab wrote it. It is cut just past `limit`, so that a huge text
 * stays out of Python's memory.
 */
export const readFragment = (limit) =>
  location.hash === own && !boot.isEmbedded ? "" : location.hash.slice(0, "#".length + limit + 1);

export const clearFragment = () => write(null);

export function showAddress(fragment) {
  if (fragment === own && (!own || location.hash === own)) return;
  own = fragment;
  writeForTab(KEY, own);
  write(history.state);
}

// A history entry that a sheet has added may hold an old address, so write the current address.
addEventListener("popstate", ({ state }) => state && write(state));

/** Make Back close the open sheet, by giving the sheet a history entry above the page's own. */
export function holdBackButton() {
  if (history.state === "sheet") return;
  attempt(() => {
    history.replaceState("under sheet", "");
    history.pushState("sheet", "");
  });
}

// Closing a sheet leaves its entry, since going back by script would race with links and reloads.
// Back therefore skips that entry when no sheet is open.
addEventListener("popstate", ({ state }) => {
  if (state !== "under sheet") return;
  if (sheet.open) sheet.close();
  else history.back();
});
