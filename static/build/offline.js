// Ask the service worker in sw.js to keep the site for offline play, and watch for new releases.

const RETRY_MS = [1000, 4000, 15_000, 60_000];
const CATCH_UP_MS = 15_000;
const HAND_OVER_MS = 2000;
const root = document.documentElement;
const atRoot = (path) => new URL(path, window.boot.siteRoot);

/** Return the id of the host's current release, or undefined if the host cannot be reached. */
async function hostsRelease() {
  try {
    const options = { cache: "no-store", signal: AbortSignal.timeout(3000) };
    return (await (await fetch(atRoot("release.json"), options)).json()).release;
  } catch {
    return undefined;
  }
}

export const isOutdated = async (site) => ((await hostsRelease()) ?? site.release) !== site.release;

const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const leaves = (worker, state) =>
  worker?.state === state &&
  new Promise((resolve) => worker.addEventListener("statechange", resolve));

/** Update the offline copy to the host's release. Reject if there is no copy. */
async function catchUp() {
  const registration = await navigator.serviceWorker.getRegistration();
  if (registration.scope !== atRoot(".").href || !(await hostsRelease())) return;
  await registration.update();
  const next = registration.installing ?? registration.waiting;
  await leaves(next, "installing");
  await Promise.race([leaves(next, "installed"), sleep(HAND_OVER_MS)]);
  // A busy old worker can hold on for minutes. The next page registers again, and finds the caches.
  if (next?.state === "installed") await registration.unregister();
}

/** Update the offline copy, and then reload. A plain reload would get that copy, however old. */
export function reload() {
  Promise.race([catchUp().catch(() => {}), sleep(CATCH_UP_MS)]).then(() => location.reload());
}

/**
 * Send the event ttt:update whenever a reload would bring a new release. Return the function
 * keepOffline(runtime).
 */
export function watchReleases(site) {
  const wanted = new Set();
  let failures = 0;
  let isBehind = false;
  let timer;

  function retryLater() {
    clearTimeout(timer);
    if (failures < RETRY_MS.length) timer = setTimeout(synchronise, RETRY_MS[failures++]);
  }

  function ask(worker) {
    const { release } = site;
    // A language that is on offer is kept too, so that the player can accept it offline.
    const language = document.getElementById("language-offer")?.lang || root.lang;
    for (const runtime of wanted) worker.postMessage({ release, runtime, language });
  }

  async function onAnswer({ data: { release, runtime, kept } }) {
    if (!kept) retryLater();
    else if (runtime === (site.group ?? root.dataset.python)) {
      root.dataset.offline = "ready";
      dispatchEvent(new Event("ttt:offline"));
    }
    // After a hard reload it is the worker that is behind, and not the page.
    if (release !== site.release && release === (await hostsRelease())) {
      dispatchEvent(new Event("ttt:update"));
    }
  }

  async function synchronise() {
    try {
      const { serviceWorker } = navigator;
      serviceWorker.onmessage = onAnswer;
      serviceWorker.oncontrollerchange = () => ask(serviceWorker.controller);
      // The present controller may belong to another copy of the site, in a folder above this one.
      const registration = await serviceWorker.register(atRoot("sw.js"));
      if (isBehind) await registration.update();
      follow(registration);
    } catch {
      retryLater();
    }
  }

  function follow({ active, waiting, installing }) {
    // A message would wake the old worker as it hands over, and hold up the new one for minutes.
    const next = installing ?? waiting;
    if (!next) return ask(active);
    next.onstatechange = () => {
      if (next.state !== "redundant") return;
      if (active) ask(active);
      isBehind = Boolean(active);
      retryLater();
    };
  }

  async function onReturn() {
    if (document.hidden || root.dataset.state !== "ready") return;
    const isKept = root.dataset.offline === "ready";
    isBehind = await isOutdated(site);
    failures = 0;
    // With an offline copy, the offer waits until that copy is the new release.
    if (isBehind && !isKept) dispatchEvent(new Event("ttt:update"));
    if (isBehind || !isKept) synchronise();
  }

  for (const kind of ["visibilitychange", "focus", "online"]) addEventListener(kind, onReturn);
  return (runtime) => {
    wanted.add(runtime);
    synchronise();
  };
}
