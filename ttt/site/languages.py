"""Turn the translations in locales/ into the scripts that static/js/language.js fetches."""

import json
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from ttt.site import SiteError
from ttt.site.assets import Files

LANGUAGE = "language"
_CODE = re.compile(r"[a-z]{2,3}(-[A-Za-z0-9]{2,8})*")
_TAG = re.compile(r'(<meta name="languages" content=")[^"]*')


def catalogue_paths(root: Path) -> list[str]:
    """List the .po files in locales/. Raise SiteError if a name is not a language code."""
    paths = sorted(path for path in (root / "locales").glob("*.po") if path.name[0] != ".")
    for path in paths:
        if not _CODE.fullmatch(path.stem):
            raise SiteError(f"Name locales/{path.name} after its language, as in de or pt-BR.")
    return [f"locales/{path.name}" for path in paths]


def with_languages(html: str, paths: Iterable[str]) -> str:
    """Return the page with `paths`, the first file of each language, in its languages tag."""
    return _TAG.sub(lambda tag: tag[1] + " ".join(paths), html)


def language_folders(catalogues: dict[str, Any], late: set[str], page: str) -> dict[str, Files]:
    """Split each language into two files, so that a first visit fetches only what it can show.

    `late` has the strings that occur only in features. `page` is the HTML and JavaScript of the
    start.
    """
    folders = {}
    for code, catalogue in catalogues.items():
        sentences = catalogue["sentences"]
        later = {key: sentences[key] for key in sentences if key in late and key not in page}
        first = {key: sentences[key] for key in sentences if key not in later}
        folders[f"{LANGUAGE}-{code}"] = {
            f"{code}.js": _script(code, {"start": catalogue | {"sentences": first}}),
            "late.js": _script(code, {"late": {"sentences": later}}),
        }
    return folders


def _script(code: str, parts: dict[str, Any]) -> bytes:
    text = json.dumps(parts, ensure_ascii=False, separators=(",", ":"))
    return f'boot.language.learn("{code}",{text});'.encode()
