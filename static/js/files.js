// Files to and from the player's device.
import { plainJson } from "./storage.js";

export function download(name, text, type = "application/json") {
  const href = URL.createObjectURL(new Blob([text], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** The JSON in the file that the open sheet's input holds, or else a placeholder that is none. */
export async function readChosenFile(limit) {
  const input = document.querySelector("#sheet input[type=file]");
  const [file] = input.files;
  input.value = ""; // Or choosing the same file again would be no change.
  if (file?.size > limit) return "(too long)";
  return plainJson((await file?.text().catch(() => "")) ?? "", limit);
}
