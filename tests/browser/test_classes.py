"""Test the workshop as a teacher uses it."""

import csv
import re
import zipfile

import pytest
from playwright.sync_api import expect

from tests.browser.workshop import RUN_MS, WorkshopUser
from tests.unit.classroom.commands import BOTS, FIRST_MOVE, Teacher
from tests.unit.classroom.exports import NO_COLUMNS, WIN_CHECK, code, link, notebook, zipped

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
    teacher = WorkshopUser(new_player()).open()
    teacher.press("A class")
    return teacher


def choose(teacher, name, data):
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": data}
    teacher.page.set_input_files("#class-picker", file)


def paste(teacher, text):
    teacher.page.get_by_label("paste their links").fill(text)
    teacher.press("Add links")


def names(teacher):
    return teacher.page.locator("#grades-rows th button")


def reload(teacher):
    teacher.page.reload()
    expect(teacher.page.locator("#class")).to_be_visible(timeout=RUN_MS)


def test_a_zip_becomes_both_downloads_and_survives_a_reload(teacher):
    files = {
        "Zoë Byron_1_assignsubmission_file/game.ipynb": notebook("!ls", WIN_CHECK),
        "Bo Li_2_assignsubmission_file/main.py": NO_COLUMNS,
        "Cy Wu_3_assignsubmission_file/essay.docx": "",
    }
    teacher.page.get_by_label("Grade by").select_option("has-won")
    choose(teacher, "all.zip", zipped(files))
    expect(names(teacher)).to_have_text(["Zoë Byron", "Bo Li", "Cy Wu"])
    name, text = teacher.downloaded("Grades as CSV")
    assert (name, text.count("Not graded yet.")) == ("grades-unfinished.csv", 2)
    teacher.run("Grade")

    reload(teacher)
    expect(teacher.page.locator("#summary")).to_contain_text("Missed most: A win in a column")
    name, text = teacher.downloaded("Grades as CSV")
    assert (name, text[0]) == ("grades.csv", "\ufeff")
    assert [row[3:7] for row in csv.reader(text.splitlines()[1:])] == [
        ["Zoë Byron", "1", "10", "10"],
        ["Bo Li", "2", "8", "10"],
        ["Cy Wu", "3", "", "10"],
    ]
    with teacher.page.expect_download() as coming:
        teacher.press("Feedback as zip")
    with zipfile.ZipFile(coming.value.path()) as archive:
        assert len(archive.namelist()) == len(files)
        assert b"Missed: A win in a column" in archive.read("Bo Li (2) feedback.txt")
    teacher.press("Bo Li")
    expect(teacher.page.locator("#student .missed")).to_contain_text("A win in a column")
    expect(teacher.page.locator("#student .code")).to_contain_text("def win_check")
    assert "win_check" not in teacher.page.evaluate("JSON.stringify(localStorage)")


def test_a_class_gets_the_commands_grades_and_a_league(teacher, tmp_path, capsys):
    files = {"spoiler": SPOILER, "broken": "def choose(game)", "sets": FROM_A_SET}
    files |= {name: (BOTS / f"{name}.py").read_text("utf-8") for name in ("minimax", "random_bot")}
    teacher.page.evaluate(DROP, files)
    expect(teacher.page.locator("#class-news")).to_have_text("Added 5 students.")
    paste(teacher, link(FIRST_MOVE, EVIL))
    assert teacher.output.get_attribute("data-run") is None

    teacher.run("Grade")
    console = Teacher(tmp_path, capsys)
    paths = [console.write(*file) for file in (files | {EVIL: FIRST_MOVE}).items()]
    rows = console.table("grade", *paths, status=3)
    assert rows[-1][0] == "'" + EVIL
    text = (tmp_path / "table.csv").read_bytes().decode()
    assert teacher.downloaded("Grades as CSV") == ("grades.csv", text)
    assert teacher.violations() == []
    teacher.press(EVIL)
    expect(teacher.page.get_by_role("link", name="See how")).to_have_attribute(
        "href", re.compile("moves=")
    )
    assert teacher.violations() == []
    teacher.press("All students")
    expect(teacher.button(EVIL)).to_be_focused()

    teacher.run("League")
    standings = teacher.downloaded("Standings as CSV")[1]
    head, *table = csv.reader(standings.splitlines())
    faults = {"minimax": "0", "random_bot": "0", f"'{EVIL}": "0", "sets": "0", "spoiler": "8"}
    assert (head[-1], {row[0]: row[4] for row in table}) == ("points", faults)
    expect(teacher.output).to_contain_text("broken is left out. Line 1: SyntaxError")
    teacher.press("League", "Stop")
    reload(teacher)
    assert teacher.downloaded("Standings as CSV")[1] == standings
    teacher.press("Games of minimax", f"Watch it as X against {EVIL}")
    expect(teacher.status).to_contain_text("X wins")
    assert (teacher.page.locator("img").count(), teacher.violations()) == (0, [])
    teacher.press("Remove sets")
    assert "sets" not in teacher.downloaded("Standings as CSV")[1]
    teacher.press("Undo")
    assert teacher.downloaded("Standings as CSV")[1] == standings


