// What cannot wait for Python: the first tap, progress, and saying why start-up failed.
// A classic script, because file:// refuses modules and that must be explained too.
(() => {
  const TICK_MS = 500;
  const PROBE_AFTER_TICKS = 6;
  const FAIL_AFTER_TICKS = 22;
  const RETRY_PATIENCE_MS = 2000;
  const { fetch } = window; // download.js replaces it during start-up.
  const root = document.documentElement;
  const launchUrl = new URL("launch.js", document.currentScript.src).href;
  const element = (id) => document.getElementById(id);
  const isLoading = () => root.dataset.state === "loading";
  let quietTicks = 0;

  const boot = {
    // Copies of the site on one origin differ by folder.
    saveKey: `ttt:${new URL(".", location.href).pathname}:save`,
    onQuiet() {},
    moved() {
      quietTicks = 0;
    },
    showProgress(percent) {
      if (!isLoading()) return;
      boot.moved();
      element("progress").value = percent;
      element("loading-text").textContent = `Getting ready… ${percent}%`;
    },
    fail(message) {
      if (!isLoading()) return;
      root.dataset.state = "failed";
      element("notice").textContent = message;
      element("retry").hidden = false;
    },
  };

  function hasGameToLoad() {
    try {
      return /=|%3d/i.test(location.hash) || localStorage.getItem(boot.saveKey) !== null;
    } catch {
      return false;
    }
  }

  function holdTap(target) {
    const cell = target.closest("#board button");
    if (cell && isLoading() && !document.querySelector("[data-pending]")) cell.dataset.pending = "";
  }

  // Ticks, not the clock: time in which a slow phone was busy or asleep is no stall.
  function watchForStall() {
    const timer = setInterval(() => {
      quietTicks += 1;
      if (!isLoading()) clearInterval(timer);
      else if (quietTicks === PROBE_AFTER_TICKS) boot.onQuiet();
      else if (quietTicks >= FAIL_AFTER_TICKS) {
        boot.fail("The download has stopped. Check your connection, then try again.");
      }
    }, TICK_MS);
  }

  // A damaged file may sit in the HTTP cache, where a plain reload would find it again.
  async function retry() {
    const files = performance.getEntriesByType("resource");
    const fresh = files.map(async ({ name }) => (await fetch(name, { cache: "reload" })).blob());
    const patience = new Promise((resolve) => setTimeout(resolve, RETRY_PATIENCE_MS));
    await Promise.race([Promise.allSettled(fresh), patience]);
    location.reload();
  }

  function begin() {
    // The board shows before this script arrives. A tap in that gap has left its cell focused.
    if (!document.activeElement.matches(":focus-visible")) holdTap(document.activeElement);
    element("board").addEventListener("click", (event) => holdTap(event.target));
    element("retry").addEventListener("click", retry);
    if (location.protocol === "file:") {
      boot.fail(
        "Browsers cannot run this game from a file. Put its folder on a web host, or run " +
          "“python3 -m http.server” in the folder and open the address that it prints.",
      );
    } else if (typeof WebAssembly !== "object") {
      boot.fail(
        "This game needs WebAssembly, which is off or missing in this browser. Try another " +
          "browser or, in Lockdown Mode, make an exception for this site.",
      );
    } else {
      watchForStall();
      import(launchUrl)
        .then((module) => module.launch(boot))
        .catch(() => {
          boot.fail(
            "One of the game’s scripts is missing, cut short or served as the wrong type. " +
              "Try again; if that fails, tell the site’s owner.",
          );
        });
    }
  }

  root.dataset.booted = hasGameToLoad() ? "restoring" : "fresh";
  if (document.readyState === "loading") document.addEventListener("DOMContentLoaded", begin);
  else begin();
})();
