"""The direction of imports, and what the page may import."""

import ast

from tests.interpreters import ROOT, run_portable
from ttt.site.modules import PAGE, ModuleGraph

MAY_IMPORT = {
    "rules": set(),
    "levels": {"rules"},
    "match": {"rules", "levels"},
    "words": {"rules", "levels", "match"},
    "engine": {"rules", "levels"},
    "coach": {"rules", "levels", "engine"},
    "terminal": {"rules", "levels", "match", "words", "engine", "coach"},
    "web": {"rules", "levels", "match", "words", "engine", "coach"},
    "site": set(),
    "cli": {"site", "terminal"},
    "__init__": {"rules"},
    "__main__": {"cli"},
}
BROWSER = {"js", "jsffi", "polyscript", "pyodide", "pyscript"}
MODULES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts): path
    for path in sorted((ROOT / "ttt").rglob("*.py"))
}


def imports_of(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, f"{path} has a relative import"
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def test_imports_run_one_way_and_the_page_alone_knows_the_browser_through_pyscript():
    for module, path in MODULES.items():
        part = module.split(".")[1]
        for imported in imports_of(path):
            top, *rest = imported.split(".")
            assert top != "ttt" or rest[0] in MAY_IMPORT[part] | {part}, (module, imported)
            is_allowed = (part, top) == ("web", "pyscript") or "standins" in module
            assert top not in BROWSER or is_allowed, (module, imported)


def test_the_start_bundle_holds_just_what_the_page_imports_at_first():
    loaded = run_portable("micropython", "import_page.py", "ttt.web.main").split()
    graph = ModuleGraph(ROOT)
    assert sorted(graph.needed_by(PAGE)[:-1]) == sorted(graph.import_order(PAGE)[:-1]) == loaded


def test_every_module_of_the_page_imports_on_micropython():
    elsewhere = ("site", "terminal", "cli", "__main__")
    names = [name for name in MODULES if name.split(".")[1] not in elsewhere]
    names = sorted(name.removesuffix(".__init__") for name in names)
    assert run_portable("micropython", "import_page.py", *names).split() == names
