"""Where the site's ingredients are: in the checkout, or packed into the wheel."""

import json
import shutil
import subprocess
from collections.abc import Iterator
from pathlib import Path

from ttt.site.errors import SiteError

PACKAGE = Path(__file__).resolve().parent.parent
PACKED = "ttt/site/packed"

PYSCRIPT = "node_modules/@pyscript/core"
MICROPYTHON = "node_modules/@micropython/micropython-webassembly-pyscript"
PYODIDE = "node_modules/pyodide"

# The error chunk loads even when its plugin is off. No other plugin's does.
PYSCRIPT_FILES = ("dist/core.js", "dist/core-*.js", "dist/error-*.js")
MICROPYTHON_FILES = ("micropython.mjs", "micropython.wasm")
PYODIDE_FILES = (
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "python_stdlib.zip",
    "pyodide-lock.json",
)


def project_root() -> Path:
    """The folder that holds index.html, pyscript.toml, static/ and node_modules/."""
    packed = PACKAGE.parent / PACKED
    return packed if packed.is_dir() else PACKAGE.parent


def runtime_files(root: Path, package: str, patterns: tuple[str, ...]) -> list[Path]:
    """One file for each of `patterns`, in their order."""
    files = []
    for pattern in patterns:
        found = sorted((root / package).glob(pattern))
        if len(found) != 1:
            raise SiteError(f"{package}/{pattern} is missing. Delete node_modules and try again.")
        files.append(found[0])
    return files


def library_licences(root: Path) -> list[Path]:
    """The licence files of PyScript and of the libraries that it has compiled in."""
    packages = _locked_packages(root)
    return sorted(path for name in packages for path in (root / name).glob("LICENSE*"))


def ingredients(root: Path) -> Iterator[Path]:
    """Every file outside the Python package that a build reads."""
    yield from (root / name for name in ("index.html", "pyscript.toml", "package-lock.json"))
    yield root / "LICENSE"
    yield from (path for path in (root / "static").rglob("*") if path.is_file())
    yield from (root / name / "package.json" for name in (PYSCRIPT, MICROPYTHON, PYODIDE))
    yield from runtime_files(root, PYSCRIPT, PYSCRIPT_FILES)
    yield from runtime_files(root, MICROPYTHON, MICROPYTHON_FILES)
    yield from runtime_files(root, PYODIDE, PYODIDE_FILES)
    yield from library_licences(root)


def install_runtimes(root: Path) -> None:
    """Have npm install the locked runtimes, unless they are there."""
    locked = _locked_packages(root)
    runtimes = (PYSCRIPT, MICROPYTHON, PYODIDE)
    if all(installed_version(root / name) == locked[name] for name in runtimes):
        return
    npm = shutil.which("npm")
    if npm is None:
        raise SiteError("npm was not found. Install Node.js, which includes it, and try again.")
    print("Installing the browser runtimes with npm...", flush=True)
    command = [npm, "ci", "--omit=dev", "--ignore-scripts", "--no-audit", "--no-fund"]
    done = subprocess.run(command, cwd=root, capture_output=True, text=True, errors="replace")
    if done.returncode:
        cause = next(iter(done.stderr.strip().splitlines()), f"exit status {done.returncode}")
        raise SiteError(
            f"npm could not install the runtimes ({cause}). Check your connection and try again,"
            " or run `npm ci` to see why."
        )


def _locked_packages(root: Path) -> dict[str, str]:
    """The version of each npm package that the site is made from, by its folder."""
    lock = json.loads((root / "package-lock.json").read_text(encoding="utf-8"))
    packages = lock["packages"].items()
    return {name: entry["version"] for name, entry in packages if name and not entry.get("dev")}


def installed_version(folder: Path) -> str | None:
    try:
        return str(json.loads((folder / "package.json").read_text(encoding="utf-8"))["version"])
    except (OSError, ValueError, KeyError):
        return None
