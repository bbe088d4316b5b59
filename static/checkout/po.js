// Turn a gettext .po file into a catalogue for static/js/language.js. The build uses this too.
import { parsePo } from "../../node_modules/pofile-ts/dist/index.js";

const RIGHT_TO_LEFT = ["Adlm", "Arab", "Hebr", "Nkoo", "Syrc", "Thaa"];
const argumentsOf = (text) => text.match(/\{.*?\}/g) ?? [];

/**
 * Return the plural form of each count below 200, as a string of digits. The page needs a table
 * because it may not use eval. Higher counts repeat the forms of 100 to 199.
 */
function pluralTable(header = "") {
  const rule = header.match(/plural\s*=([\sn\d()<>=!&|?:%]+);?\s*$/)?.[1];
  if (!rule) throw new Error("Its Plural-Forms header is missing or is no formula.");
  const formFor = new Function("n", `return Number(${rule});`);
  return Array.from({ length: 200 }, (_, count) => formFor(count)).join("");
}

/** Say whether a translation is finished, and names only arguments that the English has. */
function isUsable({ msgid, msgid_plural, msgstr, flags, obsolete }, forms) {
  const known = argumentsOf(msgid_plural ? `${msgid}${msgid_plural}{count}` : msgid);
  const fits = (text) => text && argumentsOf(text).every((name) => known.includes(name));
  const isWhole = msgstr.length >= (msgid_plural ? forms : 1);
  return !flags.fuzzy && !obsolete && isWhole && msgstr.every(fits);
}

export function readCatalogue(code, text) {
  const { headers, items } = parsePo(text);
  const plurals = pluralTable(headers["Plural-Forms"]);
  const usable = items.filter((item) => isUsable(item, Math.max(...plurals) + 1));
  const pairs = usable.map((item) => [
    item.msgid,
    item.msgid_plural ? item.msgstr : item.msgstr[0],
  ]);
  const dir = RIGHT_TO_LEFT.includes(new Intl.Locale(code).maximize().script) ? "rtl" : "ltr";
  return { dir, plurals, sentences: Object.fromEntries(pairs) };
}
