// Do what cannot wait for Python: hold the first tap, show progress, and explain a failed start.
// This is a classic script, because a page opened from file:// cannot load modules, and that
// failure needs explaining too.
(() => {
  const TICK_MS = 500;
  const PROGRESS_MS = 250;
  const PROBE_AFTER_TICKS = 6;
  const FAIL_AFTER_TICKS = 22;
  const RETRY_PATIENCE_MS = 2000;
  const { fetch } = window; // A built site replaces it during start-up.
  const root = document.documentElement;
  const element = (id) => document.getElementById(id);
  const isLoading = () => root.dataset.state === "loading";
  // Copies of the site on one origin differ by folder, but itch.io numbers each upload anew.
  const withoutUploadNumber = (key) => key.replace(/^ttt:\/html\/[\d-]+\//, "ttt:/html/*/");
  let quietTicks = 0;
  let arrived = 0;
  const siteRoot = new URL(root.dataset.root ?? ".", location.href);
  const say = (english, facts) => boot.say(english, facts);

  const boot = {
    siteRoot,
    saveKey: withoutUploadNumber(`ttt:${siteRoot.pathname}:save`),
    withoutUploadNumber,
    isEmbedded: new URLSearchParams(location.search.toLowerCase()).has("embed"),
    hasFailed: false,
    // language.js replaces it.
    say: (text, facts) => text.replace(/\{(\w+)\}/g, (_, name) => facts?.[name]),
    // The launcher, in static/checkout/ or static/build/, sets these three.
    delivery: undefined,
    tellOfStall: () => say("The download has stopped. Check your connection, then try again."),
    onQuiet() {},

    moved() {
      quietTicks = 0;
    },
    noteProgress(percent) {
      boot.moved();
      arrived = percent;
    },
    /** Show that the start has failed. `tell` returns the message, once the language has loaded. */
    async fail(tell) {
      boot.hasFailed = true;
      await boot.language?.ready;
      if (!isLoading()) return;
      root.dataset.state = "failed";
      element("notice").textContent = tell();
      element("retry").hidden = false;
    },
    failOnSite(tell) {
      boot.fail(() =>
        say("{cause} Try again; if that fails, tell the site’s owner.", { cause: tell() }),
      );
    },
    failOnScript(error) {
      console.error(error);
      boot.failOnSite(() =>
        say("One of the game’s scripts is missing, damaged or served as the wrong type."),
      );
    },
  };
  window.boot = boot;
  boot.language = window.startLanguage?.(boot);

  function hasGameToLoad() {
    try {
      if (/=|%3d/i.test(location.hash)) return true;
      return !boot.isEmbedded && localStorage.getItem(boot.saveKey) !== null;
    } catch {
      return false;
    }
  }

  function holdTap(target) {
    const cell = target.closest("#board button");
    if (cell && isLoading() && !document.querySelector("[data-pending]")) cell.dataset.pending = "";
  }

  // Count ticks and not seconds, because time in which a slow phone was busy or asleep is no stall.
  function watchForStall() {
    const timer = setInterval(() => {
      quietTicks += 1;
      if (!isLoading()) clearInterval(timer);
      else if (quietTicks === PROBE_AFTER_TICKS) boot.onQuiet();
      else if (quietTicks >= FAIL_AFTER_TICKS) boot.fail(boot.tellOfStall);
    }, TICK_MS);
  }

  // This runs on a timer, because drawing at every piece that arrives would delay Python's start.
  async function showProgress() {
    await boot.language?.ready;
    if (!isLoading()) return;
    setTimeout(showProgress, PROGRESS_MS);
    if (arrived === element("progress").value) return;
    element("progress").value = arrived;
    element("loading-text").textContent = say("Getting ready… {percent}%", { percent: arrived });
  }

  function watchPyScript() {
    for (const type of ["mpy", "py"]) {
      addEventListener(`${type}:progress`, boot.moved);
      // PyScript says "done" after an exception too, and by then a good start has said "ready".
      addEventListener(`${type}:done`, () => {
        boot.failOnSite(() => say("The game hit an error in its own code."));
      });
    }
  }

  // A damaged file may sit in the HTTP cache, where a plain reload would find it again.
  async function retry() {
    const names = performance.getEntriesByType("resource").map(({ name }) => name);
    const ours = names.filter((name) => name.startsWith(location.origin));
    const fresh = ours.map(async (name) => (await fetch(name, { cache: "reload" })).blob());
    const timeout = new Promise((resolve) => setTimeout(resolve, RETRY_PATIENCE_MS));
    await Promise.race([Promise.allSettled(fresh), timeout]);
    location.reload();
  }

  root.toggleAttribute("data-embed", boot.isEmbedded);
  root.dataset.booted = hasGameToLoad() ? "restoring" : "fresh";
  // The board shows before this script arrives. A tap in that gap has left its cell focused.
  if (!document.activeElement.matches(":focus-visible")) holdTap(document.activeElement);
  element("board").addEventListener("click", (event) => holdTap(event.target));
  element("retry").addEventListener("click", retry);
  if (location.protocol === "file:") {
    boot.fail(() =>
      say(
        "Browsers cannot run this game from a file. Put its folder on a web host, or run " +
          "“python3 -m http.server” in the folder and open the address that it prints.",
      ),
    );
  } else if (typeof WebAssembly !== "object") {
    boot.fail(() =>
      say(
        "This game needs WebAssembly, which is off or missing in this browser. Try another " +
          "browser or, in Lockdown Mode, make an exception for this site.",
      ),
    );
  } else {
    watchForStall();
    showProgress();
    watchPyScript();
    // The launcher's tag loads it anyway, but only an import reports every way in which that fails.
    import(element("launcher").src).catch(boot.failOnScript);
  }
})();