def test_the_teacher_picks_the_columns_and_the_hand_in(teacher):
    news = teacher.page.locator("#class-news")
    paste(teacher, "Timestamp\tName\tClass\tScore\tLink")
    expect(news).to_have_class("news")
    paste(teacher, "No link here")
    expect(news).to_contain_text("It has no link")
    expect(teacher.page.get_by_label("paste their links")).to_have_value("No link here")

    rows = [("Lions", "Ada", 1), ("Tigers", "Ada", 2), ("Bears", "Bo", 3)]
    paste(teacher, "".join(f"{a}\t{b}\t{link(code(n), 'xX')}\t\n" for a, b, n in rows))
    teacher.press("Grade")
    expect(teacher.output).to_contain_text("Choose the columns first.")
    assert teacher.violations() == []
    teacher.press("Use these columns")
    expect(names(teacher)).to_have_text(["Lions", "Tigers", "Bears"])
    teacher.press("Change the columns")
    teacher.page.locator("#column-name").select_option("1")
    expect(teacher.page.locator("#columns tbody th")).to_have_text(["Ada", "Ada", "Bo"])
    teacher.press("Use these columns")
    expect(names(teacher)).to_have_text(["Ada", "Bo"])

    teacher.press("Ada")
    expect(teacher.page.locator(".code")).to_contain_text("return 2")
    teacher.press("1. link, signed xX")
    expect(teacher.page.locator(".code")).to_contain_text("return 1")
    teacher.page.once("dialog", lambda dialog: dialog.accept("Ada Byron"))
    teacher.press("Give it to another student", "All students")
    expect(names(teacher)).to_have_text(["Ada", "Bo", "Ada Byron"])


@pytest.mark.slow
def test_a_folder_in_two_tabs_until_it_is_cleared(teacher, tmp_path):
    for path in ("ada/main.py", "bo/main.py", "bo/.venv/lib/six.py"):
        (tmp_path / "7B" / path).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "7B" / path).write_text(code())
    other_tab = teacher.page.context.new_page()
    other_tab.goto(teacher.url)
    other_tab.get_by_role("button", name="A class").click(timeout=RUN_MS)
    other_tab.set_input_files("#folder-picker", tmp_path / "7B")
    for page in (teacher.page, other_tab):
        expect(page.locator("#grades-rows").get_by_text("Same code as")).to_have_count(2)

    other_tab.get_by_role("button", name="Name them after their files").press("Enter")
    expect(names(teacher)).to_have_text(["main", "main (bo)"])
    other_tab.get_by_role("button", name="Name them after their folders").press("Enter")
    expect(names(teacher)).to_have_text(["ada", "bo"])

    (tmp_path / "7B/cy").mkdir()
    drag = {"items": [], "files": [str(tmp_path / "7B")], "dragOperationsMask": 1}
    devtools = other_tab.context.new_cdp_session(other_tab)
    for step in ("dragEnter", "dragOver", "drop"):
        devtools.send("Input.dispatchDragEvent", {"type": step, "x": 99, "y": 170, "data": drag})
    expect(names(teacher)).to_have_text(["ada", "bo", "cy"])
    teacher.page.once("dialog", lambda dialog: dialog.accept())
    teacher.press("Clear")
    expect(other_tab.locator("#grades")).to_be_hidden()
    reload(teacher)
    expect(names(teacher)).to_have_count(0)


@pytest.mark.slow
def test_grading_goes_on_unless_the_teacher_agrees_to_end_it(teacher):
    asked = []
    teacher.page.evaluate(DROP, {"ada": "import time\nwhile time.process_time() < 3: pass"})
    expect(names(teacher)).to_have_count(1)
    teacher.page.once("dialog", lambda dialog: (asked.append(dialog.message), dialog.dismiss()))
    teacher.press("Grade", "My code", "Test")
    expect(teacher.output).to_contain_text("Choose a student in the table", timeout=RUN_MS)
    assert "Grading the class" in asked[0]


@pytest.mark.slow
def test_a_class_that_cannot_be_saved_says_so(new_player):
    teacher = WorkshopUser(new_player())
    teacher.page.add_init_script("IDBObjectStore.prototype.put = () => { throw new Error(); }")
    teacher.open().press("A class")
    paste(teacher, f"Ada\t{link()}")
    expect(teacher.page.locator("#saving-news")).to_contain_text("not saving the class")
    expect(names(teacher)).to_have_text(["Ada"])


@pytest.mark.slow
def test_thirty_files(teacher):
    chancy = (BOTS / "random_bot.py").read_text("utf-8")
    teacher.page.evaluate(DROP, {f"student {number}": chancy for number in range(30)})
    expect(names(teacher)).to_have_count(30)
    for button in ("Grade", "League"):
        teacher.press(button)
        teacher.expect_run("done", 4 * RUN_MS)
    assert len(teacher.downloaded("Grades as CSV")[1].splitlines()) == 31
    rows = [row.split(",") for row in teacher.downloaded("Standings as CSV")[1].splitlines()[1:]]
    assert [(sum(map(int, row[1:4])), row[4]) for row in rows] == [(58, "0")] * 30
