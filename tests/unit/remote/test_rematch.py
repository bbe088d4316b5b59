"""Test declining and withdrawing a request for a live rematch."""

import pytest

from tests.games import X_WINS
from tests.unit.page.visitor import Visitor

WON = X_WINS.replace(" ", "")


@pytest.fixture
def asked(world):
    """Bo has asked for a rematch, and has made its first move."""
    ann, bo = world.pair()
    world.play(ann, bo, X_WINS)
    world.press(bo, "Rematch")
    world.play(bo, ann, "b2")
    return ann, bo


def test_it_can_be_declined_and_asked_for_again(world, asked):
    ann, bo = asked
    world.press(ann, "Decline")
    assert (ann.card, bo.card) == ("", "Ann does not want a rematch now.")
    assert (ann.states(), bo.states(), bo.board) == (["Ann won"], ["Ann won"], WON)
    world.press(ann, "Rematch")
    assert ann.board == ""
    assert "Withdraw" in ann.controls()
    assert ann.page.live.friend == "here"
    world.press(bo, "Rematch")
    assert ann.lines() == bo.lines() == ["b2", WON]


def test_it_can_be_withdrawn(world, asked):
    ann, bo = asked
    world.press(bo, "Withdraw")
    assert ann.card == ""
    assert "Decline" not in ann.controls()
    assert bo.lines() == [WON]
    assert bo.board == WON


def test_a_player_who_is_elsewhere_finds_no_game_left_over(world, asked):
    ann, bo = asked
    other_tab = bo.new_tab()
    bo.do("opponent", "human")
    world.press(ann, "Decline")
    assert (bo.lines(), other_tab.board) == ([WON], WON)
    assert Visitor(device=bo.device).lines() == [WON]


def test_a_withdrawal_that_crosses_the_consent_ends_it_for_both(world, asked):
    ann, bo = asked
    world.relay.forwards = False
    ann.press("Rematch")
    bo.press("Withdraw")
    world.relay.forwards = True
    world.settle()
    assert (ann.lines(), bo.lines(), ann.card) == ([WON], [WON], "Bo does not want a rematch now.")
