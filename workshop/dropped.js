// This module lists the files that were dropped on the page, including those inside folders.

async function* entriesIn(folder) {
  const reader = folder.createReader();
  for (;;) {
    const entries = await new Promise((resolve) => reader.readEntries(resolve, () => resolve([])));
    if (!entries.length) return;
    yield* entries;
  }
}

async function* filesIn(folder, isClutter) {
  yield { path: `${folder.fullPath}/`, file: new Blob() };
  for await (const entry of entriesIn(folder)) {
    if (isClutter(entry.name)) continue;
    if (entry.isDirectory) yield* filesIn(entry, isClutter);
    else {
      const file = await new Promise((resolve) => entry.file(resolve, () => resolve(undefined)));
      yield { path: entry.fullPath, file };
    }
  }
}

/**
 * Resolve to a list of {path, file}, which ends early if it grows longer than `most`. Call this
 * during the drop event. A folder's own path ends with /, and a file that is gone is undefined.
 */
export async function droppedFiles(dataTransfer, isClutter, most) {
  const items = [...dataTransfer.items].filter((item) => item.kind === "file");
  const found = [];
  for (const [entry, file] of items.map((item) => [item.webkitGetAsEntry(), item.getAsFile()])) {
    const files = entry?.isDirectory ? filesIn(entry, isClutter) : [{ path: file.name, file }];
    for await (const one of files) if (found.push(one) > most) return found;
  }
  return found;
}
