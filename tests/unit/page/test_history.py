"""Test Undo, looking back, practice and taking turns, and what each does to a result."""

import pytest

from tests.games import DRAWN, O_WINS, X_WINS
from tests.unit.page.visitor import Visitor

WON = X_WINS.replace(" ", "")


def test_a_first_visit_is_classic_for_two_and_stores_nothing():
    me = Visitor()
    assert (me.page.bar, me.status) == (("Two players", "Classic"), "X to move")
    assert (me.players, me.card) == ([("Player 1", "X"), ("Player 2", "O")], "")
    assert me.page.actions.undo is False
    assert me.games() == []
    assert me.device.stored == {}


def test_play_after_a_win_is_refused_and_the_point_is_single():
    me = Visitor().play(X_WINS + " c2")
    assert (me.notice, me.board, me.score, me.cells("win")) == ("", WON, (1, 0, 0), "a1b1c1")
    assert me.page.speech.text.startswith("The game is over.")


def test_the_same_refusal_twice_is_announced_twice():
    me = Visitor().play("b2 b2")
    first = me.page.notice
    assert me.play("b2").page.notice.text == first.text != ""
    assert me.page.notice.serial != first.serial


def test_undo_alone_keeps_the_point():
    me = Visitor().play(X_WINS).press("Undo", "Undo")
    assert (me.board, me.score) == ("a1a2b1", (1, 0, 0))
    assert "result stands" in me.card
    assert (me.press("New game").score, me.states()) == ((1, 0, 0), ["Player 1 won"])


def test_a_take_back_replaces_the_result():
    me = Visitor().play(X_WINS).press("Undo").play("c3")
    assert me.score == (0, 0, 0)
    assert me.page.actions.redo is False
    assert (me.play("c2").score, me.lines()) == ((0, 1, 0), ["a1a2b1b2c3c2"])


def test_the_same_move_again_is_no_take_back():
    me = Visitor().play(X_WINS).press("Undo", "Undo", "Undo").play("b1")
    assert (me.board, me.line, me.score) == ("a1a2b1", WON, (1, 0, 0))


@pytest.mark.parametrize("before", [(), ("Undo",), ("Undo",) * 5])
def test_a_move_from_the_list_of_a_finished_game_is_practice(before):
    me = Visitor().play(X_WINS).press(*before).jump(0).play("b2")
    assert (me.board, me.score, me.lines()) == ("b2", (1, 0, 0), ["b2", WON])
    me.play("a1 b1 a2 b3").reload()
    assert (me.page.bar.opponent, me.status, me.score) == ("Practice", "X wins Practice", (1, 0, 0))
    assert "does not count" in me.card
    assert me.states() == ["Practice", "Player 1 won"]
    assert me.press("Back to my game").board == WON


def test_undo_while_looking_back_only_looks_further():
    me = Visitor().play(X_WINS).jump(3).press("Undo")
    assert (me.board, me.status) == ("a1a2", "X to move after move 2 of 5")
    assert (me.play("c3").page.bar.opponent, me.score) == ("Practice", (1, 0, 0))


def test_a_move_from_the_list_of_an_unfinished_game_keeps_both_lines():
    me = Visitor().play("a1 a2 b1 b2").jump(2).play("c3")
    assert (me.line, me.lines()) == ("a1a2c3", ["a1a2c3", "a1a2b1b2"])
    assert me.press("Back to that game").play("c1").score == (1, 0, 0)


def test_the_next_move_of_an_unfinished_game_only_steps_on():
    me = Visitor().play("a1 a2 b1").jump(1).play("a2")
    assert (me.board, me.lines()) == ("a1a2", ["a1a2b1"])


def test_an_illegal_move_from_the_list_makes_no_copy():
    me = Visitor().play(X_WINS).jump(2).play("a1")
    assert "taken" in me.notice
    assert me.board == "a1a2"
    assert me.lines() == [WON]


def test_the_lists_keys_stop_at_its_ends():
    me = Visitor().play("a1 a2 b1")
    assert [me.do("step", step).board for step in ("-1", "-999", "1", "999")] == [
        "a1a2",
        "",
        "a1",
        "a1a2b1",
    ]


def test_after_a_reset_every_new_ending_counts_and_practice_says_that_it_does_not():
    me = Visitor().play(X_WINS).press("Menu", "Settings", "Reset the score", "Reset")
    assert me.jump(4).press("Undo", "Redo", "Redo").score == (0, 0, 0)
    assert me.press("Undo", "Redo").score == (0, 0, 0)
    assert me.press("Undo").play("c3 c2").score == (0, 1, 0)
    assert (me.jump(0).play(DRAWN).score, me.status) == ((0, 1, 0), "Draw Practice")
    assert me.press("New game").play(X_WINS).score == (1, 1, 0)


def test_each_opponent_and_game_has_its_own_score():
    me = Visitor("#opponent=easy&moves=a1a2b1b2").play("c1")
    assert me.do("opponent", "hard").score == (0, 0, 0)
    assert me.do("opponent", "easy").do("rules", "misere").score == (0, 0, 0)
    assert me.do("rules", "classic").score == (1, 0, 0)


def test_undo_takes_back_new_game_and_each_change_on_an_empty_board():
    me = Visitor().play(X_WINS).press("New game", "New game").do("rules", "gomoku")
    me.do("opponent", "link").reload()
    assert me.press("Undo").page.bar == ("Two players", "Gomoku")
    assert (me.press("Undo").page.bar.rules, me.line) == ("Classic", "")
    assert (me.press("Undo").board, me.score) == (WON, (1, 0, 0))


def test_a_first_visitor_can_take_back_a_change_of_game():
    assert Visitor().do("rules", "gomoku").press("Undo").page.bar.rules == "Classic"


def test_choosing_the_same_game_starts_a_new_one_only_after_the_end():
    me = Visitor().play("a1").do("rules", "3x3-3").do("opponent", "human").do("you", "X")
    assert me.play("a2 b1 b2 c1").score == (1, 0, 0)
    assert me.do("rules", "classic").line == ""


def starter(me):
    return next(name for name, mark in me.players if mark == "X")


def test_taking_turns_alternates_and_the_score_follows_the_player():
    me = Visitor().do("toggle", "take_turns")
    for squares, name, score in [
        (X_WINS, "Player 2", (1, 0, 0)),
        ("", "Player 2", (1, 0, 0)),
        (X_WINS, "Player 1", (1, 1, 0)),
        (DRAWN, "Player 2", (1, 1, 1)),
        (O_WINS, "Player 1", (2, 1, 1)),
    ]:
        me.play(squares).press("New game")
        assert (starter(me), me.status, me.score) == (name, f"X to move {name}", score)


def test_a_move_that_was_taken_back_is_nobodys_turn_at_starting():
    me = Visitor().do("toggle", "take_turns").play("b2").press("Undo", "New game")
    assert starter(me) == "Player 1"


def test_turns_go_on_into_another_game():
    me = Visitor().do("toggle", "take_turns").play(X_WINS).do("rules", "misere")
    assert starter(me) == starter(me.do("rules", "gomoku")) == "Player 2"


@pytest.mark.parametrize("squares", ["", "b2"])
def test_once_taking_turns_is_off_player_1_starts(squares):
    me = Visitor().do("toggle", "take_turns").play(X_WINS).press("New game").play(squares)
    me.do("toggle", "take_turns").do("close")
    assert starter(me) == ("Player 2" if squares else "Player 1")
    assert starter(me.press("New game")) == "Player 1"


def test_a_chosen_side_stays():
    assert starter(Visitor().do("you", "O").play(X_WINS).press("New game")) == "Player 2"
