"""What the build makes."""

import ast
import json
import re
import tomllib

import pytest

from tests.interpreters import ROOT
from ttt.site.assets import Asset
from ttt.site.build import build_site
from ttt.site.bundles import python_bundles, without_prose
from ttt.site.errors import SiteError


def test_the_same_sources_give_the_same_site(site):
    assert build_site() == site


def test_only_hashed_files_are_under_assets(site):
    hashed = {name for name in site if re.fullmatch(r"assets/[a-z]+-[0-9a-f]{12}/[^/]+", name)}
    rest = {"index.html", "404.html", "sw.js", "manifest.webmanifest", "licences.txt"}
    assert set(site) - hashed == rest | {"_headers", ".nojekyll"}
    assert not [name for name in site if name.endswith((".map", ".mjs", ".ts", ".py"))]
    assert Asset.of("a", {"file": b"1"}).name != Asset.of("a", {"file": b"2"}).name


def test_every_address_is_relative_and_exists(site):
    page, manifest = site["index.html"].decode(), json.loads(site["manifest.webmanifest"])
    addresses = re.findall(r'(?:href=|src=|"url":)"([^"#]+)"', page)
    addresses += [icon["src"] for icon in manifest["icons"]]
    assert len(addresses) > 20
    assert set(addresses) <= set(site)


def test_the_policy_allows_no_other_origin_inline_script_or_eval(site):
    policy = re.search(r'Security-Policy" content="([^"]+)"', site["index.html"].decode())[1]
    sources = {source for rule in policy.split(";") for source in rule.split()[1:]}
    assert policy.startswith("default-src 'self'; script-src 'self' 'wasm-unsafe-eval';")
    assert {s for s in sources if "sha256-" not in s} == {"'self'", "'none'", "'wasm-unsafe-eval'"}


def test_the_licences_are_there(site):
    text = site["licences.txt"].decode()
    for phrase in ("Damien P. George", "Mozilla Public License", "Apache License", "PYTHON SOFT"):
        assert phrase in text


def test_a_build_for_pyodide_alone():
    site = build_site("pyodide")
    assert not [name for name in site if "micropython" in name]
    assert b'data-python="pyodide"' in site["index.html"]


def test_netlify_builds_and_publishes_it():
    build = tomllib.loads((ROOT / "netlify.toml").read_text())["build"]
    assert (build["command"], build["publish"]) == ("python3 -m ttt build", "dist")


def test_a_missing_start_file_is_named():
    with pytest.raises(SiteError, match=r"lists ttt/gone.py, which does not exist"):
        python_bundles(["ttt/gone.py"])


def test_prose_goes_and_lines_keep_their_numbers():
    source = '"""A\nb."""\nclass A:\n    """é"""\ndef f(): "kept"\nx = "é # kept"  # gone\n'
    assert without_prose(source) == '\n\nclass A:\n    pass\ndef f(): "kept"\nx = "é # kept"\n'


def test_the_page_runs_the_code_that_pytest_imports(site):
    def code(source):
        silent = (ast.Expr, ast.Constant, ast.Pass)
        nodes = [node for node in ast.walk(ast.parse(source)) if not isinstance(node, silent)]
        return [(type(node), getattr(node, "lineno", 0)) for node in nodes]

    start = json.loads(next(data for name, data in site.items() if name.endswith("start.json")))
    del start["lib/typing.py"]
    assert "ttt/rules/state.py" in start
    for name, packed in start.items():
        assert code(packed) == code((ROOT / name).read_text("utf-8"))
