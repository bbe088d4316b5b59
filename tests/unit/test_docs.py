"""The examples in the docs work, and their links lead somewhere."""

import doctest
import importlib
import re
import shutil
import subprocess
import sys

import pytest

from tests.interpreters import ROOT

WITH_EXAMPLES = [
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")
    for path in sorted((ROOT / "ttt").rglob("*.py"))
    if b">>>" in path.read_bytes()
]


def test_the_readme_example():
    failed, tried = doctest.testfile(str(ROOT / "README.md"), False, encoding="utf-8")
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


def test_the_guide_to_adding_a_rule_set(checkout):
    guide = (ROOT / "docs/guides/adding-a-rule-set.md").read_text("utf-8")
    shutil.copy(ROOT / "tests/portable/rules_contract.py", checkout)
    (checkout / "ttt/rules/touching.py").write_text(re.search(r"(?s)```python\n(.+?)```", guide)[1])
    for name, added, context in re.findall(r"(?m)^--- (.+)\n\+(.+)\n (.+)", guide):
        text = (checkout / name).read_text("utf-8")
        assert context in text
        (checkout / name).write_text(text.replace(context, f"{added}\n{context}"), "utf-8")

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
