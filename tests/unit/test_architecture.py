"""The direction of imports, and what the page may import."""

import ast
import graphlib
import pkgutil
import string

from tests.interpreters import ROOT, run_portable
from tests.unit.page.visitor import Visitor
from ttt.site.modules import PAGE, ModuleGraph
from ttt.web.intents import FEATURES

MAY_IMPORT = {
    "sentences": set(),
    "rules": set(),
    "levels": {"rules"},
    "match": {"rules", "levels"},
    "live": {"rules", "match"},
    "words": {"rules", "levels", "match"},
    "engine": {"rules", "levels"},
    "coach": {"rules", "levels", "engine"},
    "puzzles": {"rules", "levels", "engine", "coach"},
    "classroom": {"rules", "levels", "match", "engine"},
    "terminal": {"rules", "levels", "match", "words", "engine", "coach", "classroom"},
    "workshop": {"rules", "levels", "match", "words", "web", "classroom"},
    "web": {"rules", "levels", "match", "live", "words", "engine", "coach", "puzzles"},
    "site": set(),
    "cli": {"site", "terminal"},
    "__init__": {"rules"},
    "__main__": {"cli"},
}
INPUTS = ("inputs", "keys", "taps")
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


def test_imports_run_one_way_and_the_view_alone_knows_the_browser_through_pyscript():
    for module, path in MODULES.items():
        part = module.split(".")[1]
        for imported in imports_of(path):
            top, *rest = imported.split(".")
            parts_allowed = MAY_IMPORT[part] | {part, "sentences"}
            assert top != "ttt" or set(rest[:1]) <= parts_allowed, (module, imported)
            is_view = module.startswith(("ttt.web.view.", "ttt.web.main", "ttt.workshop.view."))
            is_allowed = (is_view and top == "pyscript") or "standins" in module
            assert top not in BROWSER or is_allowed, (module, imported)


def test_no_imports_form_a_cycle_not_even_those_for_types():
    def module_of(name):
        found = [one for one in (name, f"{name}.__init__") if one in MODULES]
        return found[0] if found else module_of(name.rpartition(".")[0])

    graph = {
        module: {module_of(name) for name in imports_of(path) if name.split(".")[0] == "ttt"}
        for module, path in MODULES.items()
    }
    assert len(list(graphlib.TopologicalSorter(graph).static_order())) == len(MODULES)


def test_the_view_knows_no_game_and_no_match():
    views = [path for module, path in MODULES.items() if module.startswith("ttt.web.view.")]
    names = {name for path in views if path.stem not in INPUTS for name in imports_of(path)}
    parts = {".".join(name.split(".")[1:3]) for name in names if name.startswith("ttt.")}
    notation = {"rules.marks", "rules.moves", "rules.notation", "sentences.say"}
    assert parts == notation | {"web.markup", "web.model", "web.study", "web.view"}


def test_every_sentence_is_a_literal_whose_arguments_are_given():
    calls = [
        node
        for module, path in MODULES.items()
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.Call) and module != "ttt.sentences"
        if ast.unparse(node.func) in ("say", "say_count")
    ]
    assert len(calls) > 200
    for call in calls:
        given = {keyword.arg for keyword in call.keywords}
        for form in call.args[:2]:
            used = {part[1] for part in string.Formatter().parse(ast.literal_eval(form))} - {None}
            assert None in given or used - {"count"} == given - {"count"}, ast.unparse(call)


def test_the_start_bundle_holds_just_what_the_page_imports_at_first():
    loaded = run_portable("micropython", "import_page.py", "ttt.web.main").split()
    graph = ModuleGraph(ROOT)
    assert sorted(graph.import_order(PAGE)[:-1]) == loaded
    # Methods import these, so they come with the start. They are compiled only when used.
    for_programs = [f"ttt.rules.{name}" for name in ("diagram", "picture", "transcript")]
    for_studies = ["ttt.web.view.study"]
    assert sorted(graph.needed_by(PAGE)[:-1]) == sorted(loaded + for_programs + for_studies)


def test_each_feature_handles_just_the_intents_that_fetch_it():
    scene = Visitor().app.scene
    for feature, intents in FEATURES.items():
        assert tuple(pkgutil.resolve_name(feature)(scene).handlers) == intents


def test_every_module_of_the_page_imports_on_micropython():
    elsewhere = ("site", "terminal", "cli", "__main__", "classroom", "workshop")
    names = [name for name in MODULES if name.split(".")[1] not in elsewhere]
    names = sorted(name.removesuffix(".__init__") for name in names)
    assert run_portable("micropython", "import_page.py", *names).split() == names
