// localStorage for Python. Even reading it can throw, and a write can fail at any time.
import { attempt } from "./attempt.js";

const { boot } = window;
export const { saveKey } = boot;

// An embedded board is a guest on somebody's page: it forgets everything when that closes.
class Memory {
  getItem(key) {
    return this[key] ?? null;
  }
  setItem(key, text) {
    this[key] = text;
  }
  removeItem(key) {
    delete this[key];
  }
  get length() {
    return Object.keys(this).length;
  }
}
const [memory, tabMemory] = [new Memory(), new Memory()];
const local = () => (boot.isEmbedded ? memory : localStorage);
const session = () => (boot.isEmbedded ? tabMemory : sessionStorage);

// Writes that wait for room, oldest first. Reads see them, so the page plays on from memory.
const unsaved = new Map(history.state?.unsaved);
// A change of language reloads the page, and they go along in its entry of the history.
if (unsaved.size) history.replaceState(null, "");
if (boot.language) boot.language.toCarry = () => (unsaved.size ? { unsaved } : history.state);
// What another tab has saved since is not to be overwritten.
addEventListener("storage", ({ key }) => unsaved.delete(key));

const readWhole = (key) => unsaved.get(key) ?? attempt(() => local().getItem(key) ?? "", "");
const trySet = (key, text) => attempt(() => local().setItem(key, text) ?? true, false);

function keysUnder(prefix) {
  const keys = new Set([...attempt(() => Object.keys(local()), []), ...unsaved.keys()]);
  return [...keys].filter((key) => key.startsWith(prefix));
}

/**
 * `text` as the browser writes JSON, or else a placeholder that is none. MicroPython's parser
 * accepts malformed text, splits escaped emoji, and has no room for over `limit` bytes.
 */
export function plainJson(text, limit) {
  if (new TextEncoder().encode(text).length > limit) return "(too long)";
  return text && attempt(() => JSON.stringify(JSON.parse(text)), "(damaged)");
}

export const canStore = () => attempt(() => local().length >= 0, false);

/** "" for a missing key. */
export const readStored = (key, limit) => plainJson(readWhole(key), limit);

/** "" removes the key. */
export function writeStored(key, text) {
  if (text) {
    unsaved.set(key, text);
    isAllStored();
  } else {
    unsaved.delete(key);
    attempt(() => local().removeItem(key));
  }
}

/** Tries the writes that wait, in order, so that none is stored without those before it. */
export function isAllStored() {
  for (const [key, text] of unsaved) {
    if (!trySet(key, text)) return false;
    unsaved.delete(key);
  }
  return true;
}

/** The rest of each key under `prefix`, greatest first by the fields that `order` names. */
export function listStored(prefix, order) {
  const names = order.split(" ").filter(Boolean);
  const rows = keysUnder(prefix).map((key) => {
    const fields = order && attempt(() => JSON.parse(readWhole(key)));
    return { rest: key.slice(prefix.length), numbers: names.map((name) => +fields?.[name] || 0) };
  });
  const ahead = (one, other) => other.numbers.map((n, at) => n - one.numbers[at]).find(Boolean);
  rows.sort((one, other) => ahead(one, other) ?? one.rest.localeCompare(other.rest));
  return JSON.stringify(rows.map(({ rest }) => rest));
}

/** JSON of how many keys under `prefix` hold each text. */
export function countStored(prefix) {
  const counts = new Map();
  for (const text of keysUnder(prefix).map(readWhole))
    counts.set(text, 1 + (counts.get(text) ?? 0));
  const plain = [...counts].map(([text, count]) => [plainJson(text, 1000), count]);
  return JSON.stringify(plain);
}

/** Moves what `key` holds to `saveKey:damaged:N`. If there is no room, leaves it. */
export function setAside(key) {
  const text = readWhole(key);
  let number = 1;
  while (!["", text].includes(readWhole(`${saveKey}:damaged:${number}`))) number += 1;
  writeStored(key, ""); // First, because two copies may not fit.
  if (!trySet(`${saveKey}:damaged:${number}`, text)) writeStored(key, text);
}

/** What only this tab sees. It outlasts a reload. */
export const readForTab = (key, limit) =>
  plainJson(attempt(() => session().getItem(key)) ?? "", limit);

export function writeForTab(key, text) {
  attempt(() => session().setItem(key, text));
}

// On itch.io, saves used to be kept under each upload's own folder. Take up the newest.
function adoptSaveOfEarlierUpload() {
  if (local().getItem(saveKey) !== null) return;
  const earlier = Object.keys(local())
    .filter((key) => boot.withoutUploadNumber(key) === saveKey)
    .sort((one, other) => one.localeCompare(other, "en", { numeric: true }));
  const own = earlier.find((key) => location.pathname.startsWith(key.split(":")[1]));
  if (earlier.length) local().setItem(saveKey, local().getItem(own ?? earlier.at(-1)));
}

attempt(adoptSaveOfEarlierUpload);
