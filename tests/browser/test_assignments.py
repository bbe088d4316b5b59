"""Test Run and assignments, as a student does one and as a teacher sets one."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.workshop import RUN_MS, WorkshopUser, code_link
from tests.unit.classroom.commands import BOTS, FIRST_MOVE
from tests.unit.classroom.solutions import graded, solution
from ttt.classroom.assignments import EXERCISES, built_in
from ttt.classroom.reports import points_sentence

PROGRAM = """import os, random, time
print("Soon gone")
os.system("cls")
secret = random.Random().getrandbits(60)
while True:
    try:
        number = int(input(f"\\033[31m<b>{secret}\\033[0m Number? "))
        break
    except:
        print("Again.")
print("Wait", end="")
time.sleep(0.5)
print(" over", secret)
input()
print(1 / number)
"""


@pytest.fixture
def student(new_player):
    return WorkshopUser(new_player())


def test_a_program_runs_in_the_console_until_an_error_or_stop(student):
    student.open(code_link(PROGRAM)).press("Run")
    expect(student.console).to_contain_text("Number?", timeout=RUN_MS)
    expect(student.page.locator("#console-input")).to_be_focused()
    secret = student.console.locator(".red").text_content().removeprefix("<b>")
    student.type_line("é", "0")
    asked = f"<b>{secret} Number? "
    expect(student.console).to_contain_text("over")
    assert student.console.text_content() == f"{asked}é\nAgain.\n{asked}0\nWait over {secret}\n"
    assert student.violations() == []
    student.type_line("")
    student.expect_run("failed")
    expect(student.output).to_contain_text("Line 15: ZeroDivisionError")

    student.write("number = 0\nwhile True:\n    number += 1\n    print('Line', number)")
    student.press("Run")
    # A run takes the focus as it starts, so Stop waits for words that only this run prints.
    expect(student.console).to_contain_text(re.compile(r"Line \d{5}"), timeout=RUN_MS)
    student.press("Stop")
    student.expect_run("failed")
    student.write("print('Hello')")
    student.run("Run")
    expect(student.console).to_have_text("Hello")


def test_a_teacher_sets_an_assignment_and_a_student_does_it(new_player, tmp_path):
    teacher = WorkshopUser(new_player()).open("#assignment=squares")
    teacher.press("Set work")
    text, news = teacher.page.get_by_label("Assignment file"), teacher.page.locator("#draft-news")
    toml = 'title = "Homework <i>3"\ninstructions = "<img src=x>"\nstarter = "# Begin"\n[game]\n'
    text.fill(toml + 'befor = "Ada"')
    expect(news).to_have_text("game.befor: There is no such key here. Did you mean before?")
    text.fill(toml + 'before = "Ada"')
    expect(news).to_contain_text("It has 9 points")
    right = solution("squares", "    main()", "    print(input('Name? '))\n    main()")
    (tmp_path / "mine.py").write_text(right, "utf-8")
    teacher.page.set_input_files("#draft-picker", tmp_path / "mine.py")
    expect(teacher.page.locator("#solution")).to_have_value("mine")
    teacher.run("Try it")
    expect(teacher.output).to_contain_text("9 of 9 points")
    assert teacher.violations() == []
    link = "#" + teacher.page.locator("#draft-link").input_value().partition("#")[2]

    student = WorkshopUser(new_player()).open(link)
    expect(student.page.locator("#lesson")).to_have_text("Homework <i>3<img src=x>")
    assert student.code() == "# Begin"
    student.write(right.replace('"147", "258", "369", ', ""))
    student.open(link).run("Test")
    expect(student.output).to_contain_text("8 of 9 points")
    expect(student.output.locator(".missed")).to_contain_text("A win in a column")
    expect(student.output.locator(".missed .typed")).to_have_count(6)
    assert student.violations() == []
    student.press("Share")
    student.page.get_by_label("Your name").fill("Zoë")

    teacher.press("A class")
    handed_in = student.page.locator("#link-text").input_value()
    teacher.page.get_by_label("paste their links").fill(handed_in)
    teacher.run("Grade")
    row = teacher.downloaded("Grades as CSV")[1].splitlines()[1]
    assert row.startswith('Zoë,,,Zoë,,8,9,"A win in a column')


@pytest.mark.slow
@pytest.mark.parametrize("name", EXERCISES)
def test_the_page_gives_the_commands_points(student, name):
    """The solution has lost a line, so that it earns some points and not all."""
    flaws = (", (2, 4, 6)", ", (3, 5, 7)", ', "357"', " + diagonals", ", *diagonals", "falling or ")
    code = solution(name).replace(", cells[2:7:2]", "").replace(", (2, 0))", ",)")
    for flaw in flaws:
        code = code.replace(flaw, "")
    result = graded(name, code)
    assert 0 < result.points < result.out_of
    student.open(f"{code_link(code)}&assignment={name}").press("Test")
    expect(student.output).to_contain_text(points_sentence(result), timeout=RUN_MS)


@pytest.mark.slow
def test_a_file_for_another_assignment_is_offered_that_one(student):
    student.open(code_link(solution("has-won"))).run("Test", "failed")
    expect(student.output).to_contain_text("a file for the assignment has-won")
    student.press("Use has-won")
    expect(student.output).to_contain_text("10 of 10 points", timeout=RUN_MS)
    expect(student.reload().page.locator("#lesson-title")).to_have_text("Has this mark won?")


@pytest.mark.slow
def test_results_belong_to_the_code_that_was_tested(student):
    done = student.output.get_by_text("This lesson is done.")
    student.open().write(solution("winner"))
    student.press("Test")
    student.pick("Lesson or file", "3. Win and block")
    student.expect_run("failed")
    expect(student.page.locator("#verdict")).to_be_empty()
    student.pick("Lesson or file", "1. Who has won?")
    student.run("Test")
    expect(done).to_be_visible()
    student.editor.press("#")
    expect(student.output).to_contain_text("about the earlier text", use_inner_text=True)
    expect(done).to_be_hidden()
    student.press("Reset")
    expect(student.page.locator("#verdict")).to_be_empty()
    expect(student.page.locator("#file option").first).to_have_text("1. Who has won?")
    student.write(solution("minimax"))
    student.run("Test")
    expect(student.output).to_contain_text("best move in all 4,520 positions")
    expect(done).to_be_hidden()


@pytest.mark.slow
def test_the_last_lesson_is_done_by_beating_easy(student):
    student.open("#assignment=bigger_game").write((BOTS / "playouts.py").read_text("utf-8"))
    student.press("Test")
    expect(student.output).to_contain_text("This lesson is done.", timeout=4 * RUN_MS)
    student.press("Reset")
    assert student.code() == built_in("bigger_game").starter
    student.write("from ttt.engine import choose_move\n")
    student.page.keyboard.insert_text("choose = lambda game: choose_move(game, 'hard', 1, 0.1)")
    student.run("Play")
    expect(student.output).to_contain_text("This lesson is done.")
    expect(student.page.locator("#file option").nth(4)).to_have_text("5. A bigger game ✓")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("start", "call", "message"),
    [
        ("@functools.cache\ndef f(n):", "f(n + 1)", "Line 4: RecursionError. A function keeps"),
        (
            "import sys\nsys.setrecursionlimit(10**6)\ndef f(n):",
            "max(map(f, [n]))",
            "A function keeps",
        ),
        ("def f(n):", "[bytes(10**8) for _ in range(9)]", "Line 3: It needed more than 500 MB"),
    ],
    ids=["cache", "stack", "memory"],
)
def test_runaway_code_gets_its_cause(student, watch, start, call, message):
    watch.allow_errors()
    bot = FIRST_MOVE.replace("return", "return f(0) or")
    student.open(code_link(f"import functools\n{start}\n    return {call}\n{bot}"))
    student.run("Play", "failed")
    expect(student.output).to_contain_text(message)


@pytest.mark.slow
def test_the_classes_may_be_in_files_beside_the_main_one(student, tmp_path):
    classes, main = solution("compact").split("def play(")
    (tmp_path / "game.py").write_text(f"from parts import *\ndef play({main}", "utf-8")
    (tmp_path / "parts.py").write_text(classes, "utf-8")
    student.open("#assignment=compact")
    student.page.set_input_files("#own-picker", sorted(tmp_path.glob("*.py")))
    expect(student.page.locator("#file")).to_have_value("game")
    student.run("Test")
    expect(student.output).to_contain_text("30 of 30 points")


@pytest.mark.slow
def test_two_tabs_follow_one_draft_and_a_class_follows_its_links(student):
    student.open().press("Set work")
    text = student.page.get_by_label("Assignment file")
    text.fill('title = "First"\n[game]')
    other_tab = student.page.context.new_page()
    other_tab.goto(student.url)
    other_tab.get_by_role("button", name="Set work").click(timeout=RUN_MS)
    other_tab.get_by_label("Assignment file").fill('title = "Second"\n[game]')
    expect(text).to_contain_text("Second")

    student.press("My code")
    student.pick("Lesson or file", "2. A first bot")
    student.press("A class")
    student.page.get_by_label("paste their links").fill(f"{code_link('pass')}&assignment=grid")
    student.press("Add links")
    expect(student.page.get_by_label("Grade by")).to_have_value("grid")
