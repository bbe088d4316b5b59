"""Hints, analysis, review and puzzles on the page."""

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


@pytest.mark.parametrize("rules", ["infinite", "misere", "ultimate", "gomoku"])
def test_hints_work_in_every_game(new_player, rules):
    player = new_player().open(f"#rules={rules}&moves=b2")
    player.press("Hint", "Show the square")
    player.play(player.squares("[data-advised]"))
    player.expect_marks(2)


def test_analysis_is_in_words_on_each_empty_square(new_player):
    player = new_player().open("#moves=a1a2b1b2")
    player.toggle("Menu", "Analysis")
    for square, text in [("c1", "Win in 1"), ("c2", "Draw"), ("c3", "Loss in 1")]:
        expect(player.cell(square)).to_have_text(text)
        expect(player.cell(square)).to_have_accessible_name(re.compile(text.lower()))
    player.toggle("Menu", "Analysis")
    expect(player.cell("c1")).to_be_empty()


def test_review_shows_the_mistake_and_a_retry_leaves_the_score(player):
    player.play("b2 b1 a1 c3 a3 a2 c1")
    player.press("Review")
    expect(player.card).to_contain_text("O at b1, threw away the draw")
    expect(player.reload().cell("b1")).to_have_text("Oops")
    assert player.marks() == ("b2", "")
    assert player.squares("[data-advised]") in ("a1", "c1", "a3", "c3")
    player.press("Try again from here")
    player.play("a1 c3 b1 a3 c1")
    expect(player.status).to_contain_text("O wins")
    assert player.score() == (1, 0, 0)


def test_puzzles_explain_remember_and_leave_the_game_alone(player, new_player):
    player.play("b2")
    player.choose("Menu", "Puzzles")
    expect(player.card).to_contain_text("win in one move")
    link, position = player.reload().share(), player.marks()
    player.press("Hint", "Show the square")
    answer = player.squares("[data-advised]")
    player.play(player.squares('[data-mark=""]:not([data-advised])')[:2])
    expect(player.card).to_contain_text("Not quite")
    player.press("Try again")
    player.play(answer)
    expect(player.card).to_contain_text("Right")
    player.press("Back to my game")
    assert (player.marks(), player.score()) == (("b2", ""), (0, 0, 0))
    player.reload().choose("Menu", "Puzzles")
    expect(player.page.locator("#score")).to_contain_text("Puzzle 2 of")

    friend = new_player().open(link)
    assert friend.marks() == position
    expect(friend.card).to_contain_text("win in one move")
    expect(friend.notice).to_be_empty()
    friend.share()
    expect(friend.button("Back to my game")).to_be_visible()
