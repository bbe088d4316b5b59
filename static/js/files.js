// Files to and from the player's device.
import { attempt } from "./attempt.js";
import { plainJson } from "./storage.js";

export function download(name, text, type = "application/json") {
  const href = URL.createObjectURL(new Blob([text], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** A file that Python writes piece by piece, since it has no room for a long text. */
export function newFile() {
  const pieces = [];
  return { add: (text) => pieces.push(text), save: (name) => download(name, pieces.join("")) };
}

/**
 * The JSON in the file that the open sheet's input holds, for Python to read piece by piece.
 * Each method takes the name of a field of the file's object, or "" for that object itself.
 */
export async function readChosenFile(limit) {
  const input = document.querySelector("#sheet input[type=file]");
  const [file] = input.files;
  input.value = ""; // Or choosing the same file again would be no change.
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
