"""Test screen sizes, the keyboard, and what a screen reader is told."""

import pytest
from playwright.sync_api import expect

from tests.browser.player import AXE
from tests.games import TAKES_A_BOARD, X_WINS
from tests.marks import slow

SCREENS = [(320, 568), (568, 320), (1280, 800)]
SCREENS += [slow(390, 844), slow(844, 390), slow(768, 1024), slow(1920, 1080)]
BOXES = "all => all.map(each => each.getBoundingClientRect().toJSON())"


@pytest.mark.parametrize(("width", "height"), SCREENS)
def test_the_board_fits_and_never_shifts(new_player, width, height):
    player = new_player(viewport={"width": width, "height": height}).open()
    cells = player.page.locator("#board button")
    before = cells.evaluate_all(BOXES)
    player.press("Hint")
    expect(player.button("Show the square")).to_be_visible()
    assert cells.evaluate_all(BOXES) == before
    for square in (X_WINS + " c3").split():
        player.play(square)
        assert cells.evaluate_all(BOXES) == before
    assert player.page.evaluate("document.documentElement.scrollWidth") <= width
    assert before[0]["width"] * 3 >= 0.65 * min(width, height)
    for box in player.page.locator(
        ":is(header, #score, #board, #actions) button:visible"
    ).evaluate_all(BOXES):
        assert min(box["width"], box["height"]) >= 44
        assert 0 <= box["left"] < box["right"] <= width
        assert 0 <= box["top"] < box["bottom"] <= height


def test_doubled_type_enlarges_the_words_and_keeps_the_controls_on_a_phone(new_player):
    player = new_player(viewport={"width": 360, "height": 640}).open("#rules=misere")
    player.set_text_size(200)
    expect(player.card).to_have_css("font-size", "28px")
    player.press("Opponent and side")
    expect(player.page.get_by_role("dialog")).to_be_visible()
    for box in player.page.locator(":is(header, #actions, dialog) button:visible").evaluate_all(
        BOXES
    ):
        assert 0 <= box["left"] < box["right"] <= 360


@pytest.mark.parametrize(
    "look",
    [
        {"color_scheme": "light", "viewport": {"width": 320, "height": 568}},
        slow({"color_scheme": "dark"}),
        slow({"forced_colors": "active"}),
    ],
    ids=["light phone", "dark desktop", "forced colours"],
)
def test_axe_finds_nothing(new_player, look):
    player = new_player(before=AXE.read_text("utf-8"), reduced_motion="reduce", **look).open()

    def check():
        found = player.page.evaluate("axe.run()")["violations"]
        assert [(rule["id"], rule["nodes"][0]["html"]) for rule in found] == []

    check()
    player.toggle("Menu", "Study", "Analysis")
    player.play("b2 b1 b1")
    player.press("Hint", "Show the square")
    expect(player.page.locator("[data-verdict]")).to_have_count(7)
    check()
    player.play("a1 c3 a3 a2 c1")
    check()
    for opener in ("Opponent and side", "Choose a game", "Menu"):
        player.press(opener)
        expect(player.page.get_by_role("dialog")).to_be_visible()
        check()
        player.press("Close")
    player.press("Names")
    expect(player.page.get_by_label("Your name")).to_be_visible()
    check()
    player.press("Save")
    player.games()
    check()
    player.press("Remove")
    check()
    player.paste("#rules=ultimate&moves=e4e2e6e8e5&opponent=link&you=O")
    expect(player.button("Learn in five moves")).to_be_visible()
    check()
    player.press("Learn in five moves")
    expect(player.card).to_contain_text("Nine small boards")
    check()
    player.paste("#rules=infinite&opponent=hard&moves=a1b2b1c1a3a2")
    player.press("Share")
    check()
    for path in (["Embed"], ["Menu", "Help"], ["Menu", "Your stars"]):
        player.press(*path)
        expect(player.page.get_by_role("dialog")).to_be_visible()
        check()
        player.page.keyboard.press("Escape")
    for ending, square, then in (
        ("opponent=easy&moves=a1a2b1b2", "c1", "See your stars"),
        ("opponent=expert&moves=a1b2b1c1a3a2c2b3", "c3", "See your stars"),
        ("opponent=expert&moves=a1b2b1c1", "a2", "Rematch"),
    ):
        player.paste(f"#{ending}")
        player.play(square)
        expect(player.button(then)).to_be_visible()
        check()
    player.press("Review")
    expect(player.card).to_contain_text("Oops")
    check()
    player.press("Close review")
    player.toggle("Menu", "Settings", "Confirm moves")
    player.paste("#rules=9x9-5&moves=e5e6d5d6c5c6b5")
    expect(player.page.locator("[data-verdict]").first).to_be_visible()
    player.play("e6")
    expect(player.button("Cancel the aim")).to_be_visible()
    check()
    player.url += "?embed"
    player.open()
    check()


