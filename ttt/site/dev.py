"""Supply the unbuilt checkout to `ttt serve --dev`, reading each file afresh on request."""

from functools import partial
from pathlib import Path, PurePath

from ttt.site import SiteError, file_list, npm
from ttt.site.checkout import read_config, read_text
from ttt.site.languages import catalogue_paths, with_languages
from ttt.site.modules import PAGE, ModuleGraph
from ttt.site.parts import PACKED
from ttt.site.relays import with_relays
from ttt.site.serve import Lookup

_ELSEWHERE = {"404.html": "static/404.html", "sw.js": "static/checkout/sw.js"}


def checkout_lookup(root: Path, relays: list[str] | None = None) -> Lookup:
    """Return a function that reads the checkout's files for the server, or raise SiteError.

    `relays` replace the relays in index.html.
    """
    if (root / PACKED).is_dir():
        raise SiteError("--dev serves a checkout. Run `python3 -m ttt serve --dev` in one.")
    npm.install(root)
    return partial(_read, root, relays)


def _read(root: Path, relays: list[str] | None, name: str) -> bytes | None:
    path = PurePath(_ELSEWHERE.get(name, name))
    # This check refuses absolute paths, hidden files such as .git, and "..".
    if path.anchor or any(part.startswith(".") for part in path.parts):
        return None
    try:
        if path.name == "pyscript.toml":  # It is updated, so a new module needs no extra step.
            read_config(root / path.parent)  # PyScript's own parser lets mistakes pass.
            return file_list.updated_config(ModuleGraph(root, root / path.parent)).encode()
        if name == PAGE:
            page = with_languages(read_text(root, PAGE), catalogue_paths(root))
            return with_relays(page, relays).encode()
        return (root / path).read_bytes()
    except SiteError as error:
        print(f"ttt: {error}", flush=True)
        return None
    except (OSError, ValueError):
        return None
