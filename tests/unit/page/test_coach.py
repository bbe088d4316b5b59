"""Hints, analysis, review and puzzles."""

import random
import re
import time

import pytest

from tests.unit.page.visitor import Visitor, text_of
from ttt import GameState
from ttt.coach.hints import explain
from ttt.engine.engine import Engine
from ttt.rules.notation import read_moves
from ttt.web.coaching.pointing import pointer_for

LOST = "a1b2b1c1a2a3"


def text_on(me, square):
    return me.page.board.looks[read_moves(square)[0]].text


def reviewing():
    return Visitor("#opponent=expert&moves=a1b2b1c1").play("a2").press("Review")


def test_a_hint_gives_the_idea_and_then_the_square():
    me = Visitor("#moves=c3b2b3").press("Hint")
    assert (me.cells("noted"), me.cells("advised")) == ("b3c3", "")
    assert me.card == "Watch out! X has two in a line."
    assert "bottom left" in me.press("Show the square").card
    assert (me.cells("noted"), me.cells("advised")) == ("", "a3")
    assert "suggested" in me.page.board.spoken(read_moves("a3")[0])
    assert (me.play("a3").card, me.cells("advised")) == ("", "")


def test_a_hint_ends_with_its_game_even_where_the_next_looks_the_same():
    me = Visitor().play("a1").press("Undo", "Hint", "Show the square", "New game")
    assert (me.card, me.cells("advised")) == ("", "")


def test_analysis_is_in_words_on_each_empty_square():
    me = Visitor("#moves=a1a2b1b2").do("toggle", "analysis").reload()
    assert [text_on(me, one) for one in ("c1", "c2", "c3")] == ["Win in 1", "Draw", "Loss in 1"]
    assert not any(look.text for look in me.do("toggle", "analysis").page.board.looks.values())


def test_a_review_shows_the_mistake_and_a_retry_leaves_the_score():
    me = Visitor().do("toggle", "analysis").play("b2 b1 a1 c3 a3 a2 c1").press("Review")
    assert ("O at b1, threw away the draw" in me.card, me.board) == (True, "b2")
    assert (text_on(me, "b1"), text_on(me, "a1")) == ("Oops", "Draw")
    assert me.cells("advised") in ("a1", "c1", "a3", "c3")
    me.press("Try again from here").play("a1 c3 b1 a3 c1")
    assert (me.status, me.score) == ("O wins Practice", (1, 0, 0))


@pytest.mark.parametrize(
    "between",
    [
        lambda me: me,
        lambda me: me.jump(2).jump(4),
        lambda me: me.press("Undo", "Redo"),
        lambda me: me.jump(6).press("Undo"),
        lambda me: me.press("Hint", "Show the square"),
        lambda me: me.reload(),
        lambda me: me.press("Share"),
    ],
)
def test_a_review_stays_until_it_is_closed_and_the_loss_stands(between):
    me = between(reviewing())
    assert (me.page.bar.opponent, "threw away" in me.card) == ("Review", True)
    assert (me.board, me.cells("mistake"), me.cells("advised")) == ("a1b2b1c1", "a2", "a3")
    for _ in range(2):
        me = me.play("a3") if me.board == "a1b2b1c1" else me.reload()
        assert (len(me.board), me.score, me.page.bar.opponent) == (12, (0, 1, 0), "Practice")
        assert "does not count" in me.card
    assert me.press("Back to the mistake").cells("mistake") == "a2"
    assert (me.press("Close review").board, me.page.bar.opponent) == (LOST, "Unbeatable")
    assert me.reload().states() == ["Practice", "Computer won"]


def test_a_review_does_not_pull_back_a_player_who_has_moved_on():
    me = Visitor("#opponent=expert&moves=a1b2b1c1").play("a2").press("Review", "Close review")
    me.app.do("review")
    assert (me.jump(1).board, "threw away" in me.card) == ("a1", True)


def test_a_review_ends_when_another_tab_takes_the_game_back():
    me = reviewing()
    me.new_tab().press("Close review", "Undo").play("a3")
    assert (me.page.bar.opponent, me.board[:10]) == ("Unbeatable", "a1b2b1c1a3")


def test_another_tabs_undo_makes_no_move_in_a_review_a_take_back():
    me = reviewing()
    me.new_tab().press("Close review", "Undo")
    assert (me.play("a3").page.bar.opponent, me.score) == ("Practice", (0, 1, 0))


def test_a_review_can_be_closed_after_its_game_is_removed():
    me = reviewing().play("a3")
    me.do("remove", me.games()[1].id).do("close").press("Close review")
    assert ("no longer here" in me.notice, "Close review" in me.controls()) == (True, False)


def test_a_puzzle_that_is_on_its_way_gives_way_to_a_later_link():
    me = Visitor("#puzzle=c3b2b3").do("leave")
    me.app.do("link", "#puzzle=c3b2b3")
    assert me.open("#moves=a1").board == "a1"


def solve(me):
    return me.press("Hint", "Show the square").play(me.cells("advised"))


def test_puzzles_explain_and_leave_the_game_alone():
    me = Visitor().play("b2").press("Menu", "Puzzles")
    assert ("win in one move" in me.card, me.page.score) == (True, "Puzzle 1 of 20")
    answer = me.press("Hint", "Show the square").cells("advised")
    free = [col + row for col in "abc" for row in "123" if col + row != answer]
    while not me.play(free.pop()).status.endswith("Not solved"):
        assert "taken" in me.notice
    assert ("Not quite" in me.card, "one move" in me.play(answer).notice) == (True, True)
    assert me.press("Try again").play(answer).status.endswith("Solved!")
    assert (me.press("Back to my game").board, me.score) == ("b2", (0, 0, 0))
    assert me.reload().press("Menu", "Puzzles").page.score == "Puzzle 2 of 20"


def test_a_puzzle_and_its_task_outlast_a_reload_and_sharing():
    me = Visitor().press("Menu", "Puzzles", "Skip")
    marks, task = me.page.board.marks, me.card
    friend = Visitor(me.reload().share())
    for player in (me, friend, friend.new_tab().reload()):
        assert (player.page.board.marks, player.card) == (marks, task)
    assert task in me.press("Copy link").card


def test_a_skipped_puzzle_is_the_one_that_is_left():
    me = solve(Visitor().press("Menu", "Puzzles")).press("Next puzzle", "Skip")
    for _ in range(18):
        solve(me).press("Next puzzle")
    assert me.page.score == "Puzzle 2 of 20"
    assert "19 solved; puzzle 2 is left" in text_of(me.reload().press("Menu").sheet)
    assert "20 solved" in text_of(solve(me.press("Puzzles")).press("Menu").sheet)


@pytest.mark.parametrize("rules", ["classic", "misere", "infinite"])
def test_hints_on_3x3_name_no_square_and_light_only_marks_in_line_with_the_move(rules):
    chance, engine, kinds = random.Random(1), Engine(time.time), set()
    for _ in range(150):
        game = GameState(rules)
        while game.winner() is None:
            hint = explain(game, list(engine.assess(game, 0))[-1])
            idea, reason, marks = pointer_for(game, hint)
            assert not re.search(r"\b[abc][123]\b|fork|force", idea + reason)
            assert len(marks) >= {"win": 2, "block": 2, "fork": 2, "force": 1}.get(hint.kind, 0)
            owner = "XO"[(len(game.moves) + (hint.kind == "block")) % 2]
            assert {game.board[row][col] for row, col in marks} <= {owner}
            kinds.add(hint.kind)
            game.add_move(chance.choice(game.legal_moves()))
    assert len(kinds) >= 4
