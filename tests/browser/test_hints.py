"""Test hints on the page."""

import re

import pytest
from playwright.sync_api import expect

from tests.interpreters import PAGE_PYTHONS


@pytest.mark.parametrize("python", PAGE_PYTHONS)
def test_a_hint_gives_the_idea_and_then_the_square(new_player, python):
    player = new_player(python=python).open("#moves=c3b2b3")
    player.press("Hint")
    expect(player.button("Show the square")).to_be_visible()
    assert (player.squares("[data-noted]"), player.squares("[data-advised]")) == ("b3 c3", "")
    player.press("Hint")
    expect(player.card).to_contain_text("bottom left")
    expect(player.cell("a3")).to_have_accessible_name(re.compile("suggested"))
    player.play("a3")
    expect(player.card).to_be_empty()
    assert player.squares("[data-advised]") == ""


@pytest.mark.parametrize("rules", ["infinite", "misere", "ultimate", "gomoku", "gravity"])
def test_hints_work_in_every_game(new_player, rules):
    player = new_player().open(f"#rules={rules}")
    player.play("b2")
    player.press("Hint", "Show the square")
    player.play(player.squares("[data-advised]"))
    player.expect_marks(2)
