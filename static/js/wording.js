// Give Python the languages and dates, and protect notation from a browser's own translator.
const { boot } = window;
const root = document.documentElement;
const dateFormats = {}; // Formats are cached, because making one is slow.

export const language = () => root.lang;
export const languages = () => boot.language.codes.join(" ");

export function tellOfLostPart() {
  // Babel, which collects the sentences, cannot find one call of `say` inside another.
  const cause = boot.say("A part of the page did not arrive.");
  return boot.say("{cause} Check your connection, then try again.", { cause });
}

/** Return a language's name in that language itself. */
export function nameOfLanguage(code) {
  const name = new Intl.DisplayNames(code, { type: "language" }).of(code);
  return name[0].toLocaleUpperCase(code) + name.slice(1);
}

/** Download a language. Resolve to "", or to an error message for the player. */
export const fetchLanguage = async (code) =>
  (await boot.language.fetchPart(code)) ? "" : tellOfLostPart();

/** Reload the page in that language. */
export function chooseLanguage(code) {
  boot.language.choose(code);
}

/** Return why the page is not in the language that was asked for, or "" if it is. */
export function languageProblem() {
  const { problem, unknown, codes } = boot.language;
  if (problem || !unknown) return problem;
  const facts = { word: unknown, codes: codes.join(", ") };
  return boot.say("There is no language “{word}” here. Choose from {codes}.", facts);
}

/** Format a date, with the time if it falls in this year, and otherwise with the year. */
export function formatDate(milliseconds) {
  const [date, today] = [new Date(milliseconds), new Date()];
  const options = { day: "numeric", month: "short", numberingSystem: "latn" };
  if (date.getFullYear() !== today.getFullYear()) options.year = "numeric";
  else Object.assign(options, { hour: "numeric", minute: "2-digit" });
  const key = options.year ?? "";
  // Use the player's regional format, if it belongs to the page's language.
  const locale = navigator.language.split("-")[0] === root.lang ? navigator.language : root.lang;
  dateFormats[key] ??= new Intl.DateTimeFormat(locale, options);
  return dateFormats[key].format(date);
}

/** Set the element's text, and flag marks and squares' names as not to be translated. */
export function writeProse(element, text) {
  const fixed = (textContent) =>
    Object.assign(document.createElement("span"), { textContent, translate: false });
  const parts = text.split(/\b([XO]|[a-s]\d\d?)\b/);
  element.replaceChildren(
    ...parts.map((part, at) => (at % 2 ? fixed(part) : part)).filter(Boolean),
  );
}
