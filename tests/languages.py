"""List the project's languages, and make up others for tests."""

import re
import string

from babel.messages import Catalog
from babel.messages.pofile import write_po

from scripts.translations import read_catalogue, template
from tests.interpreters import ROOT

CODES = sorted(path.stem for path in (ROOT / "locales").glob("*.po"))
# Under Greek's code, so that the browser's dates have no Latin letters either.
PSEUDO = "el"
_GREEK = "αβψδεφγηιξκλμνοπϙρστθωςχυζ"
_TO_GREEK = str.maketrans(string.ascii_letters, _GREEK + _GREEK.upper())


def in_every_language(english):
    """Return a sentence in English and as each catalogue has it."""
    catalogues = (read_catalogue(ROOT / "locales" / f"{code}.po") for code in CODES)
    return [english, *(catalogue[english].string for catalogue in catalogues)]


def pseudo(english):
    """Write a sentence in Greek letters, except for its {arguments}."""
    return re.sub(
        r"(\{\w+\})|[A-Za-z]+", lambda one: one[1] or one[0].translate(_TO_GREEK), english
    )


def add_language(checkout, code, sentences):
    catalogue = Catalog(code, fuzzy=False)
    for english, translation in sentences.items():
        catalogue.add(english, translation)
    with (checkout / "locales" / f"{code}.po").open("wb") as file:
        write_po(file, catalogue)


def add_pseudo_language(checkout):
    keys = [one.id for one in template(checkout) if one.id]
    forms = [pseudo(key) if isinstance(key, str) else tuple(map(pseudo, key)) for key in keys]
    add_language(checkout, PSEUDO, dict(zip(keys, forms)))
