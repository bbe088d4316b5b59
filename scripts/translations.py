"""Bring every file in locales/ up to date with the source, and start a file for each new CODE.

.venv/bin/python -m scripts.translations [CODE...]
"""

import sys
from collections.abc import Iterator
from html.parser import HTMLParser
from pathlib import Path

from babel import Locale, UnknownLocaleError
from babel.messages import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.pofile import read_po, write_po

from ttt.site.checkout import ROOT, read_text
from ttt.site.languages import catalogue_paths, with_languages
from ttt.site.modules import PAGE, ModuleGraph

_KEYWORDS = {"say": None, "say_count": (1, 2)}
_SCRIPTS = ("static/js/*.js", "static/build/*.js")
_NO_END_TAG = ("input", "link", "meta")
# No script of ours can translate these tags and ids, because their text shows only if none has run.
_NOT_TRANSLATED = ("script", "noscript", "unbooted")


class PageText(HTMLParser):
    """This parser collects the texts in a page that static/js/language.js translates."""

    def __init__(self, html: str) -> None:
        super().__init__()
        self.texts: list[str] = []
        self._left_out = [False]  # This stack has an item for each open element.
        self.feed(html)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = dict(attrs)
        # The cells' names and the status are made from Python's sentences.
        is_from_python = "data-row" in given or given.get("id") == "standing"
        is_skipped = tag in _NOT_TRANSLATED or given.get("id") in _NOT_TRANSLATED
        if not is_from_python:
            self.texts += filter(None, [given.get("aria-label"), given.get("title")])
        if tag not in _NO_END_TAG:
            is_fixed = given.get("translate") == "no"
            self._left_out.append(self._left_out[-1] or is_from_python or is_skipped or is_fixed)

    def handle_endtag(self, tag: str) -> None:
        self._left_out.pop()

    def handle_data(self, data: str) -> None:
        if not self._left_out[-1] and any(map(str.isalpha, data)):
            self.texts.append(data.strip())


def sentences(root: Path) -> Iterator[tuple[str, str | tuple[str, ...], list[str]]]:
    """Yield each sentence's file, its English, and the comments for its translator."""
    for text in PageText(read_text(root, PAGE)).texts:
        yield PAGE, text, []
    scripts = sorted(path for pattern in _SCRIPTS for path in root.glob(pattern))
    modules = [root / one.path for one in ModuleGraph(root).all_needed() if one.path != PAGE]
    for path in scripts + modules:
        kind = "python" if path.suffix == ".py" else "javascript"
        found = extract_from_file(kind, path, _KEYWORDS, ["Translators:"], strip_comment_tags=True)
        for _, english, comments, _ in found:
            yield path.relative_to(root).as_posix(), english, comments


def template(root: Path) -> Catalog:
    catalogue = Catalog()
    for path, english, comments in sentences(root):
        catalogue.add(english, locations=[(path, 0)], auto_comments=comments)
    return catalogue


def read_catalogue(path: Path) -> Catalog:
    with path.open("rb") as file:
        return read_po(file, abort_invalid=True)


def _new_catalogue(code: str) -> Catalog:
    locale = Locale.parse(code, sep="-")
    header = f"# Tic-tac-toe in {locale.english_name}. See docs/guides/translating.md."
    return Catalog(locale, header_comment=header, project="ttt", version="1", fuzzy=False)


def main(root: Path, codes: list[str]) -> None:
    english = template(root)
    known = [Path(path).stem for path in catalogue_paths(root)]
    for code in sorted({*known, *(code.replace("_", "-") for code in codes)}):
        path = root / "locales" / f"{code}.po"
        try:
            catalogue = read_catalogue(path) if code in known else _new_catalogue(code)
        except (UnknownLocaleError, ValueError):
            sys.exit(f"{code} is no language's code. Give one such as de or pt-BR.")
        catalogue.update(english, update_creation_date=False)
        with path.open("wb") as file:
            write_po(file, catalogue, width=100, include_lineno=False, ignore_obsolete=True)
        left = [one for one in catalogue if one.id and (one.fuzzy or not all(one.string or [""]))]
        print(f"{path.name}: {len(left)} of {len(catalogue)} sentences to translate or check.")
    page = with_languages(read_text(root, PAGE), catalogue_paths(root))
    (root / PAGE).write_text(page, encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main(ROOT, sys.argv[1:])
