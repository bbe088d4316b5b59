"""Test the files that a build makes."""

import ast
import json
import re
import tomllib

import pytest

from tests.checkouts import edit, run_first
from tests.interpreters import ROOT
from ttt.engine.late import LATE_PLAYERS, OPENING_TABLES
from ttt.site import SiteError
from ttt.site.assets import Asset
from ttt.site.build import build_site
from ttt.site.checkout import HtmlPage
from ttt.site.modules import ModuleGraph
from ttt.site.relays import relays_of
from ttt.site.shrink import without_prose, without_spaces, without_types


def bundles(site):
    """Return the files of each bundle in `site`, keyed by the bundle's name."""
    found = (re.fullmatch(r"assets/(?:late|openings)-\w+/(\w+).json", name) for name in site)
    texts = {match[1]: site[match[0]] for match in found if match}
    texts["start"] = HtmlPage(site["index.html"].decode()).script("bundle").content
    return {name: json.loads(text)["files"] for name, text in texts.items()}


@pytest.mark.slow
def test_the_same_sources_give_the_same_site(site):
    assert build_site() == site


def test_only_hashed_files_are_under_assets(site):
    hashed = {name for name in site if re.fullmatch(r"assets/[a-z-]+-[0-9a-f]{12}/[^/]+", name)}
    rest = {"index.html", "404.html", "sw.js", "manifest.webmanifest", "licences.txt"}
    assert set(site) - hashed == rest | {
        "release.json",
        "_headers",
        ".nojekyll",
        "workshop/index.html",
    }
    assert not [name for name in site if name.endswith((".map", ".mjs", ".ts", ".py"))]
    assert Asset.of("a", {"file": b"1"}).name != Asset.of("a", {"file": b"2"}).name


def test_every_address_is_relative_and_exists(site):
    page, manifest = site["index.html"].decode(), json.loads(site["manifest.webmanifest"])
    addresses = re.findall(r'(?:href=|src=|"url":)"([^"#]+)"', page)
    addresses += [icon["src"] for icon in manifest["icons"]]
    assert len(addresses) > 20
    assert set(addresses) <= set(site)


def test_the_policy_allows_the_relays_and_no_other_origin_inline_script_or_eval(site):
    policy = re.search(r'Security-Policy" content="([^"]+)"', site["index.html"].decode())[1]
    policy, _, sockets = policy.partition("; connect-src 'self' ")
    assert sockets.split() == relays_of(site["index.html"].decode())
    assert [relay[:6] for relay in sockets.split()] == ["wss://"] * 4
    sources = {source for rule in policy.split(";") for source in rule.split()[1:]}
    assert policy.startswith("default-src 'self'; script-src 'self' 'wasm-unsafe-eval';")
    assert "img-src 'self' data:; style-src 'self' 'unsafe-inline';" in policy
    assert sources == {"'self'", "'none'", "'wasm-unsafe-eval'", "'unsafe-inline'", "data:"}


def test_the_workshop_has_a_policy_of_its_own_and_finds_its_files(site):
    page = site["workshop/index.html"].decode()
    (policy,) = re.findall(r'Security-Policy" content="([^"]+)"', page)
    assert policy.startswith("default-src 'self'; script-src 'self' 'wasm-unsafe-eval' data:;")
    assert policy.endswith("; worker-src 'self' data:")
    addresses = set(re.findall(r'(?:href=|src=|"url":|"interpreter":)"([^"#]+)"', page)) - {"../"}
    assert len(addresses) > 10
    assert addresses <= {f"../{name}" for name in site}
    assert "importmap" not in page
    assert b"workshop" not in site["index.html"]


def test_the_engines_large_parts_come_at_no_start_but_the_worker_has_every_player(site):
    for page in ("index.html", "workshop/index.html"):
        html = HtmlPage(site[page].decode())
        features = json.loads(html.script("site").content)["features"]
        at_start = json.loads(html.script("bundle").content)["files"]
        for name in [*LATE_PLAYERS.values(), *OPENING_TABLES.values()]:
            module = name.split(":")[0]
            path = module.replace(".", "/") + ".py"
            fetched = [bundles(site)[one.removesuffix(".json")] for one in features[module]]
            assert path not in at_start
            assert path in [one for files in fetched for one in files]
    in_worker = ModuleGraph(ROOT).needed_by("ttt.web.computer.worker")
    assert {name.split(":")[0] for name in LATE_PLAYERS.values()} - set(in_worker) == set()


def test_the_licences_are_there(site):
    text = site["licences.txt"].decode()
    for phrase in (
        "Damien P. George",
        "Mozilla Public License",
        "Apache License",
        "PYTHON SOFT",
        "Haverbeke",
        "nostr-tools",
        "uqr",
    ):
        assert phrase in text


def test_a_build_for_pyodide_alone():
    site = build_site("pyodide")
    assert not [name for name in site if "micropython" in name]
    assert b'data-python="pyodide"' in site["index.html"]


def test_netlify_builds_and_publishes_it():
    build = tomllib.loads((ROOT / "netlify.toml").read_text())["build"]
    assert (build["command"], build["publish"]) == ('python3 -m ttt build --url "$URL"', "dist")


