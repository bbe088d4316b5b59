// This module stores a class in IndexedDB. In localStorage it would crowd out the saved games.
// Changes are a JSON object from keys to texts, with "" for a key that is removed.
import { saveKey } from "../static/js/storage.js";

const NAME = saveKey.replace(/save$/, "workshop:class");
const RECORDS = "records";
const otherTabs = new BroadcastChannel(NAME);

function finished(target, event) {
  return new Promise((resolve, reject) => {
    target.addEventListener(event, () => resolve(target.result));
    target.onerror = target.onabort = () => reject(target.error ?? new Error("Not stored."));
  });
}

async function openDatabase() {
  const request = indexedDB.open(NAME, 1);
  request.onupgradeneeded = () => request.result.createObjectStore(RECORDS);
  return finished(request, "success");
}

/** Open the database, and resolve to {read, write}. `onChange` gets other tabs' changes. */
export async function openClassStorage(onChange) {
  const database = await openDatabase();
  otherTabs.onmessage = ({ data }) => onChange(data);
  return {
    async read() {
      const records = database.transaction(RECORDS).objectStore(RECORDS);
      const requests = [records.getAllKeys(), records.getAll()];
      const [keys, texts] = await Promise.all(requests.map((one) => finished(one, "success")));
      return JSON.stringify(Object.fromEntries(keys.map((key, at) => [key, texts[at]])));
    },
    async write(changes) {
      const transaction = database.transaction(RECORDS, "readwrite");
      for (const [key, text] of Object.entries(JSON.parse(changes))) {
        if (text) transaction.objectStore(RECORDS).put(text, key);
        else transaction.objectStore(RECORDS).delete(key);
      }
      transaction.commit();
      await finished(transaction, "complete");
      otherTabs.postMessage(changes);
    },
  };
}
