"""The examples in the docs work, and their links lead somewhere."""

import doctest
import importlib
import re
import shutil
import subprocess
import sys

import pytest

from tests.checkouts import edit
from tests.interpreters import ROOT
from ttt import __version__

WITH_EXAMPLES = [
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")
    for path in sorted((ROOT / "ttt").rglob("*.py"))
    if b">>>" in path.read_bytes()
]


@pytest.mark.parametrize("page", ["README.md", "docs/reference/interface.md"])
def test_the_examples_of_a_page(page):
    failed, tried = doctest.testfile(str(ROOT / page), False, encoding="utf-8")
    assert failed == 0 < tried


def test_the_readme_shows_the_minimal_example_as_it_is():
    shown = re.search(r"(?s)```python\n(@when.+?)```", (ROOT / "README.md").read_text("utf-8"))[1]
    example = (ROOT / "examples/minimal/main.py").read_text("utf-8")
    assert " ".join(shown.split()) in " ".join(example.split())


@pytest.mark.parametrize("name", WITH_EXAMPLES)
def test_docstring_examples(name):
    failed, tried = doctest.testmod(importlib.import_module(name))
    assert failed == 0 < tried


def test_links_between_pages():
    for page in [*ROOT.glob("*.md"), *ROOT.glob("docs/*/*.md")]:
        for name, anchor in re.findall(r"\]\(([^):#]*)#?([^):]*)\)", page.read_text("utf-8")):
            target = page.parent / name if name else page
            assert target.exists(), (page.name, name)
            headings = re.findall(r"(?m)^#+ (.+)", target.read_text("utf-8")) if anchor else [""]
            slugs = [re.sub(r"[^\w -]", "", text).replace(" ", "-").lower() for text in headings]
            assert anchor in slugs, (page.name, anchor)


def test_the_readme_leads_to_every_page():
    linked = re.findall(r"\]\(([^)#]+)", (ROOT / "README.md").read_text("utf-8"))
    pages = [page.relative_to(ROOT).as_posix() for page in ROOT.glob("docs/*/*.md")]
    assert set(pages) - set(linked) == set()


def test_the_changelog_starts_with_this_version():
    assert re.search(r"(?m)^## (.+)", (ROOT / "CHANGELOG.md").read_text("utf-8"))[1] == __version__


def add_the_lines_of(guide, checkout):
    """Apply a guide's diffs, each of which adds some lines above one line of context."""
    for name, added, context in re.findall(r"(?m)^--- (.+)\n((?:\+.*\n)+) (.+)", guide):
        edit(checkout / name, context, re.sub(r"(?m)^\+", "", added) + context)


def test_the_walk_through_of_adding_a_button(checkout):
    guide = re.sub(r"(?m)^   ", "", (ROOT / "CONTRIBUTING.md").read_text("utf-8"))
    add_the_lines_of(guide, checkout)
    name = re.search(r"Add a test, as `(.+?)`", guide)[1]
    (checkout / name).write_text(re.search(r"(?s)```python\n(.+?)```", guide)[1], "utf-8")
    command = [sys.executable, "-m", "pytest", "-q", name]
    assert (
        "1 passed" in subprocess.run(command, cwd=checkout, capture_output=True, text=True).stdout
    )


def test_the_guide_to_adding_a_rule_set(checkout):
    guide = (ROOT / "docs/guides/adding-a-rule-set.md").read_text("utf-8")
    shutil.copy(ROOT / "tests/portable/rules_contract.py", checkout)
    (checkout / "ttt/rules/touching.py").write_text(re.search(r"(?s)```python\n(.+?)```", guide)[1])
    add_the_lines_of(guide, checkout)

    def output(*arguments, typed=""):
        command = [sys.executable, *arguments]
        return subprocess.check_output(command, cwd=checkout, input=typed, encoding="utf-8")

    output(*re.search(r"(?m)^python3 (scripts/.+)", guide)[1].split())
    assert "ttt/rules/touching.py" in (checkout / "pyscript.toml").read_text("utf-8")
    assert "touching" in output("rules_contract.py")
    typed = "a5 a1 a4 b5 b4 c5 c4 hint hint quit".replace(" ", "\n")
    played = output("-m", "ttt", "play", "--rules", "touching", typed=typed)
    assert "next to another mark" in played
    assert "Play d5 (4 3) to win now." in played
