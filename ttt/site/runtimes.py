"""Collect PyScript, the two interpreters and their licences from node_modules."""

import json
import re
from pathlib import Path

from ttt.site import SiteError
from ttt.site.assets import Files
from ttt.site.checkout import read_text
from ttt.site.npm import locked_packages

PYSCRIPT = "node_modules/@pyscript/core"
MICROPYTHON = "node_modules/@micropython/micropython-webassembly-pyscript"
PYODIDE = "node_modules/pyodide"

_PYODIDE_FILES = (
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "python_stdlib.zip",
    "pyodide-lock.json",
)
_SOURCE_MAP = re.compile(rb"^//# sourceMappingURL=.*$", re.MULTILINE)
_NOTICES = (
    (
        "micropython.txt",
        "MicroPython, https://github.com/micropython/micropython\n"
        "Changed here: its script is without its debugging aids.",
    ),
    (
        "pyodide.txt",
        "Pyodide, whose source is at https://github.com/pyodide/pyodide\n"
        "Changed here: its scripts end in .js, and its list of packages is empty.",
    ),
    ("cpython.txt", "Python, which Pyodide contains, https://www.python.org"),
)
_PACKAGE_NOTICE = "a library, or what one needs. Unused code may be left out."


def whole_pyscript(root: Path) -> Files:
    paths = sorted((root / PYSCRIPT / "dist").glob("*.js"))
    return _read(root, f"{PYSCRIPT}/dist", "core.js", *(path.name for path in paths))


def micropython(root: Path, minified_script: bytes) -> Files:
    return {"micropython.js": minified_script} | _read(root, MICROPYTHON, "micropython.wasm")


def pyodide(root: Path) -> Files:
    """Return Pyodide's files, with its scripts renamed to .js and its list of packages emptied."""
    files = _read(root, PYODIDE, *_PYODIDE_FILES)
    files["pyodide.js"] = files["pyodide.js"].replace(b"pyodide.asm.mjs", b"pyodide.asm.js")
    lock = json.loads(files["pyodide-lock.json"])
    files["pyodide-lock.json"] = json.dumps({"info": lock["info"], "packages": {}}).encode()
    return files


def licences(root: Path) -> bytes:
    """Return one text that has the licence of everything in the site."""
    parts = [("This game", "LICENSE")]
    parts += [(title, f"static/licences/{name}") for name, title in _NOTICES]
    for folder in locked_packages(root):
        if "esbuild" not in folder:
            title = f"{folder.removeprefix('node_modules/')}, {_PACKAGE_NOTICE}"
            paths = sorted((root / folder).glob("LICENSE*"))
            parts += [(title, f"{folder}/{path.name}") for path in paths]
    rule = "=" * 78
    texts = [f"{rule}\n{title}\n{rule}\n\n{read_text(root, path)}" for title, path in parts]
    return "\n".join(texts).encode()


def _read(root: Path, folder: str, *names: str) -> Files:
    files = {}
    for name in names:
        try:
            content = (root / folder / name).read_bytes()
        except OSError:
            raise SiteError(
                f"{folder}/{name} is missing. Delete node_modules and try again."
            ) from None
        # Some servers send .mjs as plain text, and browsers then refuse to run it.
        name = name.replace(".mjs", ".js")
        files[name] = _SOURCE_MAP.sub(b"", content) if name.endswith(".js") else content
    return files
