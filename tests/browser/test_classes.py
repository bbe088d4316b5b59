"""The workshop, as a teacher uses it."""

import pytest
from playwright.sync_api import expect

from tests.browser.workshop import RUN_MS, Student
from tests.unit.classroom.commands import BOTS, FIRST_MOVE, Teacher
from ttt.workshop.link import CodeLink, write_link

EVIL = "=1+<img src=x onerror=alert(1)>é"
# It spoils its own interpreter, where a classmate must not meet that.
SPOILER = "import ttt\nttt.GameState.legal_moves = None\ndef choose(game): return 'nowhere'"
# Python's own sets would give their items in another order in the page than from the command.
FROM_A_SET = """import random
def choose(game):
    names = {"abc"[move.col] + "123"[move.row] for move in game.legal_moves()}
    return names.pop() if random.Random().random() < 0.5 else next(iter(set(game.legal_moves())))"""
DROP = """files => {
    const dataTransfer = new DataTransfer();
    for (const [name, text] of Object.entries(files)) {
        dataTransfer.items.add(new File([text], name + ".py"));
    }
    document.querySelector("#drop").dispatchEvent(
        new DragEvent("drop", {dataTransfer, bubbles: true, cancelable: true}));
}"""


@pytest.fixture
def teacher(new_player):
    teacher = Student(new_player()).open()
    teacher.press("A class")
    return teacher


@pytest.mark.slow
def test_a_class_gets_the_commands_grades_and_a_league(teacher, tmp_path, capsys):
    files = {"spoiler": SPOILER, "broken": "def choose(game)", "sets": FROM_A_SET}
    files |= {name: (BOTS / f"{name}.py").read_text("utf-8") for name in ("minimax", "random_bot")}
    teacher.page.evaluate(DROP, files)
    expect(teacher.page.locator("#class-news")).to_have_text("Added 5.")
    link = teacher.url + write_link(CodeLink(FIRST_MOVE, "first_bot", EVIL))
    links = teacher.page.get_by_label("paste their links")
    links.fill(f"{link}\n{link[:-20]}")
    teacher.press("Add links")
    expect(teacher.page.locator("#class-news")).to_contain_text("cut short")
    expect(links).to_have_value(link[:-20])
    assert teacher.output.get_attribute("data-run") is None

    teacher.run("Grade")
    console = Teacher(tmp_path, capsys)
    paths = [console.write(*file) for file in (files | {EVIL: FIRST_MOVE}).items()]
    rows = console.table("grade", *paths, status=3)
    assert rows[-1][0] == "'" + EVIL
    text = (tmp_path / "table.csv").read_bytes().decode()
    assert teacher.downloaded("Grades as CSV") == ("grades.csv", "\ufeff" + text)
    teacher.page.get_by_role("button", name=EVIL, exact=True).click()
    expect(teacher.output).to_contain_text(f"X Opponent against O {EVIL}")

    teacher.run("League")
    table = teacher.downloaded("Standings as CSV")[1].splitlines()
    faults = {row.split(",")[0]: row.split(",")[-1] for row in table[1:]}
    assert faults == {
        "minimax": "0",
        "random_bot": "0",
        f"'{EVIL}": "0",
        "sets": "0",
        "spoiler": "8",
    }
    expect(teacher.output).to_contain_text("broken is left out. Line 1: SyntaxError")
    teacher.press("Games of minimax", f"Watch it as X against {EVIL}")
    expect(teacher.status).to_contain_text("X wins")
    assert (teacher.page.locator("img").count(), teacher.violations()) == (0, [])


@pytest.mark.slow
def test_thirty_files(teacher):
    chancy = (BOTS / "random_bot.py").read_text("utf-8")
    teacher.page.evaluate(DROP, {f"student {number}": chancy for number in range(30)})
    expect(teacher.page.locator("#grades tbody tr")).to_have_count(30)
    for button in ("Grade", "League"):
        teacher.press(button)
        teacher.expect_run("done", 4 * RUN_MS)
    assert len(teacher.downloaded("Grades as CSV")[1].splitlines()) == 31
    rows = [row.split(",") for row in teacher.downloaded("Standings as CSV")[1].splitlines()[1:]]
    assert [(sum(map(int, row[1:4])), row[4]) for row in rows] == [(58, "0")] * 30
