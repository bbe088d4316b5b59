// Give Python safe access to localStorage. Even a read can throw, and a write can fail at any time.
import { attempt } from "./attempt.js";
import { Index } from "./storage-index.js";
import { nextTask } from "./tasks.js";

const { boot } = window;
export const { saveKey } = boot;
// This is room for about 500 more games on 3×3.
const SPARE_CHARACTERS = 250_000;
const MOST_BYTES_A_CHARACTER = 3;
const indexes = new Map();

// An embedded board stores its data in memory, so it leaves nothing behind when its page closes.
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

// These writes wait for room, oldest first. Reads see them, so the page plays on from memory.
const unsaved = new Map(history.state?.unsaved);
// A change of language reloads the page, so the unsaved writes go along in its history entry.
if (unsaved.size) history.replaceState(null, "");
if (boot.language) boot.language.toCarry = () => (unsaved.size ? { unsaved } : history.state);
// An unsaved write must not overwrite what another tab has saved since.
addEventListener("storage", ({ key }) => {
  unsaved.delete(key);
  if (key) noteChange(key);
  else indexes.clear();
});
// A page that comes back from the browser's history has missed those events.
addEventListener("pageshow", ({ persisted }) => persisted && indexes.clear());

const readWhole = (key) => unsaved.get(key) ?? attempt(() => local().getItem(key) ?? "", "");
const trySet = (key, text) => attempt(() => local().setItem(key, text) ?? true, false);

function indexOf(prefix) {
  if (!indexes.has(prefix)) {
    const index = new Index((name) => readWhole(prefix + name));
    for (const keys of [attempt(() => Object.keys(local()), []), unsaved.keys()]) {
      for (const key of keys) if (key.startsWith(prefix)) index.add(key.slice(prefix.length));
    }
    indexes.set(prefix, index);
  }
  return indexes.get(prefix);
}

function noteChange(key) {
  for (const [prefix, index] of indexes) {
    if (key.startsWith(prefix)) index[readWhole(key) ? "add" : "remove"](key.slice(prefix.length));
  }
}

/**
 * Return `text` as the browser writes JSON, or else a placeholder that is not valid JSON.
 * MicroPython's parser accepts malformed text, splits escaped emoji, and has no room for more than
 * `limit` bytes.
 */
export function plainJson(text, limit) {
  const mayBeLong = text.length * MOST_BYTES_A_CHARACTER > limit;
  if (mayBeLong && new TextEncoder().encode(text).length > limit) return "(too long)";
  return text && attempt(() => JSON.stringify(JSON.parse(text)), "(damaged)");
}

export const canStore = () => attempt(() => local().length >= 0, false);

/** Return the JSON under `key`, or "" if the key is missing. */
export const readStored = (key, limit) => plainJson(readWhole(key), limit);

/** Store `text` under `key`, or remove the key if `text` is "". */
export function writeStored(key, text) {
  if (text) {
    unsaved.set(key, text);
    isAllStored();
  } else {
    unsaved.delete(key);
    attempt(() => local().removeItem(key));
  }
  noteChange(key);
}

/**
 * Try the unsaved writes, and say whether all succeeded. They go in order, so that none is stored
 * without those before it.
 */
export function isAllStored() {
  for (const [key, text] of unsaved) {
    if (!trySet(key, text)) return false;
    unsaved.delete(key);
  }
  return true;
}

/** Return the matching keys under `prefix`, less that prefix. `query` is JSON for Index.find. */
export const listStored = (prefix, query) => indexOf(prefix).find(JSON.parse(query));

/** Return JSON that says how many keys under `prefix` hold each text. */
export function countStored(prefix) {
  const counts = [...indexOf(prefix).countTexts()];
  return JSON.stringify(counts.map(([text, count]) => [plainJson(text, 1000), count]));
}

/** Read the keys under `prefix` in slices, and sort them, so that the first search is quick. */
export async function readAhead(prefix, order) {
  for (const _ of indexOf(prefix).parseAll()) await nextTask();
  indexOf(prefix).find({ order });
}

/** Say whether storage is nearly full. Browsers do not tell, so this tries a large write. */
export function isRoomShort() {
  const key = `${saveKey}:spare`;
  const fits = trySet(key, " ".repeat(SPARE_CHARACTERS));
  attempt(() => local().removeItem(key));
  return !fits && canStore();
}

// An installed app is exempt from Safari's erasing of sites that have not been visited.
let isKept = matchMedia("(display-mode: standalone)").matches;
const noteKept = (answer) => (isKept ||= answer);
navigator.storage?.persisted?.().then(noteKept, () => {});

export const isStorageKept = () => isKept;

/** Ask the browser never to erase this site's storage, and resolve to whether it agrees. */
export const keepStorage = async () =>
  noteKept(Boolean(await navigator.storage?.persist?.().catch(() => false)));

/** Move a damaged value from `key` to `saveKey:damaged:N`. If there is no room, leave it. */
export function setAside(key) {
  const text = readWhole(key);
  let number = 1;
  while (!["", text].includes(readWhole(`${saveKey}:damaged:${number}`))) number += 1;
  writeStored(key, ""); // Remove it first, because two copies may not fit.
  if (!trySet(`${saveKey}:damaged:${number}`, text)) writeStored(key, text);
}

/** Return a text that only this tab sees. It outlasts a reload. */
export const readTextForTab = (key) => attempt(() => session().getItem(key)) ?? "";

export const readForTab = (key, limit) => plainJson(readTextForTab(key), limit);

export function writeForTab(key, text) {
  attempt(() => session().setItem(key, text));
}

// On itch.io, an old save may be stored under the folder of one upload. Adopt this upload's save,
// or else the newest.
function adoptSaveOfEarlierUpload() {
  if (local().getItem(saveKey) !== null) return;
  const earlier = Object.keys(local())
    .filter((key) => boot.withoutUploadNumber(key) === saveKey)
    .sort((one, other) => one.localeCompare(other, "en", { numeric: true }));
  const own = earlier.find((key) => location.pathname.startsWith(key.split(":")[1]));
  if (earlier.length) local().setItem(saveKey, local().getItem(own ?? earlier.at(-1)));
}

attempt(adoptSaveOfEarlierUpload);
