"""Test the computer's turns."""

import pytest

from tests.unit.page.visitor import Visitor, at_every_point


def test_the_mark_shows_before_the_reply():
    me = Visitor().do("switch", "computer")
    me.app.do("play", "b2")
    assert (me.board, me.status) == ("b2", "O to move Thinking…")
    me.app.do("play", "a1")
    assert me.notice == "Wait a moment: it is the computer's turn."
    assert (len(me.settle().line), me.page.engine) == (4, "page")


def test_it_opens_when_the_player_is_o_and_that_is_no_game_yet():
    me = Visitor("#opponent=medium&moves=c3b2b3a3b1")
    assert (me.status, me.score) == ("O wins Not this time", (0, 1, 0))
    opening = me.do("you", "O").press("New game").line
    assert (len(opening), me.reload().line, len(me.games())) == (2, opening, 1)
    assert me.press("Undo").board == "c3b2b3a3b1c1"


@pytest.mark.parametrize(("you", "turns"), [("X", [2, 0]), ("O", [1])])
def test_undo_and_redo_go_from_turn_to_turn(you, turns):
    moves = "a1b2c3b1" if you == "X" else "a1b2c3"
    me = Visitor(f"#opponent=easy&you={you}&moves={moves}")
    assert [len(me.press("Undo").board) // 2 for _ in turns] == turns
    assert not me.page.actions.undo
    assert me.press(*["Redo"] * len(turns)).board == moves


def test_it_does_not_think_in_an_earlier_position():
    me = Visitor("#opponent=expert&moves=a1b2").jump(1)
    assert (me.status, me.line) == ("O to move after move 1 of 2", "a1b2")


@pytest.mark.parametrize(
    "interruption", [("undo", ""), ("new_game", ""), ("jump", "0"), ("opponent", "human")]
)
def test_a_stale_reply_is_dropped(interruption):
    listed, interrupted = [] if interruption[0] == "undo" else ["a1"], 0
    for me in at_every_point("#opponent=easy", ("play", "a1")):
        if me.status == "O to move Thinking…":
            me.do(*interruption)
            assert (me.board, me.lines(), me.notice) == ("", listed, "")
            interrupted += 1
    assert interrupted > 1


def test_the_reply_comes_after_all_when_the_move_is_restored():
    me = Visitor("#opponent=expert")
    for intent in (("play", "a1"), ("opponent", "human"), ("undo", "")):
        me.app.do(*intent)
    assert me.settle().board == "a1b2"


def test_the_switch_remembers_the_level_and_then_offers_the_levels():
    me = Visitor().do("opponent", "hard").do("opponent", "human").reload().do("switch", "computer")
    assert (me.page.bar.opponent, me.do("switch", "computer").page.sheet.title) == (
        "Hard",
        "Who plays?",
    )


def test_a_feature_that_cannot_be_fetched_says_so_and_is_tried_again():
    me = Visitor().reload("#opponent=easy&moves=b2", missing=["ttt.web.computer.opponent"])
    assert "is missing" in me.notice
    assert me.line == "b2"
    me.host.missing.clear()
    assert len(me.press("Menu").line) == 4
