"""Pack the page's Python into one bundle for the start, and a few that are fetched later.

A bundle is JSON. Its `files` map each path to a text. Its `imports` list the modules to import one
by one before the page's script runs, or before a feature in the bundle does.
"""

import ast
import json
from collections import defaultdict
from functools import lru_cache, partial

from ttt.site import SiteError
from ttt.site.assets import Files
from ttt.site.modules import PAGE, ModuleGraph
from ttt.site.shrink import without_prose, without_spaces, without_types


def start_bundle(graph: ModuleGraph, other_files: dict[str, str], imports_ahead: bool) -> bytes:
    """Bundle all that the page's script imports, and `other_files`, which maps paths to texts."""
    _check_syntax(PAGE, graph[PAGE].source)
    modules = [graph[name] for name in graph.needed_by(PAGE) if name != PAGE]
    imports = {PAGE: ["asyncio", *graph.import_order(PAGE)[:-1]] if imports_ahead else []}
    return _bundle({module.path: module.source for module in modules} | other_files, imports)


def late_bundles(graph: ModuleGraph) -> tuple[Files, dict[str, list[str]]]:
    """Return the late bundles by file name, and the names of those that each feature needs."""
    at_start, imported = set(graph.needed_by(PAGE)), set(graph.import_order(PAGE))
    sources: dict[str, dict[str, str]] = defaultdict(dict)
    imports: dict[str, dict[str, list[str]]] = defaultdict(dict)
    features, bundle_of = {}, partial(_bundle_name, features=graph.features())
    for feature in graph.features():
        needed = [name for name in graph.needed_by(feature) if name not in at_start]
        for name in needed:
            sources[bundle_of(name)][graph[name].path] = graph[name].source
        features[feature] = sorted(set(map(bundle_of, needed)))
        order = [name for name in graph.import_order(feature) if name not in imported]
        imports[bundle_of(feature)][feature] = order
    for module in graph.all_needed():
        if unknown := sorted(set(module.features) - features.keys()):
            raise SiteError(f"{module.path} names a feature in {unknown[0]}, which does not exist.")
    return {name: _bundle(texts, imports[name]) for name, texts in sources.items()}, features


def late_texts(graph: ModuleGraph) -> set[str]:
    """Return the strings that occur in features, but in no module that the start needs."""
    at_start = {text for name in graph.needed_by(PAGE) for text in graph[name].strings}
    return {text for module in graph.all_needed() for text in module.strings} - at_start


def _bundle_name(module: str, features: list[str]) -> str:
    """Return the file name of the late bundle that holds `module`.

    Each package under ttt or ttt.web has a bundle. A package in the engine has its own bundle too
    if it holds a feature.
    """
    parts = module.removeprefix("ttt.").removeprefix("web.").split(".")
    large = [one.split(".")[1:3] for one in features if one.startswith("ttt.engine.")]
    is_large = parts[:2] in large
    return (parts[1] if is_large else parts[0]) + ".json"


def _bundle(texts: dict[str, str], imports: dict[str, list[str]]) -> bytes:
    # The format is JSON, because every host compresses it and none unpacks it on the way.
    # It holds source, because MicroPython's bytecode compresses less well, Pyodide could not read
    # it, and npm has no current compiler for it.
    files = {path: _packed(path, text) for path, text in texts.items()}
    bundle = {"files": files, "imports": imports}
    return json.dumps(bundle, ensure_ascii=False, separators=(",", ":")).encode()


@lru_cache(maxsize=512)  # The two pages share most of their modules.
def _packed(path: str, text: str) -> str:
    if not path.endswith(".py"):
        return text
    _check_syntax(path, text)
    return without_spaces(without_types(without_prose(text)))


def _check_syntax(path: str, source: str) -> None:
    try:
        ast.parse(source, path)
    except (SyntaxError, ValueError) as error:
        raise SiteError(f"{path} is not valid Python: {error}") from None
