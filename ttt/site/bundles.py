"""The page's Python, packed into one bundle for the start and a few for later.

A bundle is JSON. Its `files` are texts by path. Its `imports` say, for the page's script or for
each feature in it, which modules to import one by one beforehand.
"""

import ast
import json
from collections import defaultdict
from functools import lru_cache, partial

from ttt.site.assets import Files
from ttt.site.errors import SiteError
from ttt.site.modules import PAGE, ModuleGraph
from ttt.site.shrink import without_prose, without_spaces, without_types


def start_bundle(graph: ModuleGraph, other_files: dict[str, str], imports_ahead: bool) -> bytes:
    """All that the page's script imports, and `other_files`, which has texts by path."""
    _check_syntax(PAGE, graph[PAGE].source)
    modules = [graph[name] for name in graph.needed_by(PAGE) if name != PAGE]
    imports = {PAGE: ["asyncio", *graph.import_order(PAGE)[:-1]] if imports_ahead else []}
    return _bundle({module.path: module.source for module in modules} | other_files, imports)


def late_bundles(graph: ModuleGraph) -> tuple[Files, dict[str, list[str]]]:
    """The bundles by file name, and the names of those that each feature needs."""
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
    """The strings that features hold, and the start does not."""
    at_start = {text for name in graph.needed_by(PAGE) for text in graph[name].strings}
    return {text for module in graph.all_needed() for text in module.strings} - at_start


def _bundle_name(module: str, features: list[str]) -> str:
    """Each package under ttt or ttt.web has a bundle. So has one in the engine with a feature."""
    parts = module.removeprefix("ttt.").removeprefix("web.").split(".")
    large = [one.split(".")[1:3] for one in features if one.startswith("ttt.engine.")]
    is_large = parts[:2] in large
    return (parts[1] if is_large else parts[0]) + ".json"


def _bundle(texts: dict[str, str], imports: dict[str, list[str]]) -> bytes:
    # JSON, because every host compresses it and none unpacks it on the way. It has source, because
    # bytecode packs less well, Pyodide could not read it, and npm has no current compiler for it.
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
