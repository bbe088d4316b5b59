// Download files for the page and the worker, report progress, and notice damage. The runtimes' own
// loaders do neither, and a truncated file can leave them waiting for ever.

const STALL_MS = 10_000;
const nativeFetch = globalThis.fetch.bind(globalThis);
// Safari reuses a preloaded file only with these options. A sandboxed frame needs CORS instead.
const AS_PRELOADED = origin === "null" ? {} : { mode: "no-cors", credentials: "include" };

// The worker has no `boot`, and nobody reads its messages.
const say = (english, facts) => globalThis.boot?.say(english, facts) ?? english;
const nameOf = (url) => url.split("/").pop();

/** This error makes its message when that is read, since the player's language may arrive later. */
class FetchError extends Error {
  constructor(tell) {
    super();
    Object.defineProperty(this, "message", { get: tell });
  }
}

async function read(url, cache, onBytes) {
  const response = await nativeFetch(url, { ...AS_PRELOADED, cache });
  if (!response.ok) {
    const facts = { file: nameOf(url), status: response.status };
    throw new FetchError(() =>
      say("The file {file} is missing from the site (error {status}).", facts),
    );
  }
  const reader = response.body.getReader();
  const chunks = [];
  let length = 0;
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    chunks.push([part.value, length]);
    length += part.value.length;
    onBytes(length);
  }
  const bytes = new Uint8Array(length); // Joining them in a Blob costs a slow phone 50 ms.
  for (const [chunk, offset] of chunks) bytes.set(chunk, offset);
  return bytes;
}

/**
 * Return the bytes of `file`, a {url, size}. A second try bypasses the cache, which may hold a bad
 * copy.
 */
async function download(file, onBytes) {
  const facts = { file: nameOf(file.url) };
  let problem;
  for (const cache of ["default", "reload"]) {
    try {
      const bytes = await read(file.url, cache, onBytes);
      if (bytes.length === file.size) return bytes;
      problem = new FetchError(() => say("The file {file} arrived cut short or damaged.", facts));
    } catch (error) {
      const tell = () => say("The file {file} could not be downloaded.", facts);
      problem = error instanceof FetchError ? error : new FetchError(tell);
    }
  }
  throw problem;
}

/** Download `file` as `download` does, but reject if nothing arrives for STALL_MS. */
export function downloadUnlessStalled(file, onProgress) {
  return new Promise((resolve, reject) => {
    let timer;
    const wait = () => {
      onProgress();
      clearTimeout(timer);
      timer = setTimeout(reject, STALL_MS, new FetchError(() => say("A download has stopped.")));
    };
    wait();
    download(file, wait).then(resolve, reject);
  });
}

/** Return a function note(file, bytesSoFar), which reports how much of all `files` has arrived. */
export function meter(files, onPercent) {
  const total = files.reduce((sum, file) => sum + file.size, 0);
  const received = new Map();
  return (file, length) => {
    received.set(file, Math.min(length, file.size));
    onPercent(Math.floor((100 * [...received.values()].reduce((sum, part) => sum + part)) / total));
  };
}

/** Start to download `files`, and return a Map from each URL to the promise of its bytes. */
export function downloadAll(files, note) {
  return new Map(files.map((file) => [file.url, download(file, (length) => note(file, length))]));
}

/**
 * Replace `fetch`, so that a runtime's own requests are answered from `downloads` with the right
 * content type. Return a function that restores `fetch`.
 */
export function interceptFetch(downloads) {
  globalThis.fetch = async (request, options) => {
    const url = String(request.url ?? request);
    if (!downloads.has(url)) return nativeFetch(request, options);
    const type = url.endsWith(".wasm") ? "application/wasm" : "application/octet-stream";
    // Whoever started the download reports its failure. The runtime's fallbacks only add noise.
    const bytes = await downloads.get(url).catch(() => new Promise(() => {}));
    return new Response(bytes, { headers: { "Content-Type": type } });
  };
  return () => {
    globalThis.fetch = nativeFetch;
    downloads.clear();
  };
}

export const readBundle = (bytes) => JSON.parse(new TextDecoder().decode(bytes));

/** Write a bundle's files where the interpreter imports from, and return its `imports`. */
export function unpack({ FS }, { files, imports }) {
  const folders = new Set(Object.keys(files).map((path) => path.replace(/[^/]*$/, "")));
  const encoder = new TextEncoder();
  for (const folder of folders) FS.mkdirTree(`${FS.cwd()}/${folder}`);
  for (const [path, source] of Object.entries(files)) FS.writeFile(path, encoder.encode(source));
  return imports;
}
