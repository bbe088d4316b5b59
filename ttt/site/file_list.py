"""Keep the modules under [files] in a pyscript.toml in step with the imports."""

import re
from pathlib import Path
from typing import Any

from ttt.site import SiteError
from ttt.site.checkout import read_text
from ttt.site.modules import PAGE, ModuleGraph

ADVICE = "The files in pyscript.toml are out of date. Run: python3 scripts/list_files.py"
# This matches a line that puts a module of `ttt` at its own path. No other line is ever changed.
_OWN_LINE = re.compile(r'^"(?:\.\.?/)*(ttt/.+\.py)" *= *"(?:\./)?\1".*\n?', re.MULTILINE)
_TABLE = re.compile(r"^\[files\].*\n?", re.MULTILINE)


def updated_config(graph: ModuleGraph) -> str:
    """Return the text of the app's pyscript.toml, listing just the modules that its page needs."""
    paths = sorted(module.path for module in graph.all_needed() if module.path != PAGE)
    way_up = "../" * len(graph.app.relative_to(graph.root).parts)
    lines = "".join(f'"{way_up}{path}" = "./{path}"\n' for path in paths)
    rest = _OWN_LINE.sub("", read_text(graph.app, "pyscript.toml"))
    text, tables = _TABLE.subn(lambda _: "[files]\n" + lines, rest, count=1)
    if not tables:
        raise SiteError("pyscript.toml needs a line that says [files].")
    return text


def is_current(graph: ModuleGraph) -> bool:
    return updated_config(graph) == read_text(graph.app, "pyscript.toml")


def other_files(config: dict[str, Any]) -> dict[str, str]:
    """Return the entries of [files] that `updated_config` leaves alone.

    The result maps each file's path as Python sees it to its path in the checkout.
    """
    others = {}
    for source, target in config.get("files", {}).items():
        if not _OWN_LINE.match(f'"{source}" = "{target}"'):
            name = Path(source).name if target.endswith("/") or not target else ""
            others[Path(target, name).as_posix()] = source
    return others
