// Save files to the player's device, and read files from it.
import { attempt } from "./attempt.js";
import { plainJson } from "./storage.js";

export function download(name, text, type = "application/json") {
  const href = URL.createObjectURL(new Blob([text], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Return a file that Python writes piece by piece, since Python has no room for a long text. */
export function newFile() {
  const pieces = [];
  return { add: (text) => pieces.push(text), save: (name) => download(name, pieces.join("")) };
}

/**
 * Parse the JSON file that was chosen in the open sheet, and return an object through which Python
 * reads it piece by piece. Each method takes the name of a top-level field, or "" for the whole
 * object.
 */
export async function readChosenFile(limit) {
  const input = document.querySelector("#sheet input[type=file]");
  const [file] = input.files;
  input.value = ""; // Otherwise choosing the same file again would fire no change event.
  const isTooLong = file?.size > limit;
  const text = isTooLong ? "" : await file?.text().catch(() => "");
  const whole = attempt(() => JSON.parse(text));
  const part = (name) => (name ? whole[name] : whole);
  const kinds = { Array: "list", Object: "object" };
  return {
    kindOf: (name) =>
      isTooLong ? "too long" : (kinds[{}.toString.call(part(name)).slice(8, -1)] ?? ""),
    keysOf: (name) => Object.keys(part(name)),
    read: (name, key, limit) =>
      Object.hasOwn(part(name), key)
        ? attempt(() => plainJson(JSON.stringify(part(name)[key]), limit), "(damaged)")
        : "",
    drop: (name, key) => delete part(name)[key],
  };
}
