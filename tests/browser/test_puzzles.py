"""Test puzzles by finger, by keyboard, on small screens and offline."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.player import AXE
from tests.marks import slow
from ttt.puzzles.catalog import set_named
from ttt.rules.notation import square_name

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True}
BOXES = "all => all.map(each => each.getBoundingClientRect().toJSON())"
OVERFLOWING = """all => all.filter(each => each.scrollWidth > each.clientWidth + 1)
    .map(each => each.textContent)"""


def solution(name, place):
    """Return the squares that the solver plays."""
    puzzles = set_named(name)
    line = puzzles.forced_win(puzzles.numbers[place - 1]).lines[0]
    return [square_name(move) for move in line[::2]]


def pick(player, *names):
    for name in names:
        player.page.get_by_role("dialog").get_by_role("button", name=re.compile(name)).click()


def test_puzzles_explain_remember_and_leave_the_game_alone(new_player, python):
    player = new_player(python=python).open()
    player.play("b2")
    player.choose("Menu", "Puzzles")
    pick(player, "^Classic")
    expect(player.card).to_contain_text("win in one move")
    link, position = player.reload().share(), player.marks()
    player.press("Hint", "Show the square")
    answer = player.squares("[data-advised]")
    wrong = player.squares('[data-mark=""]:not([data-advised])')[:2]
    player.play(wrong)
    expect(player.notice).to_contain_text("Not quite")
    expect(player.cell(wrong)).to_have_accessible_name(re.compile("oops"))
    assert player.marks() == position
    player.play(answer)
    expect(player.card).to_contain_text("Right")
    player.press("Back to my game")
    assert (player.marks(), player.score()) == (("b2", ""), (0, 0, 0))
    player.reload().choose("Menu", "Puzzles")
    pick(player, "^Classic 1 of 20 solved")
    expect(player.page.locator("#score")).to_contain_text("Puzzle 2 of")

    friend = new_player().open(link)
    assert friend.marks() == position
    expect(friend.card).to_contain_text("win in one move")
    expect(friend.notice).to_be_empty()


def test_double_taps_reach_a_puzzle_and_solve_it(new_player):
    phone = new_player(**PHONE).open()
    for name in ("Menu", "Puzzles", "List of Gomoku", re.compile("^Puzzle 21$")):
        phone.tap_twice(phone.button(name))
    expect(phone.page.locator("#score")).to_contain_text("21 of 100")
    stones = len(" ".join(phone.marks()).split())
    for square, added in zip(solution("gomoku", 21), (2, 3)):
        phone.tap_twice(phone.cell(square), apart=0.8)  # One touch aims, and the next plays.
        phone.expect_marks(stones + added)
    expect(phone.status).to_contain_text("wins Solved!")
    phone.tap_twice(phone.button("Next puzzle"))
    expect(phone.page.locator("#score")).to_contain_text("22 of 100")
    expect(phone.notice).to_be_empty()


def test_the_keyboard_alone_picks_a_puzzle_and_solves_it(player):
    keys = player.page.keyboard

    def tab_to(target):
        expect(target).to_be_visible()
        for _ in range(30):
            if target.evaluate("each => each === document.activeElement"):
                return
            keys.press("Tab")
        pytest.fail("Tab never reached it.")

    for name in ("Menu", "Puzzles", "List of Infinite", re.compile("^Puzzle 2$")):
        tab_to(player.button(name))
        keys.press("Enter")
    expect(player.status).to_contain_text("Puzzle 2 of 40")
    tab_to(player.page.locator('#board button[tabindex="0"]'))
    [(letter, number)] = solution("infinite", 2)
    arrows = ["Up", "Left"] * 2 + ["Right"] * "abc".index(letter) + ["Down"] * (int(number) - 1)
    for key in ["Arrow" + way for way in arrows] + ["Enter"]:
        keys.press(key)
    expect(player.status).to_contain_text("Solved!")
    tab_to(player.button("List of puzzles"))
    keys.press("Enter")
    expect(player.button("Puzzle 2, solved")).to_be_visible()


@pytest.mark.slow
def test_puzzles_are_no_part_of_the_start_and_work_offline(new_player, host):
    player, fetched = new_player(), []
    player.page.on("request", lambda request: fetched.append(request.url))
    player.open().wait_until_offline_ready()
    assert not [url for url in fetched if "puzzles" in url]
    host.stop()
    player.page.goto("about:blank")
    player.open("#puzzle=ultimate-21")
    first, last = solution("ultimate", 21)
    marks = len(" ".join(player.marks()).split())
    player.play(first)
    player.reload().expect_marks(marks + 2)
    player.press("Hint", "Show the square")
    player.play(last)
    expect(player.status).to_contain_text("Solved!")
    player.press("List of puzzles")
    expect(player.page.locator(".numbers").first).to_have_css("display", "grid")
    assert [url for url in fetched if "puzzles" in url]
    assert not [url for url in fetched if "pyodide" in url]


@pytest.mark.parametrize(
    "look",
    [
        {"color_scheme": "light", "viewport": {"width": 320, "height": 568}},
        slow({"color_scheme": "dark", "viewport": {"width": 360, "height": 640}}),
        slow({"viewport": {"width": 667, "height": 375}}),
        slow({"forced_colors": "active", "viewport": {"width": 1280, "height": 800}}),
    ],
    ids=["small phone", "dark phone", "phone on its side", "forced colours"],
)
def test_everything_fits_and_axe_finds_nothing(new_player, look):
    player = new_player(before=AXE.read_text("utf-8"), reduced_motion="reduce", **look)
    page = player.page

    def check(buttons="#card-buttons button"):
        found = page.evaluate("axe.run()")["violations"]
        assert [(rule["id"], rule["nodes"][0]["html"]) for rule in found] == []
        assert page.locator(f"html, dialog, #status, {buttons}").evaluate_all(OVERFLOWING) == []
        for box in page.locator(buttons).evaluate_all(BOXES):
            assert min(box["width"], box["height"]) >= 44
            assert 0 <= box["left"] < box["right"] <= look["viewport"]["width"]

    player.open("#puzzle=ultimate-1")
    [answer] = solution("ultimate", 1)
    check()
    player.press("Hint", "Show the square")
    check()
    player.cell(player.squares('[data-mark=""]:not([data-advised], [data-blocked])')[:2]).click()
    expect(player.notice).to_contain_text("Not quite")
    check()
    player.play(answer)
    expect(player.status).to_contain_text("Solved!")
    check()
    for name, title in (("List of puzzles", "Ultimate puzzles"), ("Other games", "Puzzles")):
        player.press(name)
        expect(page.locator("#sheet-title")).to_have_text(title)
        check("#sheet-body button")
