"""Write a site to a folder, so that a failed build harms neither the old site nor other files."""

import json
import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ttt.site import SiteError
from ttt.site.assets import Files

# This file lists what the last build wrote. Nothing else is ever replaced or deleted.
LEDGER = ".ttt-files.json"
_STAGE = ".ttt-stage"
# These files name the others, so they are replaced last. Until then visitors get the old site.
_LAST = ("workshop/index.html", "index.html", "sw.js", "release.json")
_ASSETS = "assets/*-" + "[0-9a-f]" * 12 + "/*"


def write_site(site: Files, folder: Path) -> None:
    """Write `site` into `folder` in place of an earlier build, or raise SiteError."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with locked(folder):
            own = _own_files(site, folder)
            _refuse_foreign_files(site, folder, own)
            try:
                _replace_site(site, folder, own)
            finally:
                shutil.rmtree(folder / _STAGE, ignore_errors=True)
    except OSError as error:
        raise SiteError(
            f"Cannot write to {folder}: {error.strerror}. Choose another folder with --out."
        ) from None


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Wait until no other process holds the lock on `folder`, and hold it for the block.

    The system frees the lock of a killed process. A failure raises OSError, and on Windows so does
    a wait of ten seconds.
    """
    if sys.platform == "win32":
        import msvcrt

        with (folder / ".ttt-lock").open("wb") as file:
            msvcrt.locking(file.fileno(), msvcrt.LK_LOCK, 1)
            yield
    else:
        import fcntl

        handle = os.open(folder, os.O_RDONLY)
        try:
            fcntl.flock(handle, fcntl.LOCK_EX)
            yield
        finally:
            os.close(handle)


def _replace_site(site: Files, folder: Path, own: set[str]) -> None:
    """Write every file to a staging folder, and then rename each into place.

    A rename needs no disk space, so a full disk leaves the old site whole.
    """
    stage = folder / _STAGE
    stage.mkdir(exist_ok=True)
    order = sorted(site, key=lambda name: _LAST.index(name) if name in _LAST else -1)
    # The first ledger has both builds' files, so that an interrupted build owns what it wrote.
    steps = [(LEDGER, _ledger(own | set(site))), *((name, site[name]) for name in order)]
    for number, (_, content) in enumerate(steps):
        (stage / str(number)).write_bytes(content)
    (stage / LEDGER).write_bytes(_ledger(set(site)))

    for number, (name, _) in enumerate(steps):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (stage / str(number)).replace(folder / name)
    for name in own - set(site):
        _remove(folder, folder / name)
    (stage / LEDGER).replace(folder / LEDGER)


def _refuse_foreign_files(site: Files, folder: Path, own: set[str]) -> None:
    for name, content in site.items():
        path = folder / name
        if name not in own and path.exists() and path.read_bytes() != content:
            raise SiteError(
                f"{path} was not written by ttt build, and would be overwritten."
                " Move it, or choose another folder with --out."
            )


def _own_files(site: Files, folder: Path) -> set[str]:
    """Return the names of the files in `folder` that an earlier build wrote."""
    try:
        names = json.loads((folder / LEDGER).read_bytes())
        inside = folder.resolve()
        return {name for name in names if inside in (folder / name).resolve().parents}
    except FileNotFoundError:
        return set()
    except (ValueError, TypeError):
        return _recognised_files(site, folder)


def _recognised_files(site: Files, folder: Path) -> set[str]:
    """Guess an earlier build's files from their names, when the ledger is damaged.

    No file counts as ours unless index.html is a page that a build made.
    """
    page = folder / "index.html"
    if not page.is_file() or b'<script type="application/json" id="site">' not in page.read_bytes():
        return set()
    return set(site) | {path.relative_to(folder).as_posix() for path in folder.glob(_ASSETS)}


def _ledger(names: set[str]) -> bytes:
    return json.dumps(sorted(names), indent=0).encode()


def _remove(folder: Path, path: Path) -> None:
    path.unlink(missing_ok=True)
    parent = path.parent
    if parent != folder and parent.is_dir() and not any(parent.iterdir()):
        parent.rmdir()
