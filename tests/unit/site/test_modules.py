"""Test what the build reads from imports: the file list, the bundles and the need for PyScript."""

import json
import tomllib

import pytest

from tests.interpreters import ROOT
from ttt.site import file_list, library
from ttt.site.bundles import late_bundles
from ttt.site.checkout import read_config
from ttt.site.modules import PAGE, LeanGraph, Module, ModuleGraph

SOURCES = {
    "index.html": '<script id="main">\n  from ttt.main import start\n  await start()\n</script>',
    "ttt/__init__.py": "",
    "ttt/main.py": """
from ttt import first
from . import beside
if TYPE_CHECKING:
    import ttt.types
def start():
    import ttt.inner
    __import__("ttt.named")
    use("ttt.extra.one:One")
""",
    "ttt/first.py": "import ttt.main",
    "ttt/extra/__init__.py": "",
    "ttt/extra/one.py": "import ttt.first, ttt.shared\nuse('ttt.extra.two:Two')",
    "ttt/extra/two.py": "not Python",
    **{f"ttt/{name}.py": "" for name in ("beside", "inner", "named", "shared", "types", "unused")},
}


@pytest.fixture
def graph(tmp_path):
    for name, source in SOURCES.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(source)
    return ModuleGraph(tmp_path)


@pytest.mark.parametrize(
    "app", [ROOT, ROOT / "workshop", ROOT / "examples/minimal"], ids=lambda app: app.name
)
def test_pyscript_toml_lists_what_the_page_needs(app):
    assert file_list.is_current(ModuleGraph(ROOT, app)), file_list.ADVICE


def test_only_what_is_sure_to_be_imported_is_imported_ahead(graph):
    assert graph.import_order(PAGE) == ["ttt", "ttt.first", "ttt.beside", "ttt.main", PAGE]
    assert set(graph.needed_by(PAGE)) - set(graph.import_order(PAGE)) == {"ttt.inner", "ttt.named"}


def test_features_bring_only_what_the_start_lacks(graph):
    bundles, features = late_bundles(graph)
    assert features == {
        "ttt.extra.one": ["extra.json", "shared.json"],
        "ttt.extra.two": ["extra.json"],
    }
    assert {name: json.loads(bundle)["imports"] for name, bundle in bundles.items()} == {
        "extra.json": {
            "ttt.extra.one": ["ttt.extra", "ttt.shared", "ttt.extra.one"],
            "ttt.extra.two": ["ttt.extra", "ttt.extra.two"],
        },
        "shared.json": {},
    }


@pytest.mark.parametrize(
    ("entry", "other_code", "wanted"),
    [
        (PAGE, "", ["picture"]),  # `repr` needs it.
        (PAGE, "game = GameState.from_board(rows)", ["diagram", "picture"]),
        ("ttt.web.study.feature", "", ["diagram", "picture"]),
        (PAGE, "game = GameState.from_text(text)", ["diagram", "picture", "transcript"]),
    ],
)
def test_what_a_method_of_gamestate_imports_comes_with_its_caller(entry, other_code, wanted):
    needed = LeanGraph(ROOT, [Module("a.py", other_code)]).needed_by(entry)
    names = ["diagram", "picture", "transcript"]
    assert [name for name in names if f"ttt.rules.{name}" in needed] == wanted


def test_updating_the_list_keeps_every_other_line(graph):
    config = graph.root / "pyscript.toml"
    mine = '# Mine\n"data/a.txt" = "./b/"\n[js_modules.main]\n"a.js" = "a"\n'
    config.write_text('[files]\n"ttt/unused.py" = "./ttt/unused.py"\n' + mine)
    assert not file_list.is_current(graph)
    config.write_text(file_list.updated_config(graph))
    assert file_list.is_current(graph)
    assert config.read_text().endswith(mine)
    updated = tomllib.loads(config.read_text())
    assert SOURCES.keys() - updated["files"].keys() == {PAGE, "ttt/types.py", "ttt/unused.py"}
    assert file_list.other_files(updated) == {"b/a.txt": "data/a.txt"}


@pytest.mark.parametrize(
    ("source", "is_unsupported"),
    [
        ("from pyscript import document, window\nfrom pyscript.ffi import create_proxy", False),
        ("from pyscript.js_modules import host", False),
        ("from pyscript import when\n@when('click', 'a')\ndef f(event): pass", False),
        ("when = 'pyscript is a word'\nprint(when)", False),
        ("if TYPE_CHECKING:\n    from pyscript import Event", False),
        ("import pyscript", True),
        ("import pyscript.web as web", True),
        ("from pyscript import *", True),
        ("def f():\n    from pyscript import display", True),
        ("from pyscript.ffi import to_js", True),
        ("from pyscript.js_modules.host import ready", True),
        ("__import__('pyscript').display", True),
        ("import mip", True),
        ("html = '<a py-click=\"play\">'", True),
        ("from pyscript import when as on", True),
        ("from pyscript import when\nwhen('click', 'a')(print)", True),
        ("from pyscript import when\n@when('click', 'a')\ndef f(): pass", True),
        ("from pyscript import when\n@when('click', 'a')\nasync def f(event): pass", True),
        ("from pyscript import when\n@when('click', 'a', once=True)\ndef f(event): pass", True),
    ],
)
def test_source_that_needs_the_real_library(source, is_unsupported):
    assert (
        bool(library.unsupported_uses([Module("a.py", source)], read_config(ROOT)))
        == is_unsupported
    )


@pytest.mark.parametrize("setting", [{"packages": []}, {"plugins": ["!error"]}])
def test_a_config_that_needs_all_of_pyscript(setting):
    assert library.unsupported_uses([], read_config(ROOT) | setting)


def test_an_event_attribute_needs_all_of_pyscript():
    html = '<button mpy-click="play">'
    assert library.unsupported_uses([], read_config(ROOT), html) == ["index.html uses mpy-click"]
