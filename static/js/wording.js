// For Python: languages, dates, and text that a browser's translator must leave alone.
const { boot } = window;
const root = document.documentElement;
const dateFormats = {}; // Kept, because making one is slow.

export const language = () => root.lang;
export const languages = () => boot.language.codes.join(" ");

export const tellOfLostPart = () =>
  boot.say("{cause} Check your connection, then try again.", {
    cause: boot.say("A part of the page did not arrive."),
  });

/** In that language itself. */
export function nameOfLanguage(code) {
  const name = new Intl.DisplayNames(code, { type: "language" }).of(code);
  return name[0].toLocaleUpperCase(code) + name.slice(1);
}

/** Resolves to "" once that language is here; or else to a sentence for the player. */
export const fetchLanguage = async (code) =>
  (await boot.language.fetchPart(code)) ? "" : tellOfLostPart();

/** Starts the page again in that language. */
export function chooseLanguage(code) {
  boot.language.choose(code);
}

/** Why the page is not in the language that was asked for. Otherwise "". */
export function languageProblem() {
  const { problem, unknown, codes } = boot.language;
  if (problem || !unknown) return problem;
  const facts = { word: unknown, codes: codes.join(", ") };
  return boot.say("There is no language “{word}” here. Choose from {codes}.", facts);
}

/** With the time if it is of this year, and otherwise with the year. */
export function formatDate(milliseconds) {
  const [date, today] = [new Date(milliseconds), new Date()];
  const options = { day: "numeric", month: "short", numberingSystem: "latn" };
  if (date.getFullYear() !== today.getFullYear()) options.year = "numeric";
  else Object.assign(options, { hour: "numeric", minute: "2-digit" });
  const key = options.year ?? "";
  // The player's own region, if it speaks the page's language.
  const locale = navigator.language.split("-")[0] === root.lang ? navigator.language : root.lang;
  dateFormats[key] ??= new Intl.DateTimeFormat(locale, options);
  return dateFormats[key].format(date);
}

/** Sets the element's text, with marks and squares' names marked as not to be translated. */
export function writeProse(element, text) {
  const fixed = (textContent) =>
    Object.assign(document.createElement("span"), { textContent, translate: false });
  const parts = text.split(/\b([XO]|[a-s]\d\d?)\b/);
  element.replaceChildren(
    ...parts.map((part, at) => (at % 2 ? fixed(part) : part)).filter(Boolean),
  );
}
