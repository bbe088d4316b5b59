"""Decide whether standins/pyscript.py can take the place of PyScript's Python library.

The stand-in has only a few names, and only the plainest form of `when`. If the source uses anything
more, the site gets the real library and all of PyScript with it.
"""

import ast
import re
from collections.abc import Iterable
from typing import Any

from ttt.site.modules import Module

_PACKAGES = ("pyscript", "polyscript", "_pyscript", "mip")
_STOOD_IN = ("pyscript.document", "pyscript.window", "pyscript.when", "pyscript.ffi.create_proxy")
_PLAIN_CONFIG = ("name", "description", "interpreter", "plugins", "files", "js_modules")
_PLUGINS = ("deprecations-manager", "donkey", "error", "py-editor", "py-game", "py-terminal")
# PyScript's own workers start from blob: addresses, and run their hooks by eval.
_WORKER_NAMES = ("PyWorker", "create_named_worker", "XWorker")
_EVENT_ATTRIBUTE = re.compile(r"\b(m?py-\w+) *=")  # An example is py-click.


def unsupported_uses(
    modules: Iterable[Module], config: dict[str, Any], html: str = ""
) -> list[str]:
    """Describe each use of PyScript that the stand-in does not support."""
    settings = [key for key in config if key not in _PLAIN_CONFIG]
    settings += [name for name in _PLUGINS if f"!{name}" not in config.get("plugins", [])]
    uses = [f"pyscript.toml uses {setting}" for setting in settings]
    uses += [f"index.html uses {name}" for name in _EVENT_ATTRIBUTE.findall(html)]
    for module in modules:
        uses += [f"{module.path} uses {name}" for name in _EVENT_ATTRIBUTE.findall(module.source)]
        uses += [f"{module.path} uses {name}" for name in _other_names(module.nodes)]
        if "pyscript.when" in module.may_import and _has_other_when(module.nodes):
            uses.append(f"{module.path} uses more of when than its plainest form")
    return uses


def starts_workers(modules: Iterable[Module]) -> bool:
    return any(name in module.source for module in modules for name in _WORKER_NAMES)


def _other_names(nodes: list[ast.AST]) -> list[str]:
    """List the names that are imported from PyScript's packages and that the stand-in lacks."""
    names: list[str] = []
    for node in nodes:
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom) and node.module != "pyscript.js_modules":
            # `unparse` keeps any `as`, so a renamed import does not match _STOOD_IN.
            names += [f"{node.module}.{ast.unparse(alias)}" for alias in node.names]
        elif isinstance(node, ast.Constant) and node.value in _PACKAGES:
            names.append(str(node.value))  # The string may be passed to `__import__`.
    return [name for name in names if name.split(".")[0] in _PACKAGES and name not in _STOOD_IN]


def _has_other_when(nodes: list[ast.AST]) -> bool:
    """Say if `when` is used except as `@when(kind, target)` on a `def` with one parameter."""
    plain = {
        call.func
        for node in nodes
        if isinstance(node, ast.FunctionDef) and len(node.args.args) == 1
        for call in node.decorator_list
        if isinstance(call, ast.Call) and len(call.args) == 2 and not call.keywords
    }
    uses = {node for node in nodes if isinstance(node, ast.Name) and node.id == "when"}
    return not uses <= plain
