// localStorage for Python. Even reading it can throw.
import { attempt } from "./attempt.js";

const { boot } = window;
export const { saveKey } = boot;

const readWhole = (key) => attempt(() => localStorage.getItem(key) ?? "", "");

export const canStore = () => attempt(() => localStorage.length >= 0, false);

/** "" for a missing key. Over `limit` bytes, a placeholder: the text would not fit in Python. */
export function readStored(key, limit) {
  const text = readWhole(key);
  return new TextEncoder().encode(text).length > limit ? "(too long)" : text;
}

export const writeStored = (key, text) =>
  attempt(() => localStorage.setItem(key, text) ?? true, false);

/** Moves what `key` holds to `key:damaged:N`. If there is no room, leaves it and says false. */
export function setAside(key) {
  const text = readWhole(key);
  let number = 1;
  while (!["", text].includes(readWhole(`${key}:damaged:${number}`))) number += 1;
  localStorage.removeItem(key); // First, because two copies may not fit.
  if (writeStored(`${key}:damaged:${number}`, text)) return true;
  writeStored(key, text);
  return false;
}

// On itch.io, saves used to be kept under each upload's own folder. Take up the newest.
function adoptSaveOfEarlierUpload() {
  if (localStorage.getItem(saveKey) !== null) return;
  const earlier = Object.keys(localStorage)
    .filter((key) => boot.withoutUploadNumber(key) === saveKey)
    .sort((one, other) => one.localeCompare(other, "en", { numeric: true }));
  const own = earlier.find((key) => location.pathname.startsWith(key.split(":")[1]));
  if (earlier.length) localStorage.setItem(saveKey, localStorage.getItem(own ?? earlier.at(-1)));
}

attempt(adoptSaveOfEarlierUpload);
