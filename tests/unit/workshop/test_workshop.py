"""Test the workshop's files, links, lessons and HTML, with no browser."""

import base64
import json
import re
import zlib
from urllib.parse import quote

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.interpreters import ROOT
from tests.portable.devices import FakeDevice, FakeHost
from ttt.classroom.assignments import BUILT_IN, DEFAULT, built_in
from ttt.classroom.assignments.reading import read_assignment
from ttt.classroom.checks.results import Miss
from ttt.classroom.files import StudentFile
from ttt.classroom.grading import Criterion, Grade
from ttt.classroom.link import CodeLink, read_link, write_link
from ttt.site.checkout import HtmlPage, read_config
from ttt.site.file_list import other_files
from ttt.workshop import results
from ttt.workshop.console_text import MOST_CHARACTERS, ConsoleText
from ttt.workshop.drafts import Drafts, starter_warning
from ttt.workshop.file_store import FileStore
from ttt.workshop.markup import AssignmentList, instructions_html
from ttt.workshop.storage import TextStorage

TASK = read_assignment('title = "Homework 3"\nstarter = "# Begin"\n[game]')
ADDRESS = "https://example.org/ttt/workshop/"
CODE = "print('é???>>>')\n"
LINK = ADDRESS + write_link(CodeLink(CODE, "minimax", "Zoë"))


@given(st.text().filter(lambda text: "\r" not in text and "\ufeff" not in text))
def test_a_link_carries_any_text(text):
    link = CodeLink(text, "my " + text, "a&b=c#d", TASK)
    assert read_link(write_link(link)) == link


@pytest.mark.parametrize(
    "text",
    [
        f"<{LINK}>.",
        LINK.replace("&", "&amp;"),
        f"https://mail.example.org/?url={quote(LINK, safe='')}&data=1",
        "#code=" + base64.urlsafe_b64encode(CODE.encode()).decode(),
        "#code=" + quote(base64.b64encode(CODE.replace("\n", "\r\n").encode("utf-8-sig"))),
    ],
)
def test_a_link_as_it_arrives(text):
    assert read_link(text).code == CODE


def test_a_link_that_cannot_be_opened_says_why():
    for length in range(LINK.index("v=2") + 3, len(LINK)):
        with pytest.raises(ValueError, match="cut short"):
            read_link(LINK[:length])
    with pytest.raises(ValueError, match="damaged"):
        read_link(LINK.lower())
    with pytest.raises(ValueError, match="larger than 100,000"):
        read_link("#code=" + "A" * 140_000)
    with pytest.raises(ValueError, match="larger than 100,000"):
        write_link(CodeLink("é" * 50_001))
    assert [read_link(text) for text in ("", "#top", "#v=2&moves=b2&end=1")] == [None] * 3


def store_on(device):
    return FileStore(TextStorage(FakeHost(device, {})))


def sent(link):
    return read_link(write_link(link))


@pytest.mark.parametrize(
    ("fragment", "name", "code"),
    [
        ("#assignment=grid", "grid", None),
        ("#assignment=Has_Won.", "has-won", None),
        ("#code=eA&assignment=cs50", "cs50", "x"),
        ("#v=2&file=d2lubmVy&code=eA&end=1", "winner", "x"),  # As released.
    ],
)
def test_a_link_names_its_assignment(fragment, name, code):
    link = read_link(fragment)
    assert (link.assignment.name, link.code) == (name, code)


def test_a_link_to_a_wrong_assignment_says_why():
    def packed(data):
        return "#toml=" + base64.urlsafe_b64encode(zlib.compress(data)).decode()

    for fragment, cause in [
        ("#assignment=chess", 'no built-in assignment called "chess"'),
        (packed(b"title = 3"), "title: It should be text"),
        (packed(b"#" * 50_000_000), "damaged"),
        (packed(TASK.source.encode())[:-12], "damaged"),
    ]:
        with pytest.raises(ValueError, match=cause):
            read_link(fragment)


def test_no_file_is_overwritten():
    device = FakeDevice()
    store = store_on(device)
    store.save("minimax", "")
    files = [StudentFile("minimax", text) for text in ("one", "two", "one")]
    names = [store.add(file, built_in(DEFAULT)) for file in files]
    assert names == ["minimax (2)", "minimax (3)", "minimax (2)"]
    later = store_on(device)
    assert [later.text(name) for name in ("minimax", *later.own_names())] == ["", "one", "two"]
    assert later.text("winner") == built_in("winner").starter
    assert device.stored["ttt:/:workshop:file:minimax (2)"] == '"one"'
    device.is_full = True
    later.save("winner", "mine")
    assert later.storage.is_saved is False
    assert later.text("winner") == "mine"


def test_files_of_the_released_workshop_keep_their_text_and_their_grading():
    device = FakeDevice()
    device.stored |= {f"ttt:/:workshop:file:{name}": '"old"' for name in ("grid", "minimax")}
    store = store_on(device)
    assert [(store.text(one), store.assignment(one).name) for one in ("grid", "minimax")] == [
        ("old", DEFAULT),
        ("old", "minimax"),
    ]
    assert store.text(store.work_on(built_in("grid"))) == built_in("grid").starter


@pytest.mark.parametrize(
    "link",
    [CodeLink("pass", "hw3"), CodeLink(None, assignment=TASK), CodeLink("x", "", "", TASK)],
    ids=["code", "assignment", "both"],
)
def test_a_teachers_link_leads_back_to_ones_work(link):
    device = FakeDevice()
    name = store_on(device).open_link(sent(link))
    store_on(device).save(name, "my work")
    store = store_on(device)
    assert store.open_link(sent(link)) == name
    assert (store.text(name), store.own_names()) == ("my work", [name])
    store.remove(name)
    assert store.text(store.open_link(sent(link))) == (link.code or TASK.starter)


