"""Work out from the imports which modules the page needs, when, and in what order."""

import ast
import re
import textwrap
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain
from pathlib import Path

from ttt.site.checkout import HtmlPage, read_text

PAGE = "index.html"
# A string "module:Class" names a feature, which is downloaded later. See ttt/web/intents.py.
_FEATURE = re.compile(r"(ttt(?:\.\w+)+):\w+")
_GAME_STATE = "ttt.rules.state"
_LEAN = ("from_", "_repr_html_")
_FOR_TYPES = ("TYPE_CHECKING", "typing.TYPE_CHECKING")


class Module:
    """A module holds one file's source, and the names in it that may refer to other modules."""

    def __init__(self, path: str, source: str) -> None:
        self.path, self.source = path, source
        try:
            tree = ast.parse(source)
        except (SyntaxError, ValueError):
            tree = ast.Module([], [])  # The unbuilt page shows the error, and a build stops.
        self.nodes = list(_running_nodes(tree))
        strings = [str(node.value) for node in self.nodes if isinstance(node, ast.Constant)]
        self.strings = strings
        self.imports_at_once = list(self._imported(tree.body))
        # Any string may be a module's name that is passed to `__import__`.
        self.may_import = [*self._imported(self.nodes), *strings]
        self.features = [match[1] for match in map(_FEATURE.fullmatch, strings) if match]

    def imports_by_function(self) -> dict[str, list[str]]:
        functions = [node for node in self.nodes if isinstance(node, ast.FunctionDef)]
        return {one.name: list(self._imported(ast.walk(one))) for one in functions}

    def _imported(self, nodes: Iterable[ast.AST]) -> Iterator[str]:
        """Yield the names of the modules that `nodes` may import.

        `import a.b` gives a.b. `from a import b` gives a and a.b, since b may be a module.
        """
        for node in nodes:
            if isinstance(node, ast.Import):
                yield from (alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                package = self.path.split("/")[: -node.level]  # An absolute import gives [].
                module = ".".join(filter(None, [*package, node.module]))
                yield module
                yield from (f"{module}.{alias.name}" for alias in node.names)


class ModuleGraph:
    """This graph holds the imports of the package `ttt` in `root`, and of the page in `app`.

    The page's script counts as a module with the name PAGE.
    """

    def __init__(self, root: Path, app: Path | None = None) -> None:
        self.root, self.app = root, app or root
        paths = [path.relative_to(root).as_posix() for path in (root / "ttt").rglob("*.py")]
        self._paths = {_module_name(path): path for path in paths}
        tag = HtmlPage(read_text(self.app, PAGE)).script("main")
        script = read_text(self.app, tag.address) if tag.address else textwrap.dedent(tag.content)
        self._modules = {PAGE: Module(PAGE, script)}

    def __getitem__(self, name: str) -> Module:
        if name not in self._modules:
            path = self._paths[name]
            self._modules[name] = _parsed(path, read_text(self.root, path))
        return self._modules[name]

    def needed_by(self, name: str) -> list[str]:
        """List `name` and every module that it may ever import, except features."""
        return self._walk(name, at_once=False, seen=set())

    def import_order(self, name: str) -> list[str]:
        """List the modules that importing `name` always imports, each after those that it needs."""
        return self._walk(name, at_once=True, seen=set())

    def features(self) -> list[str]:
        """List the modules that the page, or another feature, names as features to load later."""
        found = [PAGE]
        for entry in found:
            named = {feature for name in self.needed_by(entry) for feature in self[name].features}
            found += sorted((named & self._paths.keys()) - set(found))
        return found[1:]

    def all_needed(self) -> list[Module]:
        """Return every module that the page or any of its features may import."""
        names = {name for entry in [PAGE, *self.features()] for name in self.needed_by(entry)}
        return [self[name] for name in sorted(names)]

    def _may_import(self, name: str) -> list[str]:
        return self[name].may_import

    def _walk(self, name: str, at_once: bool, seen: set[str]) -> list[str]:
        seen.add(name)
        wanted = self[name].imports_at_once if at_once else self._may_import(name)
        order = []
        for other in [name.rpartition(".")[0], *wanted]:
            if other in self._paths and other not in seen:
                order += self._walk(other, at_once, seen)
        return [*order, name]


class LeanGraph(ModuleGraph):
    """This graph keeps modules that only some methods of GameState import out of a first visit.

    The methods are the `from_` methods and `_repr_html_`. A module that such a method imports
    counts as needed by the code that names the method. `others` are the page's modules outside
    `ttt`.
    """

    def __init__(self, root: Path, others: list[Module]) -> None:
        super().__init__(root)
        self._other_nodes = [node for module in others for node in module.nodes]
        functions = self[_GAME_STATE].imports_by_function()
        self._methods = {name: functions[name] for name in functions if name.startswith(_LEAN)}

    def _may_import(self, name: str) -> list[str]:
        module = self[name]
        imports, nodes = list(module.may_import), module.nodes + self._other_nodes * (name == PAGE)
        if name == _GAME_STATE:
            for imported in chain(*self._methods.values()):
                imports.remove(imported)
        named = [node.attr for node in nodes if isinstance(node, ast.Attribute)]
        return imports + [one for method in named for one in self._methods.get(method, [])]


@lru_cache(maxsize=512)
def _parsed(path: str, source: str) -> Module:
    """Parse a module, with a cache because parsing is most of a build or a `--dev` reload."""
    return Module(path, source)


def _running_nodes(node: ast.AST) -> Iterator[ast.AST]:
    """Yield every node except those under `if TYPE_CHECKING`."""
    yield node
    children: Iterable[ast.AST] = ast.iter_child_nodes(node)
    if isinstance(node, ast.If) and ast.unparse(node.test) in _FOR_TYPES:
        children = node.orelse
    for child in children:
        yield from _running_nodes(child)


def _module_name(path: str) -> str:
    return path.removesuffix(".py").removesuffix("/__init__").replace("/", ".")
