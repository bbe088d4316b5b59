// Make Back close the open sheet, by giving the sheet a history entry above the page's own.
import { attempt } from "./attempt.js";

const sheet = document.getElementById("sheet");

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
