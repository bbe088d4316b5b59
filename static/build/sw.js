// This service worker provides offline play. Every file but the page has its content's hash in its
// path, so the page alone decides which release runs. A new worker can therefore take over at once:
// an open page goes on asking for its own files, which stay cached until no page needs them.

// The build defines this: {id, groups: {name: {cache, files: {path: integrity}}}, precache}.
const { RELEASE } = self;

const SCOPE = new URL(self.registration.scope);
const PREFIX = `ttt:${SCOPE.pathname}:`;
const PAGE = "index.html";
const WORKSHOP_PAGE = `workshop/${PAGE}`;
const ON_REQUEST = /^(workshop|live|openings|language-)/;
const STRANDED_AFTER_MS = 3000;
const cacheName = (group) => PREFIX + RELEASE.groups[group].cache;
const groupsFor = (wish) => (wish === "workshop" ? [wish, "pyodide"] : [wish]);
const pathOf = ({ pathname }) =>
  decodeURI(pathname.slice(SCOPE.pathname.length)).replace(/(^|\/)$/, `$1${PAGE}`);
const openPages = (options) => self.clients.matchAll({ type: "window", ...options });
// This holds the ids of the pages that cannot have been harmed when this worker took over. It stays
// undefined if this worker replaces no other.
let unharmed;

// The host's headers stay, since some are its security policy. The body is no longer encoded.
function toKeep(response, body, type) {
  const headers = new Headers(response.headers);
  for (const name of ["Content-Encoding", "Content-Length", "Vary"]) headers.delete(name);
  if (type) headers.set("Content-Type", type);
  return new Response(body, { headers });
}

// Hosts may add to HTML, so the page is known by its release and not by its hash.
// Some hosts redirect index.html to the folder; others serve no folder.
async function fetchPage(page) {
  for (const path of [`./${page.slice(0, -PAGE.length)}`, page]) {
    const response = await fetch(path, { cache: "reload" });
    const html = await response.text();
    if (response.ok && html.includes(RELEASE.id)) {
      return toKeep(response, html, "text/html; charset=utf-8");
    }
  }
  throw new Error("The host is serving the page of another release.");
}

// `integrity` is empty for files that a host may rewrite without harm, such as pictures.
async function fetchFile(path, integrity) {
  if (path === PAGE || path === WORKSHOP_PAGE) return fetchPage(path);
  const attempt = async (cache) => {
    const response = await fetch(path, { integrity, cache });
    if (!response.ok) throw new Error(`${path} is missing.`);
    return toKeep(response, await response.blob(), path.endsWith(".js") && "text/javascript");
  };
  return attempt(path.startsWith("assets/") ? "force-cache" : "no-cache").catch(() =>
    attempt("reload"),
  );
}

/** Cache all of a group's files, or none of them. */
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

/** Return the optional groups that the player has used, which a new release must keep too. */
async function groupsUsedBefore() {
  const names = await caches.keys();
  const isUsed = (group) => names.some((name) => name.startsWith(`${PREFIX}${group}-`));
  const used = Object.keys(RELEASE.groups).filter(
    (group) => ON_REQUEST.test(group) && isUsed(group),
  );
  return used.flatMap(groupsFor);
}

async function dropOtherReleases() {
  const names = await caches.keys();
  const pages = await openPages();
  const { installing, waiting } = self.registration;
  if (pages.length > 1 || installing || waiting) return;
  const wanted = Object.keys(RELEASE.groups).map(cacheName);
  const stale = names.filter((name) => name.startsWith(PREFIX) && !wanted.includes(name));
  await Promise.all(stale.map((name) => caches.delete(name)));
}

async function answer({ data: { release, runtime, language }, source }) {
  unharmed?.add(source.id);
  const spoken = [`language-${language}`].filter((group) => RELEASE.groups[group]);
  const groups = new Set([...RELEASE.precache, ...groupsFor(runtime), ...spoken]);
  const outcomes = await Promise.allSettled([...groups].map(keep));
  await self.clients.claim();
  if (release === RELEASE.id) await dropOtherReleases();
  const kept = outcomes.every(({ status }) => status === "fulfilled");
  source.postMessage({ release: RELEASE.id, runtime, kept });
}

// Search one cache at a time, because `caches.match` can reject in Safari.
async function findKept(path) {
  const group = path === WORKSHOP_PAGE ? "workshop" : "shell";
  const names = path.startsWith("assets/") ? await caches.keys() : [cacheName(group)];
  for (const name of names.filter((name) => name.startsWith(PREFIX))) {
    if (!(await caches.has(name))) continue; // Opening a missing cache would create it.
    const response = await (await caches.open(name)).match(path);
    if (response) return response;
  }
}

async function keptOrFetched(request, path) {
  return (await findKept(path).catch(() => undefined)) ?? fetch(request);
}

// Reload any page that failed to start while this worker took over. While Chromium stops the old
// worker, it sends that worker's requests to the host, where the old files are gone. A page that
// opens just then loses its scripts, and so cannot reload itself. A page that has started sends a
// message, unless it is embedded.
async function restartStranded() {
  for (const page of await openPages()) {
    const url = new URL(page.url);
    const isSilentByDesign = /embed/i.test(url.search) || !pathOf(url).endsWith(PAGE);
    if (unharmed.has(page.id) || isSilentByDesign) continue;
    if (url.hash) url.search += "&"; // Going to the same address would only scroll to its fragment.
    page.navigate(url).catch(() => {}); // It may have closed.
  }
}

async function install() {
  if (self.registration.active) {
    const pages = await openPages({ includeUncontrolled: true });
    unharmed = new Set(pages.map(({ id }) => id));
  }
  await Promise.all([...RELEASE.precache, ...(await groupsUsedBefore())].map(keep));
  await self.skipWaiting();
}

self.addEventListener("install", (event) => event.waitUntil(install()));

self.addEventListener("activate", (event) => {
  event.waitUntil(self.clients.claim());
  // The event does not wait for this, since every request waits for the event.
  if (unharmed) setTimeout(restartStranded, STRANDED_AFTER_MS);
});

self.addEventListener("message", (event) => event.waitUntil(answer(event)));

self.addEventListener("fetch", (event) => {
  unharmed?.add(event.resultingClientId);
  const url = new URL(event.request.url);
  if (url.origin !== SCOPE.origin || !url.pathname.startsWith(SCOPE.pathname)) return;
  const path = pathOf(url);
  const isKept = path === WORKSHOP_PAGE || Object.hasOwn(RELEASE.groups.shell.files, path);
  if (isKept || path.startsWith("assets/")) {
    event.respondWith(keptOrFetched(event.request, path));
  }
});
