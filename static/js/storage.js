// localStorage for Python. Even reading it can throw, and MicroPython cannot catch that.

export const { saveKey } = window.boot;

function attempt(action, fallback) {
  try {
    return action();
  } catch {
    return fallback;
  }
}

export const canStore = () => attempt(() => localStorage.length >= 0, false);

/** "" for a missing key. Over `limit` bytes, a placeholder: the text would not fit in Python. */
export function readStored(key, limit) {
  const text = attempt(() => localStorage.getItem(key) ?? "", "");
  return new TextEncoder().encode(text).length > limit ? "(too long)" : text;
}

export const writeStored = (key, text) =>
  attempt(() => localStorage.setItem(key, text) ?? true, false);

/** Moves what `key` holds to `key:damaged:N`. If there is no room, leaves it and says false. */
export function setAside(key) {
  const text = readStored(key, Infinity);
  let number = 1;
  while (!["", text].includes(readStored(`${key}:damaged:${number}`, Infinity))) number += 1;
  localStorage.removeItem(key); // First, because two copies may not fit.
  if (writeStored(`${key}:damaged:${number}`, text)) return true;
  writeStored(key, text);
  return false;
}

// On itch.io, saves used to be kept under each upload's own folder. Take up the newest.
function adoptSaveOfEarlierUpload() {
  if (localStorage.getItem(saveKey) !== null) return;
  const earlier = Object.keys(localStorage)
    .filter((key) => key.replace(/^ttt:\/html\/[\d-]+\//, "ttt:/html/*/") === saveKey)
    .sort((one, other) => one.localeCompare(other, "en", { numeric: true }));
  const own = earlier.find((key) => location.pathname.startsWith(key.split(":")[1]));
  if (earlier.length) localStorage.setItem(saveKey, localStorage.getItem(own ?? earlier.at(-1)));
}

attempt(adoptSaveOfEarlierUpload);
