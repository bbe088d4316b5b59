"""The Python that the page runs, packed into one download for the start and one per feature."""

import ast
import io
import json
import tokenize
from collections.abc import Iterable
from pathlib import Path

from ttt.site.assets import Asset
from ttt.site.errors import SiteError
from ttt.site.sources import PACKAGE

# What ttt/web/loader.py fetches on first use.
_LATE_BUNDLES = {
    "sheets": ("web/sheets/*.py",),
    "engine": ("engine/**/*.py", "web/computer/*.py"),
    "coach": ("coach/**/*.py", "web/coaching/*.py"),
}
_DOCUMENTED = (ast.Module, ast.ClassDef, ast.FunctionDef, ast.AsyncFunctionDef)


def python_bundles(start_files: Iterable[str]) -> dict[str, Asset]:
    """`start_files`, which are paths such as ttt/words.py, and each of _LATE_BUNDLES."""
    start = {name: PACKAGE.parent / name for name in start_files}
    # Only MicroPython imports from lib/: on Pyodide that folder is not on the path.
    start["lib/typing.py"] = PACKAGE / "site/standins/typing.py"
    bundles = {"start": _bundle("start", start)}
    for feature, patterns in _LATE_BUNDLES.items():
        paths = sorted(path for pattern in patterns for path in PACKAGE.glob(pattern))
        named = {path.relative_to(PACKAGE.parent).as_posix(): path for path in paths}
        bundles[feature] = _bundle(feature, named)
    return bundles


def without_prose(source: str) -> str:
    """`source` less its comments and docstrings. Every line keeps its number, for tracebacks."""
    lines = source.split("\n")
    for token in tokenize.generate_tokens(io.StringIO(source).readline):
        if token.type == tokenize.COMMENT:
            number, column = token.start
            lines[number - 1] = lines[number - 1][:column].rstrip()
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, _DOCUMENTED) and ast.get_docstring(node) is not None:
            docstring = node.body[0]
            first, last = docstring.lineno - 1, docstring.end_lineno or docstring.lineno
            if not lines[first][: docstring.col_offset].strip():
                filler = " " * docstring.col_offset + "pass" if len(node.body) == 1 else ""
                lines[first:last] = [filler] + [""] * (last - first - 1)
    return "\n".join(lines)


def _bundle(label: str, paths: dict[str, Path]) -> Asset:
    # JSON, because every host compresses it and none unpacks it on the way.
    modules = {name: _read_module(name, path) for name, path in paths.items()}
    text = json.dumps(modules, ensure_ascii=False, separators=(",", ":"))
    return Asset.of(label, {f"{label}.json": text.encode()})


def _read_module(name: str, path: Path) -> str:
    try:
        return without_prose(path.read_text(encoding="utf-8"))
    except FileNotFoundError:
        raise SiteError(f"pyscript.toml lists {name}, which does not exist.") from None
    except (SyntaxError, tokenize.TokenError) as error:
        raise SiteError(f"{name} is not valid Python: {error}") from None
