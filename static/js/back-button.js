// Back closes an open sheet. For that a sheet has an entry in the history, above the page's own.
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
// So Back passes over it.
addEventListener("popstate", ({ state }) => {
  if (state !== "under sheet") return;
  if (sheet.open) sheet.close();
  else history.back();
});
