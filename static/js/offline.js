// The page's side of the service worker (static/sw.js).

/** Has the site and `runtime` stored for offline use, and reports how that went. */
export async function keepOffline(site, runtime) {
  const { serviceWorker } = navigator;
  const root = document.documentElement;
  const ask = (worker) => worker.postMessage({ release: site.release, runtime });
  serviceWorker.onmessage = ({ data }) => {
    if (data.kept && data.runtime === root.dataset.python) root.dataset.offline = "ready";
    if (data.release !== site.release) dispatchEvent(new Event("ttt:update"));
  };
  serviceWorker.oncontrollerchange = () => ask(serviceWorker.controller);
  // The present controller may belong to another copy of the site, in a folder above this one.
  const { active, waiting, installing } = await serviceWorker.register("sw.js");
  // A message would wake the old worker as it hands over, and hold up the new one for minutes.
  const next = installing ?? waiting;
  if (next) next.onstatechange = () => next.state === "redundant" && active && ask(active);
  else if (active) ask(active);
}
