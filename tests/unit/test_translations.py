"""Check the catalogues in locales/ against the sentences in the source."""

import ast
import re

import pytest

from scripts import translations
from scripts.translations import read_catalogue, sentences, template
from tests.interpreters import ROOT
from tests.languages import CODES
from ttt.site import SiteError
from ttt.site.build import build_site
from ttt.site.modules import PAGE, ModuleGraph


@pytest.fixture(scope="module")
def english():
    return template(ROOT)


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def arguments(text):
    return set(re.findall(r"\{(.*?)\}", text))


def calls_of_say():
    for module in ModuleGraph(ROOT).all_needed():
        for node in ast.walk(ast.parse(module.source)) if module.path != PAGE else ():
            if isinstance(node, ast.Call) and ast.unparse(node.func) in ("say", "say_count"):
                yield node


def test_the_languages():
    assert set(CODES) >= {"ar", "es", "fr", "ru", "zh"}
    listed = re.search(r'name="languages" content="(.*?)"', (ROOT / PAGE).read_text("utf-8"))[1]
    assert listed.split() == [f"locales/{code}.po" for code in CODES]


@pytest.mark.parametrize("code", CODES)
def test_a_catalogue_is_complete_with_matching_arguments(english, code):
    catalogue = read_catalogue(ROOT / "locales" / f"{code}.po")
    messages = [one for one in catalogue if one.id]
    assert {one.id for one in messages} == {one.id for one in english if one.id}
    missing = [forms(one.id)[0] for one in messages if one.fuzzy or not all(forms(one.string))]
    assert not missing, "These are empty or fuzzy:\n" + "\n".join(missing)
    for one in messages:
        texts = forms(one.string)
        assert len(texts) == (catalogue.num_plurals if one.pluralizable else 1), one.id
        # A plural form may spell its number out, as "one move" does.
        optional = {"count"} if one.pluralizable else set()
        for text in texts:
            assert arguments(text) | optional == arguments(forms(one.id)[-1]) | optional, one.id


def test_babel_finds_every_sentence_that_python_says(english):
    """Babel cannot find a sentence that is passed to `say` as an f-string or a variable."""
    firsts = [call.args[0] for call in calls_of_say()]
    assert len(firsts) > 700
    assert [ast.unparse(one) for one in firsts if getattr(one, "value", "") not in english] == []


def test_babel_finds_every_sentence_that_javascript_says(english):
    """Babel cannot find a call of `say` among the arguments of another."""
    scripts = "".join(path.read_text("utf-8") for path in ROOT.glob("static/**/*.js"))
    texts = re.findall(r'\bsay\(\s*"(.+?)"', re.sub(r'" \+\s*"', "", scripts))
    assert len(texts) > 10
    assert [text for text in texts if text not in english] == []


def test_every_sentence_is_given_its_arguments():
    for call in calls_of_say():
        given = {keyword.arg for keyword in call.keywords}
        texts = [one.value for one in call.args[:2] if isinstance(one, ast.Constant)]
        if None not in given:
            counted = {"count"} if call.func.id == "say_count" else set()
            assert arguments(" ".join(texts)) <= given | counted, texts


def test_a_sentence_has_plural_forms_everywhere_or_nowhere():
    keys = {key for _, key, _ in sentences(ROOT)}
    firsts = [forms(key)[0] for key in keys]
    assert [one for one in set(firsts) if firsts.count(one) > 1] == []


def test_a_new_language_is_one_command_and_one_file(checkout, capsys):
    for code in CODES:
        (checkout / "locales" / f"{code}.po").unlink()
    translations.main(checkout, ["pt_BR"])
    assert re.fullmatch(r"pt-BR.po: (\d+) of \1 sentences .*\n", capsys.readouterr().out)
    assert 'content="locales/pt-BR.po"' in (checkout / PAGE).read_text("utf-8")
    with pytest.raises(SystemExit, match="klingon is no language's code"):
        translations.main(checkout, ["klingon"])


@pytest.mark.parametrize(
    ("name", "cause"),
    [("de.po", "de.po.*Plural-Forms"), ("My German.po", "Name locales/My German.po after")],
)
def test_a_bad_catalogue_stops_the_build_with_its_name(checkout, name, cause):
    (checkout / "locales" / name).write_text("Hallo", "utf-8")
    with pytest.raises(SiteError, match=cause):
        build_site(root=checkout)
