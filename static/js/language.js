// Choose the player's language, load its sentences, and translate the text in index.html. This is a
// classic script like boot.js, which starts it and needs it to translate a failure.
window.startLanguage = (boot) => {
  const listing = document.querySelector("meta[name=languages]");
  if (!listing) return; // The workshop has no translations.
  const ENGLISH = "en";
  const PATIENCE_MS = 8000;
  const root = document.documentElement;
  const element = (id) => document.getElementById(id);
  const inEnglish = boot.say;
  const storageKey = `${boot.saveKey}:language`;
  const paths = listing.content.match(/\S+/g) ?? [];
  const files = new Map(paths.map((path) => [path.match(/([\w-]+)\.\w+$/)[1], path]));
  const codes = [ENGLISH, ...files.keys()];
  const catalogues = {};
  const fetching = new Map();

  /**
   * Return the code of our language for a tag such as `es`, `es-MX` or `ZH_cn`, if there is one.
   */
  function codeFor(tag) {
    const plain = tag.trim().toLowerCase().replaceAll("_", "-");
    const find = (wanted) => codes.find((code) => code.toLowerCase() === wanted);
    return find(plain) ?? find(plain.split("-")[0]);
  }

  function remembered() {
    try {
      return boot.isEmbedded ? undefined : codeFor(localStorage.getItem(storageKey) ?? "");
    } catch {}
  }

  function remember(code) {
    try {
      localStorage.setItem(storageKey, code);
      return true;
    } catch {}
  }

  // In a built site each catalogue is a script that calls `learn`, since file:// allows no fetch.
  const addScript = (src) =>
    new Promise((onload) => {
      const script = Object.assign(document.createElement("script"), { src, onload });
      script.onerror = onload;
      setTimeout(onload, PATIENCE_MS);
      document.head.append(script);
    });

  /**
   * Fetch part of a catalogue, and resolve to whether it arrived. In a built site, the `late` part
   * holds the sentences of the features that are downloaded later.
   */
  async function fetchPart(code, part = "start") {
    const path = files.get(code);
    if (!path || catalogues[code]?.[part]) return true;
    const address = part === "late" ? path.replace(/[\w-]+\.js$/, "late.js") : path;
    if (!fetching.has(address)) {
      fetching.set(address, path.endsWith(".po") ? readSource(code, path) : addScript(address));
    }
    await fetching.get(address).catch(console.error);
    fetching.delete(address);
    return Boolean(catalogues[code]?.[part]);
  }

  async function readSource(code, path) {
    const { readCatalogue } = await import(new URL("static/checkout/po.js", boot.siteRoot));
    const text = await (await fetch(path)).text();
    language.learn(code, { start: readCatalogue(code, text), late: { sentences: {} } });
  }

  /** Return translate(english, facts), which gives "" for a sentence that `code` lacks. */
  function translator(code) {
    const { start } = catalogues[code];
    // Squares' names have Latin digits in every language, so other numbers match them.
    const numbers = new Intl.NumberFormat(code, { numberingSystem: "latn" });
    // Isolate each argument, or a name or a square would pull its neighbours into its own
    // direction.
    const mixes = (text) => start.dir === "rtl" || /[\u0590-\u08ff]/.test(text);
    const word = (text) => (text && mixes(text) ? `\u2068${text}\u2069` : text);
    const show = (value) => (typeof value === "number" ? numbers.format(value) : word(value));
    return (english, facts = {}) => {
      const found = start.sentences[english] ?? catalogues[code].late?.sentences[english] ?? "";
      const { count } = facts;
      const form = start.plurals[count < 100 ? count : 100 + (count % 100)];
      const text = Array.isArray(found) ? found[form] : found;
      return text.replace(/\{(\w+)\}/g, (_, name) => show(facts[name]));
    };
  }

  function translatePage(say) {
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) {
      const node = walker.currentNode;
      if (!node.parentNode.matches("script, style, mpy-config, py-config")) {
        node.data = node.data.replace(/\S(.*\S)?/, (text) => say(text));
      }
    }
    for (const name of ["aria-label", "title"]) {
      for (const one of root.querySelectorAll(`[${name}]`)) {
        one.setAttribute(name, say(one.getAttribute(name)));
      }
    }
    // Python says these too, but only once they change.
    element("standing").textContent = say("{mark} to move", { mark: "X" });
    element("board")
      .querySelectorAll("button")
      .forEach((cell, at) => {
        const [row, column] = [Math.floor(at / 3) + 1, (at % 3) + 1];
        const square = "abc"[column - 1] + row;
        const item = say("{square}, row {row}, column {column}", { square, row, column });
        cell.setAttribute("aria-label", say("{item}, {next}", { item, next: say("empty") }));
      });
  }

  async function speak(code) {
    if (!(await fetchPart(code))) {
      language.problem = "The translation did not arrive. Check your connection, then reload.";
      return;
    }
    const translate = translator(code);
    Object.assign(root, { lang: code, dir: catalogues[code].start.dir });
    boot.say = (english, facts) => translate(english, facts) || inEnglish(english, facts);
    language.forPython = { translate: (english, json) => translate(english, JSON.parse(json)) };
    translatePage(boot.say);
  }

  async function offer(code) {
    if (!(await fetchPart(code))) return;
    const [box, say] = [element("language-offer"), translator(code)];
    const [accept, decline] = box.children;
    Object.assign(box, { lang: code, dir: catalogues[code].start.dir, hidden: false });
    // Translators: name your own language here, and not English. A newcomer is offered it so.
    accept.append(say("Play in English") || code);
    accept.onclick = () => language.choose(code);
    decline.setAttribute("aria-label", say("No, thanks") || "No, thanks");
    for (const part of ["board", "door", "card-buttons", "actions"].map(element)) {
      part.addEventListener("click", () => box.classList.add("passed"), { once: true });
    }
    decline.onclick = () => {
      remember(ENGLISH);
      box.hidden = true;
    };
  }

  const language = {
    codes,
    problem: "",
    fetchPart,
    learn(code, parts) {
      catalogues[code] = { ...catalogues[code], ...parts };
    },
    /** Fetch the features' sentences. If that fails they stay English, so the menu still opens. */
    fetchLatePart: () => fetchPart(root.lang, "late"),

    /**
     * Switch to another language. Python holds translated sentences in its constants, so the page
     * reloads. This resolves only if the language cannot be fetched.
     */
    async choose(code) {
      if (!(await fetchPart(code))) return;
      const address = new URL(location.href);
      if (remember(code)) address.searchParams.delete("lang");
      else address.searchParams.set("lang", code);
      history.replaceState(language.toCarry?.(), "", address);
      location.reload();
      await new Promise(() => {});
    },

    /** Give Python the translator. Call this before Python imports ttt/sentences.py. */
    async lendTo(interpreter) {
      await language.ready;
      if (language.forPython) interpreter.registerJsModule("player_language", language.forPython);
    },
  };

  const asked = new URLSearchParams(location.search).get("lang")?.trim() ?? "";
  const chosen = codeFor(asked) ?? remembered();
  const preferred = navigator.languages.map(codeFor).find(Boolean);
  language.unknown = codeFor(asked) ? "" : asked.slice(0, 24);
  if (files.has(chosen)) language.ready = speak(chosen);
  else if (!chosen && files.has(preferred) && !boot.isEmbedded) offer(preferred);
  return language;
};
