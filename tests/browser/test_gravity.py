"""Test four in a row: taps anywhere in a column, the fall, the keys and the engine's downloads."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.hosts import on
from tests.browser.workshop import RUN_MS, WorkshopUser, code_link
from tests.interpreters import PAGE_PYTHONS

_WATCH_FALLS = """() => {
  window.falls = [];
  addEventListener("animationend", (event) => {
    if (event.animationName === "fall") falls.push(event.elapsedTime);
  });
}"""


@pytest.mark.parametrize("python", PAGE_PYTHONS)
def test_one_touch_anywhere_in_a_column_plays_even_on_the_smallest_phone(new_player, python):
    phone = {"viewport": {"width": 320, "height": 568}, "has_touch": True}
    player = new_player(python=python, **phone).open()
    player.press("Four in a row")
    player.play("d1 d6 c3", "tap")
    corner = player.cell("f2").bounding_box()
    player.page.mouse.click(corner["x"] + 2, corner["y"] + 2)
    assert player.marks() == ("c6 d6", "d5 f6")
    player.press("Undo")
    assert player.reload().marks() == ("c6 d6", "d5")


@pytest.mark.parametrize(("motion", "falls"), [("no-preference", True), ("reduce", False)])
def test_the_mark_falls_unless_motion_is_reduced(new_player, motion, falls):
    player = new_player(reduced_motion=motion).open("#rules=gravity")
    player.page.evaluate(_WATCH_FALLS)
    player.cell("b2").hover()
    assert player.squares("[data-ghost]") == "b6"
    player.play("b2")
    player.page.wait_for_timeout(700)
    assert any(player.page.evaluate("falls")) == falls


def test_the_marks_that_a_hint_is_about_keep_their_players_colour(new_player):
    player = new_player().open("#rules=gravity&moves=a6d6a5d5a4")
    colour = player.cell("a6").evaluate("cell => getComputedStyle(cell).backgroundColor")
    player.press("Hint")
    expect(player.page.locator("[data-noted]")).to_have_count(3)
    expect(player.cell("a6")).to_have_css("background-color", colour)


def test_keys_choose_a_column(new_player):
    player = new_player().open("#rules=gravity")
    player.cell("a1").focus()
    for key in ("ArrowRight", "Enter", "Space", "5", "8", "F2", "Enter"):
        player.page.keyboard.press(key)
    assert player.marks() == ("b6 e6", "b5 e5")
    expect(player.cell("e1")).to_be_focused()
    expect(player.cell("e1")).to_have_accessible_name(re.compile("column 5, empty, falls to e4"))
    expect(player.status).to_contain_text("O played e5")


def test_medium_needs_neither_pyodide_nor_the_opening_table_and_expert_fetches_it(new_player):
    player, asked = new_player(), []
    player.page.context.on("request", lambda request: asked.append(request.url))
    player.open("#rules=gravity&opponent=medium").play("d1")
    player.expect_marks(2)
    assert not [url for url in asked if re.search("pyodide|openings", url)]
    player.paste("#rules=gravity&opponent=expert&you=O")
    player.expect_marks(1)
    assert player.marks() == ("d6", "")
    assert [url for url in asked if "openings" in url]


def test_past_the_opening_table_expert_thinks_in_the_worker(new_player):
    player = new_player().open("#rules=gravity&opponent=expert&moves=a6b6g6f6a5b5g5f5c6d6")
    for square in ["c1", "d1"] * 30:  # The same move again would bring back the same reply.
        player.play(square)
        player.expect_marks(12)
        if player.html.get_attribute("data-engine") == "worker":
            break
        player.press("Undo")
    expect(player.html).to_have_attribute("data-engine", "worker")


_ASKS_THE_ENGINE = """from ttt.engine import choose_move
def choose(game):
    return choose_move(game, "medium") if len(game.moves) < 7 else game.legal_moves()[0]
"""


def test_in_the_workshop_a_bot_may_ask_the_engine_and_expert_gets_its_table(new_player, host):
    student = WorkshopUser(new_player()).open(code_link(_ASKS_THE_ENGINE))
    student.pick("Game", "Four in a row")
    student.press("Play")
    expect(student.output).to_contain_text("Tap a column.", timeout=RUN_MS)
    student.play("a1")
    student.expect_marks(3)
    assert not [path for path in host.requests if "openings" in path]
    student.pick("Against", "Expert")
    student.press("Play")
    host.wait_for_requests("openings.json", 1)
    student.expect_run("done")
    expect(student.page.locator("#verdict")).to_have_text("Expert won.")


@pytest.mark.slow
def test_the_workshop_blames_no_student_for_an_engine_that_did_not_arrive(new_player, host, watch):
    watch.allow("404")
    host.quirks.append(lost := on("gravity.json", lambda reply: reply.become(404)))
    program = (
        _ASKS_THE_ENGINE
        + 'import ttt\nprint(choose(ttt.GameState.from_moves("112233", "gravity")))'
    )
    student = WorkshopUser(new_player()).open(code_link(program))
    student.run("Run", "failed")
    expect(student.output).to_contain_text("A part of the page did not arrive.")
    host.quirks.remove(lost)
    student.run("Run")
    expect(student.console).to_contain_text("Move(row=5, col=3)")
