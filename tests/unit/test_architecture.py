"""Check the direction of imports, what the page may import, and who may write what."""

import ast
import graphlib
import inspect
import pkgutil
import re
import string
from collections import Counter

import pytest

from tests.interpreters import ROOT, run_portable
from ttt.site.modules import PAGE, LeanGraph
from ttt.web import intents
from ttt.web.app import App
from ttt.web.controls import Controls
from ttt.web.intents import INTENTS
from ttt.web.links import Links
from ttt.web.sharing import Sharing

MAY_IMPORT = {
    "sentences": set(),
    "rules": set(),
    "levels": {"rules"},
    "match": {"rules", "levels"},
    "remote": {"rules", "match"},
    "words": {"rules", "levels", "match"},
    "engine": {"rules", "levels"},
    "coach": {"rules", "levels", "engine"},
    "puzzles": {"rules", "levels", "engine", "coach"},
    "classroom": {"rules", "levels", "match", "engine"},
    "terminal": {"rules", "levels", "match", "words", "engine", "coach", "classroom"},
    "workshop": {"rules", "levels", "match", "words", "web", "classroom"},
    "web": {"rules", "levels", "match", "remote", "words", "engine", "coach", "puzzles"},
    "site": set(),
    "cli": {"site", "terminal", "classroom"},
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


def page_trees():
    for module, path in MODULES.items():
        if module.split(".")[1] in ("web", "match", "remote", "words"):
            yield module, ast.parse(path.read_text("utf-8"))


def test_imports_run_one_way_and_the_view_alone_knows_the_browser_through_pyscript():
    for module, path in MODULES.items():
        part = module.split(".")[1]
        for imported in imports_of(path):
            top, *rest = imported.split(".")
            parts_allowed = MAY_IMPORT[part] | {part, "sentences", "__version__"}
            assert top != "ttt" or set(rest[:1]) <= parts_allowed, (module, imported)
            is_view = module.startswith(("ttt.web.view.", "ttt.web.main", "ttt.workshop.view."))
            is_allowed = (is_view and top == "pyscript") or "standins" in module
            assert top not in BROWSER or is_allowed, (module, imported)


def test_the_diagram_of_the_packages_is_true():
    page = (ROOT / "docs/reference/architecture.md").read_text("utf-8")
    rows = re.findall(r"(\w+) --> (.+)", page.split("```")[1])
    arrows = {part: set(targets.split(" & ")) for part, targets in rows}

    def reached_from(part):
        return {one for target in arrows.get(part, ()) for one in {target, *reached_from(target)}}

    imported = {part: set() for part in MAY_IMPORT if not part.startswith("__")}
    for module, path in MODULES.items():
        part, names = module.split(".")[1], [name.split(".") for name in imports_of(path)]
        others = {name[1] for name in names if name[0] == "ttt" and name[1:]} & set(imported)
        imported.get(part, set()).update(others - {part})
    for part, others in imported.items():
        assert arrows.get(part, set()) <= others <= reached_from(part), part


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
    assert parts == notation | {"web.intents", "web.markup", "web.model", "web.study", "web.view"}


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
    graph = LeanGraph(ROOT, [])
    assert sorted(graph.import_order(PAGE)[:-1]) == loaded
    # `repr` of a game imports this one, so it comes with the start. It is compiled only when used.
    assert sorted(graph.needed_by(PAGE)[:-1]) == sorted([*loaded, "ttt.rules.picture"])


def test_each_intent_has_one_handler_and_each_handler_one_row():
    first = {intents.CONTROLS: Controls, intents.LINKS: Links, intents.SHARING: Sharing}
    for feature in {row[0] for row in INTENTS.values()}:
        kind = first.get(feature) or pkgutil.resolve_name(feature)
        handled = sorted(name[3:] for name in dir(kind) if name.startswith("on_"))
        assert handled == sorted(name for name, row in INTENTS.items() if row[0] == feature)


def test_every_intent_that_is_asked_for_is_declared_and_every_other_is_gone():
    places = {"Button": 1, "does": 0, "form": 0, "ask": 0, "do": 0}
    asked = set(re.findall(r'data-do="(\w+)', (ROOT / "index.html").read_text("utf-8")))
    strings = set()
    for module, tree in page_trees():
        for node in ast.walk(tree):
            if isinstance(node, ast.Constant) and module != "ttt.web.intents":
                strings.update(re.findall(r'(?:^|data-do=")(\w+)', str(node.value)))
            name = ast.unparse(node.func).split(".")[-1] if isinstance(node, ast.Call) else ""
            for argument in node.args[places[name] :][:1] if name in places else []:
                constants = [one for one in ast.walk(argument) if isinstance(one, ast.Constant)]
                asked.update(
                    one.value for one in constants if re.fullmatch("[a-z_]{2,}", str(one.value))
                )
    assert len(asked) > 60
    assert asked - set(INTENTS) == set()
    assert set(INTENTS) - asked - strings == set()


# What may be written besides `self`, and where. All else changes through its owner's methods.
MAY_WRITE = {
    "view": "ttt.web.",  # An ActivityView, which is made afresh for each drawing.
    "self.position": "ttt.web.scene",
    "position": "ttt.web.scene",
    "self.sheet": "ttt.web.scene",
    "view.live": "ttt.web.",  # Its LiveView.
    "live": "ttt.web.",
    "session": "ttt.remote.",  # A copy, which only Record.set_live keeps.
    "before": "ttt.remote.actions",
}
MUTATORS = {"append", "add", "clear", "extend", "insert", "pop", "remove", "setdefault", "update"}


def foreign_writes(module, tree):
    """Yield every place where `module` changes a field of an object that is not its own."""
    for node in ast.walk(tree):
        is_written = isinstance(getattr(node, "ctx", None), ast.Store | ast.Del)
        target = node if is_written else None
        if (isinstance(node, ast.Attribute) and node.attr in MUTATORS) or (
            is_written and isinstance(node, ast.Subscript)
        ):
            target = node.value  # A list or a dict changes with no assignment to its field.
        owner = ast.unparse(target.value) if isinstance(target, ast.Attribute) else "self"
        if isinstance(node, ast.Call) and ast.unparse(node.func) == "setattr":
            owner = "self" if module == "ttt.match.fields" else ast.unparse(node.args[0])
        is_dom = module.startswith("ttt.web.view.") and not re.search("app|scene|page", owner)
        if owner != "self" and not is_dom and not module.startswith(MAY_WRITE.get(owner, "?")):
            yield f"{module}, line {node.lineno}: {ast.unparse(node)}"


def test_records_and_the_scene_change_only_through_their_own_methods():
    assert [write for module, tree in page_trees() for write in foreign_writes(module, tree)] == []


@pytest.mark.parametrize(
    "line",
    [
        "record.moves = ''",
        "a, self._tab.record.sent = 1, 2",
        "scene.attempts += 1",
        "scene.position.aimed = None",
        "position.aimed = None",
        "record.live['name'] = ''",
        "scene.reversals.append(1)",
        "setattr(settings, name, 1)",
        "del scene.sheet",
        "state.answers[1] = ''",
    ],
)
def test_a_write_from_outside_is_found(line):
    assert len(list(foreign_writes("ttt.web.controls", ast.parse(line)))) == 1


def test_nobody_reaches_for_a_private_name_or_judges_for_itself_whether_work_is_late():
    private, scopes = [], set()
    for module, tree in page_trees():
        for node in ast.walk(tree):
            if isinstance(node, ast.Attribute):
                is_foreign = re.match("_[a-z]", node.attr) and ast.unparse(node.value) != "self"
                private += [f"{module}: {ast.unparse(node)}"] * bool(is_foreign)
                is_runners = (
                    node.attr in ("scope", "catch_up") and "scene" in ast.unparse(node.value)[-5:]
                )
                scopes.update([module] * is_runners)
    assert (private, scopes) == ([], {"ttt.web.app"})


def test_the_app_names_no_feature():
    imported = {name.split(".")[2] for name in imports_of(MODULES["ttt.web.app"]) if "web" in name}
    assert imported == {"host", "intents", "loader", "model", "present", "scene", "tasks"}
    strings = [one for one in inspect.getsource(App.refresh).split('"""')[::2] if '"' in one]
    assert strings == []


def test_no_two_classes_share_a_name():
    names = Counter()
    for folder in ("ttt", "scripts", "benchmarks", "tests"):
        for source in [path.read_text("utf-8") for path in (ROOT / folder).rglob("*.py")]:
            nodes = ast.walk(ast.parse(source))
            names.update(node.name for node in nodes if isinstance(node, ast.ClassDef))
            names.update(re.findall(r"(?m)^(\w+) = NamedTuple", source))
    assert [name for name, count in names.items() if count > 1] == []


def test_every_module_of_the_page_imports_on_micropython():
    elsewhere = ("site", "terminal", "cli", "__main__", "classroom", "workshop")
    names = [name for name in MODULES if name.split(".")[1] not in elsewhere]
    names = sorted(name.removesuffix(".__init__") for name in names)
    assert run_portable("micropython", "import_page.py", *names).split() == names
