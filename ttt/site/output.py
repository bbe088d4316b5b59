"""Writes a site to a folder without harming anything else in it."""

import json
from pathlib import Path

from ttt.site.assets import Files
from ttt.site.errors import SiteError

# Lists what the last build wrote. Nothing else is ever replaced or deleted.
LEDGER = ".ttt-files.json"


def write_site(site: Files, folder: Path) -> None:
    """Write `site` into `folder`, in place of an earlier build. Raises SiteError."""
    try:
        own = _read_ledger(folder)
        _refuse_foreign_files(site, folder, own)
        folder.mkdir(parents=True, exist_ok=True)
        # First both builds' files, so that an interrupted build still owns what it wrote.
        _write_ledger(folder, own | set(site))
        for name, content in site.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content)
        for name in own - set(site):
            _remove(folder, folder / name)
        _write_ledger(folder, set(site))
    except OSError as error:
        raise SiteError(
            f"Cannot write {error.filename or folder}: {error.strerror}."
            " Choose another folder with --out."
        ) from None


def _refuse_foreign_files(site: Files, folder: Path, own: set[str]) -> None:
    for name, content in site.items():
        path = folder / name
        if name not in own and path.exists() and path.read_bytes() != content:
            raise SiteError(
                f"{path} was not written by ttt build, and would be overwritten."
                " Move it, or choose another folder with --out."
            )


def _read_ledger(folder: Path) -> set[str]:
    try:
        names = json.loads((folder / LEDGER).read_text(encoding="utf-8"))
        inside = folder.resolve()
        return {name for name in names if inside in (folder / name).resolve().parents}
    except (FileNotFoundError, ValueError, TypeError):
        return set()


def _write_ledger(folder: Path, names: set[str]) -> None:
    (folder / LEDGER).write_text(json.dumps(sorted(names), indent=0), encoding="utf-8")


def _remove(folder: Path, path: Path) -> None:
    path.unlink(missing_ok=True)
    parent = path.parent
    if parent != folder and parent.is_dir() and not any(parent.iterdir()):
        parent.rmdir()
