// Offline play. Every file but the page has its content's hash in its path, so the page alone
// decides which release runs. A new worker can therefore take over at once: an open page goes
// on asking for its own files, which stay cached until no page needs them.

// The build fills this in: {id, groups: {name: {cache, files: {path: integrity}}}, precache}.
const RELEASE = {};

const SCOPE = new URL(self.registration.scope);
const PREFIX = `ttt:${SCOPE.pathname}:`;
const PAGE = "index.html";
const cacheName = (group) => PREFIX + RELEASE.groups[group].cache;

// Hosts may add to HTML, so the page is known by its release and not by its hash.
// Some hosts redirect index.html to the folder; others serve no folder.
async function fetchPage() {
  for (const path of ["./", PAGE]) {
    const response = await fetch(path, { cache: "reload" });
    const html = await response.text();
    if (response.ok && html.includes(RELEASE.id)) {
      return new Response(html, { headers: { "Content-Type": "text/html; charset=utf-8" } });
    }
  }
  throw new Error("The host is serving the page of another release.");
}

async function fetchFile(path, integrity) {
  if (path === PAGE) return fetchPage();
  const response = await fetch(path, { integrity, cache: "force-cache" }).catch(() =>
    fetch(path, { integrity, cache: "reload" }),
  );
  const type = path.endsWith(".js") ? "text/javascript" : response.headers.get("Content-Type");
  return new Response(await response.blob(), { headers: { "Content-Type": type } });
}

/** Stores all of a group's files, or none. */
async function keep(group) {
  const files = Object.entries(RELEASE.groups[group].files);
  const name = cacheName(group);
  const held = (await caches.has(name)) ? await (await caches.open(name)).keys() : [];
  if (held.length === files.length) return;
  const responses = await Promise.all(files.map((file) => fetchFile(...file)));
  const cache = await caches.open(name);
  try {
    await Promise.all(files.map(([path], index) => cache.put(path, responses[index])));
  } catch (error) {
    await caches.delete(name);
    throw error;
  }
}

async function dropOtherReleases() {
  const names = await caches.keys();
  const pages = await self.clients.matchAll({ type: "window" });
  const { installing, waiting } = self.registration;
  if (pages.length > 1 || installing || waiting) return;
  const wanted = Object.keys(RELEASE.groups).map(cacheName);
  const stale = names.filter((name) => name.startsWith(PREFIX) && !wanted.includes(name));
  await Promise.all(stale.map((name) => caches.delete(name)));
}

async function answer({ data: { release, runtime }, source }) {
  const groups = new Set([...RELEASE.precache, runtime]);
  const outcomes = await Promise.allSettled([...groups].map(keep));
  await self.clients.claim();
  if (release === RELEASE.id) await dropOtherReleases();
  const kept = outcomes.every(({ status }) => status === "fulfilled");
  source.postMessage({ release: RELEASE.id, runtime, kept });
}

async function cachedOrFetched(request, path, options) {
  return (await caches.match(path, options)) ?? fetch(request);
}

self.addEventListener("install", (event) => {
  event.waitUntil(Promise.all(RELEASE.precache.map(keep)).then(() => self.skipWaiting()));
});

self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));

self.addEventListener("message", (event) => event.waitUntil(answer(event)));

self.addEventListener("fetch", (event) => {
  const { origin, pathname } = new URL(event.request.url);
  if (origin !== SCOPE.origin || !pathname.startsWith(SCOPE.pathname)) return;
  const path = pathname.slice(SCOPE.pathname.length) || PAGE;
  if (path.startsWith("assets/")) {
    event.respondWith(cachedOrFetched(event.request, path));
  } else if (Object.hasOwn(RELEASE.groups.shell.files, path)) {
    event.respondWith(cachedOrFetched(event.request, path, { cacheName: cacheName("shell") }));
  }
});
