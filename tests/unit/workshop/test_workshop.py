"""The workshop's files, links, lessons and tables, with no browser."""

import base64
import json
import re
from urllib.parse import quote

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.interpreters import ROOT
from tests.portable.devices import Device, Host
from tests.unit.classroom.commands import BOTS, finish
from ttt import GameState
from ttt.classroom.answer_key import solve_classic
from ttt.classroom.commands.process import start_process
from ttt.classroom.faults import FaultError, Kind
from ttt.classroom.files import StudentFile
from ttt.classroom.grading import Grade, grade
from ttt.classroom.league import Played
from ttt.classroom.student import Student
from ttt.site.checkout import HtmlPage
from ttt.workshop import results, tables
from ttt.workshop.file_store import FileStore
from ttt.workshop.lessons import read_lessons
from ttt.workshop.link import CodeLink, read_link, write_link
from ttt.workshop.roster import Roster

LESSONS = read_lessons((ROOT / "workshop/lessons.toml").read_text("utf-8"))
ADDRESS = "https://example.org/ttt/workshop/"
CENTRE_OR_CHANCE = "(1, 1) if (1, 1) in moves else random.choice(moves)"
CODE = "print('é???>>>')\n"
LINK = ADDRESS + write_link(CodeLink(CODE, "minimax", "Zoë"))


@given(st.text().filter(lambda text: "\r" not in text and "\ufeff" not in text))
def test_a_link_carries_any_text(text):
    link = CodeLink(text, text, "a&b=c#d")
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


def test_nothing_on_the_shelf_is_overwritten():
    device = Device()
    store = FileStore(Host(device, {}), LESSONS)
    store.save("minimax", "")
    names = [store.add(StudentFile("minimax", text)) for text in ("one", "two", "one")]
    assert names == ["minimax (2)", "minimax (3)", "minimax (2)"]
    later = FileStore(Host(device, {}), LESSONS)
    assert [later.text(name) for name in ("minimax", *later.own_names())] == ["", "one", "two"]
    assert later.text("winner") == LESSONS["winner"].starter
    assert device.stored["ttt:/:workshop:file:minimax (2)"] == '"one"'
    device.is_full = True
    later.save("winner", "mine")
    assert (later.is_saved, later.text("winner")) == (False, "mine")


def test_links_as_a_teacher_pastes_them():
    def link(number):
        return ADDRESS + write_link(CodeLink(f"x = {number}", "minimax"))

    roster, cut = Roster(), link(9)[:-9]
    pasted = [
        LINK,
        f"2026-12-01 09:00\tAda Lovelace\t{link(1)}",
        "",
        f'"Grace",{link(2)}',
        f"Alan: <{link(3)}>",
        f"{link(7)},Mary",
        f"{link(4)} {link(5)},{link(6)}",
        LINK,
        cut,
        ADDRESS,
        "Name\tLink",
    ]
    intake = roster.add_links("\r\n".join(pasted))
    refused = intake.refused
    assert (intake.added, intake.repeated) == (8, 1)
    assert list(roster.files) == [
        *("Zoë", "Ada Lovelace", "Grace", "Alan", "Mary"),
        *("minimax", "minimax (2)", "minimax (3)"),
    ]
    assert [line for line, _ in refused] == pasted[-3:]
    assert [why.split(".")[0] for _, why in refused] == [
        "It was cut short",
        "It carries no code",
        "It has no link",
    ]
    refused = roster.add_links("\n".join(map(link, range(100, 200)))).refused
    assert (len(roster.files), len(refused), refused[0][1]) == (
        100,
        8,
        "A class may have 100 files.",
    )


def test_unsigned_work_that_is_alike_keeps_its_rows_and_is_not_added_again():
    roster, pasted = Roster(), "#code=eA\n" * 3
    assert [roster.add_links(pasted).added for _ in range(2)] == [3, 0]
    intakes = [roster.add_files([StudentFile("bot", "x")] * count) for count in (2, 3)]
    assert [(one.added, one.repeated) for one in intakes] == [(2, 0), (1, 2)]


@pytest.mark.parametrize(
    ("pasted", "names"),
    [
        ("Ada:\n#code=eA\n\nAlan\n#code=eQ", ["Ada", "Alan"]),
        ("Links\n#code=eA\nAda\n#code=eQ\nAlan", ["from_link", "from_link (2)"]),
        ("Name\tLink\nAda\t#code=eA", ["Ada"]),
    ],
)
def test_a_name_above_a_link_is_used_where_it_is_no_guess(pasted, names):
    roster = Roster()
    roster.add_links(pasted)
    assert list(roster.files) == names


def test_a_students_words_stay_text():
    evil = '"><img src=x>'
    fault, roster = FaultError(Kind.ERROR, evil, 1, evil), Roster()
    roster.add_files([StudentFile(name, "") for name in (evil, "other")])
    roster.grades[evil], roster.players = Grade(evil, fault), [evil, "other"]
    roster.games = [Played({"X": evil, "O": "other"}, GameState(), fault)]
    for html in (
        tables.grades_html(roster),
        tables.league_html(roster),
        tables.games_html("other", roster.games),
        results.findings_html(roster.grades[evil], True),
    ):
        assert ("<img" in html, "&quot;&gt;&lt;img" in html) == (False, True)


@pytest.mark.parametrize("name", LESSONS)
def test_each_starter_runs_and_leaves_something_to_do(name):
    student = Student(StudentFile(name, LESSONS[name].starter), start_process)
    key = [solved for solved in solve_classic() if len(solved.game.moves) in (0, 5)]
    (score,) = finish(grade(student, key, lambda *_: None)).scores.values()
    assert 0 < score.right < score.total
    assert not any(mistake.fault for mistake in score.mistakes)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "solution"),
    [
        ("winner", (BOTS / "who_won.py").read_text("utf-8")),
        ("first_bot", LESSONS["first_bot"].starter.replace("moves[0]", CENTRE_OR_CHANCE)),
        ("win_and_block", (BOTS / "win_and_block.py").read_text("utf-8")),
        ("minimax", (BOTS / "minimax.py").read_text("utf-8")),
    ],
    ids=lambda text: text[:14],
)
def test_a_lessons_goal_is_met_by_its_solution_and_not_by_its_starter(name, solution):
    key, files = solve_classic(), [StudentFile(name, x) for x in (LESSONS[name].starter, solution)]
    grades = [finish(grade(Student(one, start_process), key, lambda *_: None)) for one in files]
    assert [LESSONS[name].is_done(one) for one in grades] == [False, True]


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
