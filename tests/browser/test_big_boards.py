"""Test the choice of a game, ultimate, and aiming on small cells."""

import re

import pytest
from playwright.sync_api import expect

from tests.interpreters import PAGE_PYTHONS

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True}


def test_the_picker_and_a_custom_size(player):
    cells = player.page.locator("#board button")
    player.choose("Choose a game", "Gomoku")
    expect(cells).to_have_count(225)
    player.press("Choose a game")
    rows = player.page.get_by_label("Rows")
    for typed, problem in [("20", "3 to 19 rows"), ("five", "whole number")]:
        rows.fill(typed)
        rows.press("Enter")
        expect(player.page.get_by_role("dialog")).to_contain_text(problem)
    rows.fill(" \N{FULLWIDTH DIGIT FIVE} ")
    rows.press("Enter")
    expect(cells).to_have_count(20)
    assert player.share().startswith("#v=2&rules=5x4-4&")


def test_misere_is_lost_by_the_line(new_player):
    player = new_player().open("#rules=misere&moves=a1a2b1b2c1")
    expect(player.status).to_contain_text("O wins")
    expect(player.card).to_contain_text("X made a line")


@pytest.mark.parametrize("python", PAGE_PYTHONS)
def test_ultimate_shows_where_to_play_and_where_a_move_sends(new_player, python):
    player = new_player(python=python).open("#rules=ultimate")
    boards = player.page.locator("#small-boards div")
    player.cell("e4").hover()
    expect(player.card).to_have_text("e4 sends O to the top middle board.")
    expect(boards.nth(1)).to_have_class(re.compile("target"))
    player.play("e4 a1")
    expect(player.notice).to_contain_text("must be in the top middle board")
    expect(player.status).to_contain_text("in the top middle board")
    assert player.squares('[data-mark=""]:not([data-blocked])') == "d1 e1 f1 d2 e2 f2 d3 e3 f3"
    player.play("e2 e6 e8 e5")
    expect(boards.nth(4)).to_have_class(re.compile("closed"))
    expect(player.page.locator("#small-boards .playable")).to_have_count(8)
    expect(player.cell("d4")).to_have_accessible_name(re.compile("centre board, won by X"))


def test_on_small_cells_a_touch_aims_and_a_mouse_moves(new_player):
    player = new_player(**PHONE).open("#rules=gomoku")
    assert player.cell("h8").bounding_box()["width"] >= 22
    player.play("g7 h8", "tap")
    assert (player.marks(), player.squares("[data-ghost]")) == (("", ""), "h8")
    player.play("h8 a1", "tap")
    player.button("Aim right").tap()
    expect(player.button("Play b1")).to_be_in_viewport(ratio=1)
    player.button("Play b1").tap()
    player.play("c3")
    player.cell("d4").press("Enter")
    assert player.marks() == ("c3 h8", "b1 d4")


def test_six_in_a_row_is_marked_whole(new_player):
    player = new_player().open("#rules=gomoku&moves=c8a1d8c1e8e1g8g1h8i1")
    player.play("f8")
    assert player.squares("[data-win]") == "c8 d8 e8 f8 g8 h8"


@pytest.mark.parametrize(("apart", "is_sent"), [(0.1, False), (0.6, True)])
def test_a_double_tap_on_play_presses_nothing_else(new_player, apart, is_sent):
    """The button Copy link appears where Play was."""
    player = new_player(**PHONE)
    player.open("#rules=gomoku&opponent=link&moves=a1b1").play("h8", "tap")
    player.tap_twice(player.button("Play h8"), "click", apart, across=0.25)
    assert player.marks() == ("a1 h8", "b1")
    assert player.page.locator("#link-text").is_visible() == is_sent


@pytest.mark.parametrize(("rules", "goal"), [("misere", "row loses"), ("4x5-4", "Get 4 in a row")])
def test_an_invitation_says_how_to_win_and_its_side_does_not_linger(new_player, rules, goal):
    player = new_player().open(f"#rules={rules}&moves=b2&opponent=link&you=O")
    expect(player.card).to_contain_text(goal)
    player.choose("Opponent and side", "Easy")
    assert player.share().endswith("you=X&end=1")