@pytest.mark.parametrize(
    ("file", "old", "new", "cause"),
    [
        ("pyscript.toml", "[files]", '[files]\n"gone.py" = ""', "Cannot read gone.py"),
        ("pyscript.toml", "[files]", "[files", "pyscript.toml is not valid TOML"),
        ("ttt/engine/dice.py", "class ", "klass ", r"dice.py is not valid Python.*line \d"),
        ("static/js/tasks.js", "export const", "export konst", r"static/js/tasks.js, line \d"),
        ("ttt/web/intents.py", "analysis:Analysis", "analisis:Analysis", "intents.py names a feat"),
        ("ttt/site/lean.mjs", "writeI53ToI64", "other", "finds no .*other.* in MicroPython"),
        ("index.html", "css/base.css", "css/gone.css", "gone.css"),
        ("index.html", "await start()", "await start(", "index.html is not valid Python"),
        ("index.html", 'id="main"', 'id="main" src="main.py"', "one Python script"),
        ("index.html", 'id="launcher"', "", 'needs its <script id="launcher">'),
    ],
)
def test_a_mistake_in_the_source_is_named(checkout, file, old, new, cause):
    edit(checkout / file, old, new)
    with pytest.raises(SiteError, match=cause):
        build_site(root=checkout)


def test_a_new_module_is_built_in_and_the_list_is_said_to_be_stale(checkout, capsys):
    run_first(checkout, "ANSWER = 42")
    assert bundles(build_site(root=checkout))["start"]["ttt/web/trial.py"] == "ANSWER=42"
    assert "python3 scripts/list_files.py" in capsys.readouterr().err


def test_python_that_looks_like_html_stays_text_in_the_page(checkout):
    source = """TEXT='</script><!--<script></body>"assets/"LICENSE"'"""
    run_first(checkout, source)
    assert bundles(build_site(root=checkout))["start"]["ttt/web/trial.py"] == source


@pytest.mark.parametrize("name", ["index.html", "workshop/index.html"])
def test_a_page_that_is_cut_inside_its_python_lacks_the_id_that_sw_js_asks_for(site, name):
    page, release = site[name].decode(), json.loads(site["release.json"])["release"]
    assert page.index(release) > page.index("</script>", page.index('id="bundle"'))


def test_hidden_files_and_those_above_the_checkout_are_not_published(checkout, site):
    for name in ("static/.private/notes.txt", "static/pictures/.git/config", "../above.txt"):
        (checkout / name).parent.mkdir(parents=True, exist_ok=True)
        (checkout / name).write_text("mine")
    edit(checkout / "index.html", "<h1>", '<a href="../above.txt"></a><h1>')
    assert build_site(root=checkout).keys() == site.keys()


def test_the_real_library_keeps_the_strict_policy(checkout, capsys):
    run_first(checkout, "from pyscript import display")
    site = build_site(root=checkout)
    assert "ttt/web/trial.py uses pyscript.display" in capsys.readouterr().err
    assert "pyscript.py" not in bundles(site)["start"]
    assert b"script-src 'self' 'wasm-unsafe-eval';" in site["index.html"]


def test_prose_goes_and_lines_keep_their_numbers():
    source = '"""A\nb."""\nclass A:\n    """é"""\ndef f(): "kept"\nx = "é # kept"  # gone\n'
    assert without_prose(source) == '\n\nclass A:\n    pass\ndef f(): "kept"\nx = "é # kept"\n'


def test_types_go_and_lines_stay():
    source = (
        "if TYPE_CHECKING:\n    import a\n    import b\n"
        'def f(é: "a.A" = "x: y", *rest: int) -> list[\n    int]: ...\n'
        "def g(h=lambda i: i) -> None: ...\n"
    )
    assert without_types(source) == (
        "if TYPE_CHECKING:\n    pass\n\n"
        'def f(é = "x: y", *rest) -> list[\n    int]: ...\n'
        "def g(h=lambda i: i): ...\n"
    )


def test_an_attribute_loses_its_annotation_and_a_plain_name_keeps_it():
    assert without_types("self.a: list[int] = []\nb: int = 1") == "self.a = []\nb: int = 1"


def test_spaces_go_but_not_from_a_string_or_from_between_words():
    source = 'def f(a, b):\n    if a in b:\n      return """\n    kept"""\n    g(\n        1 .real)'
    narrow = 'def f(a,b):\n if a in b:\n  return """\n    kept"""\n g(\n 1 .real)'
    assert without_spaces(source) == narrow
    assert without_spaces('x = f"{a = } , {b} + c" + d') == 'x=f"{a = } , {b} + c"+d'


def without_annotation(node):
    if isinstance(node, ast.AnnAssign) and node.value and not node.simple:
        return ast.Assign([node.target], node.value, lineno=node.lineno)
    return node


def code(source):
    """Return the syntax tree and its line numbers, without docstrings, `pass` or most types."""
    tree = ast.parse(source)
    for node in ast.walk(tree):
        if isinstance(node, ast.arg | ast.FunctionDef | ast.AsyncFunctionDef):
            node.annotation = node.returns = None
        if hasattr(node, "body") and isinstance(node.body, list):
            node.body = list(map(without_annotation, node.body))
        if isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING":
            node.body = []
        if isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef | ast.AsyncFunctionDef):
            body = node.body[ast.get_docstring(node) is not None :]
            node.body = [statement for statement in body if not isinstance(statement, ast.Pass)]
    return ast.dump(tree), [getattr(node, "lineno", 0) for node in ast.walk(tree)]


def test_the_page_runs_the_code_that_pyscript_toml_lists(site):
    assert code("x = True") != code("x = False")
    packed = {name: text for files in bundles(site).values() for name, text in files.items()}
    listed = tomllib.loads((ROOT / "pyscript.toml").read_text("utf-8"))["files"]
    sources = {target.removeprefix("./"): source for source, target in listed.items()}
    sources["pyscript.py"] = "ttt/site/standins/pyscript.py"
    del sources["ttt/rules/notebook.py"]  # No code of the page names the method that needs it.
    assert packed.keys() == sources.keys()
    for name, source in sources.items():
        assert code(packed[name]) == code((ROOT / source).read_text("utf-8"))
