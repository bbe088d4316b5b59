"""PyScript and the two interpreters, cut down to what the page uses, and their licences."""

import json
import re
from pathlib import Path

from ttt.site import sources
from ttt.site.assets import Asset, Files

# Each interpreter, and the type of <script> that PyScript runs on it.
SCRIPT_TYPES = {"micropython": "mpy", "pyodide": "py"}

_SOURCE_MAP = re.compile(rb"^//# sourceMappingURL=.*$", re.MULTILINE)
_NOTICES = (
    ("micropython.txt", "MicroPython, https://github.com/micropython/micropython"),
    (
        "pyodide.txt",
        "Pyodide, whose source is at https://github.com/pyodide/pyodide\n"
        "Changed here: its scripts end in .js, and its list of packages is empty.",
    ),
    ("cpython.txt", "Python, which Pyodide contains, https://www.python.org"),
)


def pyscript(root: Path) -> Asset:
    return Asset.of("pyscript", _read(root, sources.PYSCRIPT, sources.PYSCRIPT_FILES))


def interpreter(root: Path, name: str) -> Asset:
    """`micropython` or `pyodide`. The first file is the module that loads it."""
    if name == "micropython":
        return Asset.of(name, _read(root, sources.MICROPYTHON, sources.MICROPYTHON_FILES))
    files = _read(root, sources.PYODIDE, sources.PYODIDE_FILES)
    files["pyodide.js"] = files["pyodide.js"].replace(b"pyodide.asm.mjs", b"pyodide.asm.js")
    lock = json.loads(files["pyodide-lock.json"])
    files["pyodide-lock.json"] = json.dumps({"info": lock["info"], "packages": {}}).encode()
    return Asset.of(name, files)


def licences(root: Path) -> bytes:
    """One text with the licence of everything in the site."""
    parts = [("This game", root / "LICENSE")]
    parts += [(title, root / "static/licences" / name) for name, title in _NOTICES]
    for path in sources.library_licences(root):
        package = path.parent.relative_to(root / "node_modules").as_posix()
        parts.append((f"{package}, part of PyScript or its dependencies", path))
    rule = b"=" * 78
    return b"\n".join(
        b"\n".join([rule, title.encode(), rule, b"", path.read_bytes()]) for title, path in parts
    )


def _read(root: Path, package: str, patterns: tuple[str, ...]) -> Files:
    files = {}
    for path in sources.runtime_files(root, package, patterns):
        if path.suffix in (".js", ".mjs"):
            # Some servers send .mjs as plain text, and browsers then refuse to run it.
            files[path.with_suffix(".js").name] = _SOURCE_MAP.sub(b"", path.read_bytes())
        else:
            files[path.name] = path.read_bytes()
    return files
