"""Test the workshop as a student uses it."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.hosts import on, once
from tests.browser.workshop import RUN_MS, WorkshopUser, code_link
from tests.checkouts import edit
from tests.unit.classroom.commands import BOTS, FIRST_MOVE
from ttt.site.build import build_site

PHONE = {"viewport": {"width": 320, "height": 568}, "has_touch": True}


@pytest.fixture
def student(new_player):
    return WorkshopUser(new_player())


def test_from_the_menu_through_a_lesson_and_then_offline(new_player, host):
    player = new_player().open()
    player.wait_until_offline_ready()
    player.press("Menu")
    assert not [path for path in host.requests if "workshop" in path or "pyodide" in path]
    player.page.get_by_role("link", name="Workshop").click()
    student = WorkshopUser(player).wait_until_ready()
    student.run("Test")
    expect(student.output).to_contain_text("winner is right in 4,862 of 5,478 positions")
    expect(student.output).to_contain_text("0 of 10 points")
    expect(student.output).to_contain_text('Expected "X", since X has three in a column.')
    board = "Row 1: X, O, O. Row 2: X, empty, empty. Row 3: X, empty, empty."
    expect(student.output.get_by_role("img", name=board)).to_be_visible()
    assert student.violations() == []

    student.write((BOTS / "who_won.py").read_text("utf-8"))
    student.wait_until_offline_ready()
    host.stop()
    student.reload().editor.press("Control+Enter")
    expect(student.output).to_have_text(re.compile("right in all 5,478"), timeout=RUN_MS)
    student.press("Next lesson")
    expect(student.page.locator("#lesson-title")).to_have_text("A first bot")
    expect(student.page.locator("#file option").first).to_have_text("1. Who has won? ✓")
    student.page.get_by_role("link", name="Back to the game").click()
    player.wait_until_ready()


def test_a_game_against_ones_own_bot_by_finger_on_a_small_phone(new_player):
    chatty = FIRST_MOVE.replace("    return", "    print('<b>', len(game.moves))\n    return")
    student = WorkshopUser(new_player(color_scheme="dark", **PHONE)).open(code_link(chatty))
    assert student.output.get_attribute("data-run") is None
    student.tap_twice(student.button("Play"))
    student.expect_marks(1, RUN_MS)
    assert student.page.locator("select:focus").count() == 0
    student.tap_twice(student.cell("a1"))
    expect(student.status).to_have_text("Square a1 is already taken by X.")
    for count, square in ((3, "b1"), (5, "b2")):
        student.tap_twice(student.cell(square))
        student.expect_marks(count)
    student.cell("b2").press("ArrowDown")
    student.page.keyboard.press("Enter")
    student.expect_run("done")
    assert student.marks() == ("a1 c1 a2", "b1 b2 b3")
    expect(student.output).to_contain_text("You won.")
    assert student.page.locator("#printed").text_content() == "<b> 0\n<b> 2\n<b> 4\n"
    assert student.page.evaluate("document.documentElement.scrollWidth") == 320
    assert student.violations() == []
    student.press("One move back")
    student.expect_marks(5)


@pytest.mark.slow
def test_a_bots_test_its_rivals_its_errors_and_stop(student):
    student.open(code_link((BOTS / "win_and_block.py").read_text("utf-8")))
    student.run("Test")
    expect(student.output).to_contain_text("best move in 4,238 of 4,520 positions")
    expect(student.output).to_contain_text("As O it can be beaten in 7 moves.")
    student.page.get_by_role("slider").press("End")
    student.expect_marks(7)
    link = student.page.get_by_role("link", name="Open in the game").get_attribute("href")
    assert link.endswith("/games/ttt/#v=2&rules=classic&moves=a1b1c1a2b2c2a3&end=1")

    student.pick("Against", "first_bot")
    student.run("Play")
    expect(student.output).to_contain_text("X from_link against O first_bot")

    student.write("def helper(game):\n    return game.bord\n\ndef choose(game):\n    helper(game)")
    student.run("Play", "failed")
    expect(student.output).to_contain_text("Line 2: AttributeError")
    expect(student.output).to_contain_text("Did you mean: 'board'?")
    expect(student.status).to_have_text("X made no legal move, so O wins.")
    trace = "line 5, in choose: helper(game)\nline 2, in helper: return game.bord"
    assert student.output.locator(".trace").text_content() == trace
    student.press("Go to line 2")
    assert student.page.evaluate("String(getSelection())") == "    return game.bord"

    student.write("def choose(game):\n    print('x' * 50_000)\n    while True: pass")
    student.press("Play")
    expect(student.output).to_contain_text("Only the first 10,000 characters are shown")
    expect(student.page.locator("#verdict")).to_have_text("from_link is thinking…")
    student.press("Stop")
    assert student.output.get_attribute("data-run") == "failed"

    student.write("import ttt.coach\nfrom ttt.engine import choose_move\n")
    student.page.keyboard.insert_text(
        "choose = lambda game: choose_move(game, 'hard', seconds=0.02)"
    )
    student.pick("Game", "Ultimate")
    student.pick("Against", "Easy")
    student.press("Play")
    expect(student.page.locator('#frame.regions [data-mark="X"]').nth(1)).to_be_visible()
    student.press("Stop")
    expect(student.status).to_have_text("The game was stopped.")


def test_work_is_kept_shared_and_never_overwritten(student, tmp_path):
    student.open().write("mine = 'é'")
    student.editor.press("Tab")
    student.page.keyboard.press("Escape")
    student.page.keyboard.press("Tab")
    expect(student.button("Run")).to_be_focused()
    student.press("Share")
    student.page.get_by_label("Your name").fill("Zoë")
    link = student.page.locator("#link-text").input_value()
    assert student.downloaded("Download") == ("Zoë-winner.py", "    mine = 'é'")

    student.write("newer = 1")
    student.paste("#" + link.partition("#")[2])
    expect(student.editor).to_have_text("mine = 'é'")
    student.paste("#" + link.partition("#")[2][:-12])
    expect(student.page.locator("#editor-news")).to_contain_text("cut short")
    (tmp_path / "winner.py").write_bytes("a = 'ü'\r\nb = 2".encode("utf-8-sig"))
    (tmp_path / "huge.py").write_bytes(b"#" * 100_001)
    with student.page.expect_file_chooser() as choosing:
        student.press("Open")
    choosing.value.set_files([tmp_path / "winner.py", tmp_path / "huge.py"])
    expect(student.page.locator("#editor-news")).to_contain_text("huge: The file is larger than")
    assert student.code() == "a = 'ü'\nb = 2"

    other_tab = student.page.context.new_page()
    other_tab.goto(student.url)
    other_tab.get_by_role("textbox", name="Python code").fill("c = 3", timeout=RUN_MS)
    expect(student.editor).to_have_text("c = 3")
    student.pick("Lesson or file", "1. Who has won?")
    assert student.code() == "newer = 1"
    student.press("Reset")
    assert student.code().startswith("def winner(board):")
    student.pick("Lesson or file", "winner_before_reset")
    assert student.code() == "newer = 1"


@pytest.mark.slow
def test_with_no_storage_it_works_and_says_so(new_player):
    deny = "Object.defineProperty(window, 'localStorage', {get() { throw new Error('denied'); }})"
    student = WorkshopUser(new_player(before=deny)).open(code_link(FIRST_MOVE))
    expect(student.page.locator("#editor-news")).to_contain_text("not saving your work")
    student.run("Test")


@pytest.mark.slow
def test_a_cut_download_is_explained_and_progress_shows(student, host):
    def cut(reply):
        reply.body = reply.body[:1000]

    host.quirks += [on(".wasm", cut), on(".zip", once(lambda reply: reply.drip(4, 1)))]
    student.page.goto(student.url)
    expect(student.notice).to_contain_text("pyodide.asm.wasm arrived cut short")
    host.quirks[:] = [on(".wasm", lambda reply: reply.drip(10, 2))]
    student.press("Try again")
    expect(student.page.locator("#loading-text")).to_have_text(re.compile(r"ready… [1-9]\d%"))
    student.wait_until_ready()


@pytest.mark.slow
def test_an_uncached_minimax_gets_its_grade_with_progress(student):
    student.open().pick("Lesson or file", "4. Minimax")
    step = "    values = [value_after(game, move) for move in game.legal_moves()]\n"
    step += '    return max(values) if game.current_player == "X" else min(values)\n'
    student.write(student.code().replace("    return 0\n", step))
    student.press("Test")
    expect(student.output).to_contain_text(re.compile(r"4,5\d\d of 4,520"), timeout=RUN_MS)
    student.expect_run("done", 5 * RUN_MS)
    verdict = "10 of 10 points. choose plays a best move in all 4,520 positions."
    expect(student.output).to_contain_text(verdict, use_inner_text=True)


@pytest.mark.slow
def test_it_stays_offline_through_a_new_release(new_player, host, checkout):
    player = new_player()
    student = WorkshopUser(player).open()
    student.write("kept = True")
    student.wait_until_offline_ready()
    edit(checkout / "workshop/index.html", "<h1>Workshop", "<h1>New workshop")
    host.sites["/games/ttt/"] = build_site(root=checkout)
    player.open()
    expect(player.button("Update")).to_be_visible(timeout=RUN_MS)
    host.stop()
    student.open()
    expect(student.page.get_by_role("heading", name="New workshop")).to_be_visible()
    assert student.code() == "kept = True"