def test_cells_and_moves_are_spoken_and_the_focus_stays(player):
    keys = player.page.keyboard
    player.cell("a1").focus()
    for key in ("ArrowDown", "ArrowRight", "Enter"):
        keys.press(key)
    expect(player.status).to_contain_text("X played b2. O to move")
    expect(player.cell("b2")).to_be_focused()
    expect(player.cell("b2")).to_have_accessible_name("b2, row 2, column 2, X, last move")
    expect(player.cell("c1")).to_have_accessible_name("c1, row 1, column 3, empty")
    assert player.squares('[tabindex="0"]') == "b2"


def test_shortcuts(player):
    player.play("b2 a1")
    for key, marks in [("Control+z", 1), ("u", 0), ("Control+y", 1), ("Control+Shift+Z", 2)]:
        player.page.keyboard.press(key)
        player.expect_marks(marks)
    player.page.keyboard.press("?")
    expect(player.page.get_by_role("dialog", name="Help")).to_contain_text("Arrows")
    player.page.keyboard.press("Escape")
    expect(player.cell("a1")).to_be_focused()


def test_the_last_move_and_the_lines_through_a_cell_on_request(new_player):
    player = new_player().open("#rules=gomoku&moves=h8i8g8")
    speech = player.page.locator("#speech")
    player.cell("h8").press("l")
    expect(speech).to_contain_text("X played g8. Row 8, column 7. O to move.")
    player.cell("h8").press("a")
    expect(speech).to_contain_text("Row, d8 to l8: empty, empty, empty, X, X, O, empty")


@pytest.mark.parametrize(("motion", "moves"), [("reduce", False), ("no-preference", True)])
def test_reduced_motion(new_player, motion, moves):
    player = new_player(reduced_motion=motion).open("#moves=b2")
    duration = player.cell("b2").evaluate("c => getComputedStyle(c, '::before').animationDuration")
    assert (duration != "0s") == moves
    player.paste("#opponent=easy&moves=a1a2b1b2")
    player.play("c1")
    expect(player.page.locator("#confetti i").first).to_be_attached()
    longest = player.page.evaluate(
        "Math.max(0, ...document.getAnimations().map(one => one.effect.getTiming().duration))"
    )
    assert (longest > 0) == moves


def test_the_corners_and_undo_from_the_list_by_keyboard(new_player):
    player = new_player().open("#rules=4x5-4&moves=a1b1c1")
    player.cell("b2").press("Control+End")
    expect(player.cell("e4")).to_be_focused()
    player.page.keyboard.press("Control+Home")
    expect(player.cell("a1")).to_be_focused()
    player.button("3. X c1").press("Control+z")
    expect(player.button("2. O b1")).to_be_focused()


def test_the_focus_and_the_last_move_stand_out_on_a_closed_board(new_player):
    player = new_player(reduced_motion="reduce").open(f"#rules=ultimate&moves={TAKES_A_BOARD}")
    opacity = "cell => getComputedStyle(cell, '::before').opacity"
    assert [player.cell(one).evaluate(opacity) for one in ("b6", "a6")] == ["1", "0.22"]
    assert player.squares("[data-last]") == "b6"
    player.cell("a4").press("ArrowRight")
    expect(player.cell("b4")).to_have_css("outline", "rgb(35, 39, 51) solid 3px")
    expect(player.page.locator("#small-boards .closed")).to_have_css(
        "background-color", "rgba(0, 0, 0, 0)"
    )


def test_the_focus_never_goes_under_a_sheets_title(new_player):
    player = new_player(viewport={"width": 640, "height": 300}).open()
    player.press("Opponent and side")
    player.page.get_by_label("Take turns").focus()
    title = player.page.locator(".sheet-head").bounding_box()
    for _ in range(9):
        player.page.keyboard.press("Shift+Tab")
        assert player.page.locator(":focus").bounding_box()["y"] >= title["y"] + title["height"]