def test_a_corrected_assignment_keeps_the_work_and_a_link_with_code_corrects_nothing():
    store = store_on(FakeDevice())
    store.save(store.work_on(TASK), "my work")
    corrected = read_assignment(TASK.source + "\nbefore = 'Ada'")
    other = read_assignment(TASK.source.replace("Begin", "Another teacher's"))
    names = [store.work_on(one) for one in (corrected, other)]
    names.append(store.open_link(CodeLink("older work", "", "Zoë", TASK)))
    assert names == ["Homework 3", "Homework 3 (2)", "Zoë"]
    assert list(map(store.text, names)) == ["my work", other.starter, "older work"]
    assert list(map(store.assignment, names)) == [corrected, other, TASK]
    assert list(map(store.other_version, (TASK, corrected))) == ["Homework 3", ""]
    assert AssignmentList(store.teachers_assignments()).html.count("Homework 3") == 3


def test_a_starter_that_toml_has_broken_gets_a_warning():
    broken = read_assignment(TASK.source.replace('"# Begin"', '"""print("a\\nb")"""'))
    assert "not valid Python: unterminated string" in starter_warning(broken)
    assert starter_warning(TASK) == ""


@pytest.mark.parametrize("assignment", [built_in("winner"), built_in("grid"), TASK])
def test_ones_own_link_opens_the_assignment_with_ones_work(assignment):
    link, store = sent(CodeLink("mine", "winner", "Zoë", assignment)), store_on(FakeDevice())
    name = store.open_link(link)
    assert (name, store.text(name)) == (store.work_on(assignment), "mine")
    older = store.open_link(sent(CodeLink("older", "winner", "Zoë", assignment)))
    assert (older, store.assignment(older), store.text(name)) == ("Zoë-winner", assignment, "mine")
    assert CodeLink("", older, "Zoë").name == "Zoë-winner"


def test_a_classmates_link_stays_out_of_ones_own_lesson():
    store = store_on(FakeDevice())
    store.storage.write("author", "Bo")
    assert store.open_link(sent(CodeLink("hers", "winner", "Zoë"))) == "Zoë-winner"


def test_starting_again_keeps_the_work_and_takes_away_the_tick():
    store = store_on(FakeDevice())
    store.save("winner", "solved")
    store.set_done("winner", True)
    kept = store.start_again("winner")
    assert (store.text(kept), store.assignment(kept).name) == ("solved", "winner")
    assert store.text("winner") == built_in("winner").starter
    assert store.is_done("winner") is False


def test_a_draft_is_kept_even_while_it_is_wrong():
    device = FakeDevice()
    drafts = Drafts(store_on(device).storage)
    assert [drafts.add("grid", text) for text in ("x =", TASK.source, "x =")] == [
        "grid",
        "grid (2)",
        "grid",
    ]
    assert Drafts(store_on(device).storage).valid() == {"grid (2)": TASK}


@pytest.mark.parametrize(
    ("pieces", "html"),
    [
        (["old\n\x1b[H\x1b[Jnew"], "new"),
        (["old\x1bc<b>"], "&lt;b&gt;"),
        (["\x1b[1;9", "2mO\x1b", "[mk"], '<span class="green bold">O</span>k'),
        (["\x1b[38;5;31ma\x1b[47;30mb\x1b[?25l\a"], "ab"),
        (["a\r", "\nwait 1\rwait 2\r", "done\n"], "a\ndone\n"),
        (["x" * 15_000, "y" * MOST_CHARACTERS], "y" * MOST_CHARACTERS),
    ],
    ids=["home", "reset", "in pieces", "other codes", "return", "long"],
)
def test_the_console_behaves_as_a_terminal_does(pieces, html):
    text = ConsoleText()
    for piece in pieces:
        text.write(piece)
    assert text.html() == html


def test_a_students_words_stay_text():
    evil = '"><img src=x>'
    miss = Miss(evil, evil, calls=(evil,), transcript=((evil, evil),), printed=evil, wanted=evil)
    criteria = [Criterion(evil, "rows", 1, miss), Criterion(evil, "draw", 1, None)]
    for html in (
        results.findings_html(Grade("", 2, criteria=criteria, notes=[evil]), True),
        instructions_html(f"{evil} `{evil}`\n\n    {evil}"),
        AssignmentList([read_assignment(f"title = '{evil}'\n[game]")]).html,
    ):
        assert "<img" not in html
        assert "&quot;&gt;&lt;img" in html


def test_the_page_has_every_built_in_assignment():
    listed = other_files(read_config(ROOT / "workshop"))
    folder = "ttt/classroom/assignments/built_in"
    assert listed == {f"{folder}/{x}.toml": f"../{folder}/{x}.toml" for x in (*BUILT_IN, DEFAULT)}


def test_the_checkout_lists_its_editors_packages():
    page = HtmlPage((ROOT / "workshop/index.html").read_text("utf-8"))
    imports = json.loads(page.script("imports").content)["imports"]
    scripts = [
        ROOT / "workshop/editor.js",
        *(ROOT / "workshop" / x for x in imports.values()),
    ]
    texts = "".join(path.read_text("utf-8") for path in scripts)
    assert set(re.findall(r"""(?m)^(?:import|export|\}).* from ["'](.+)["']""", texts)) == set(
        imports
    )
