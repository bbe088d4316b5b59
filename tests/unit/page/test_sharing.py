"""Test games that are shared to look at, and the players' names."""

import pytest

from tests.games import X_WINS
from tests.unit.page.visitor import BY_LINK, Visitor, exchange

WON = X_WINS.replace(" ", "")


def test_a_link_by_hand_is_a_position_to_play_from():
    me = Visitor().play("c3").open("#moves=a1a2b1b2")
    assert (me.play("c1").score, me.lines()) == ((1, 0, 0), [WON, "c3"])


def test_a_finished_game_outlasts_a_link():
    me = Visitor().play(X_WINS).open("#opponent=link&moves=b2&you=O").resume("won")
    assert me.score == (1, 0, 0)
    assert "Review" in me.controls()
    assert WON in me.share()


def test_ones_own_link_from_before_a_win_gives_no_second_point():
    me = Visitor().play("a1 a2 b1 b2")
    link = me.share()
    me.play("c1").press("New game").open(link)
    assert (me.board, me.line, me.play("c1").score) == ("a1a2b1b2", WON, (1, 0, 0))


def test_ones_own_link_from_before_a_take_back_is_practice():
    me = Visitor().play(X_WINS)
    link = me.share()
    me.press("Undo").play("c3 c2").open(link)
    assert (me.status, me.score, len(me.games())) == ("X wins Practice", (0, 1, 0), 2)


@pytest.mark.parametrize(
    "look", [lambda me: me.press("Review", "Menu", "Study", "This game"), lambda me: me.jump(3)]
)
def test_a_game_shared_from_an_earlier_move_comes_whole_and_never_scores(look):
    me = look(Visitor("#opponent=expert&moves=a1b2b1c1").play("a2"))
    friend = Visitor(me.share())
    assert (friend.board, friend.line) == (me.board, "a1b2b1c1a2a3")
    assert friend.board != friend.line
    assert (friend.jump(6).score, friend.states()) == ((0, 0, 0), ["Somebody else’s game"])


def test_moves_that_were_taken_back_are_not_shared():
    assert Visitor(Visitor().play("a1 a2").press("Undo").share()).line == "a1"


def test_somebody_elses_game_can_be_played_on_as_practice():
    me = Visitor("#opponent=expert&moves=a1b2")
    me.app.do("play", "b1")
    me.app.do("share")
    friend = Visitor(me.page.link.partition("ttt/")[2])
    assert (friend.line, friend.play("c3").page.bar.opponent) == ("a1b2b1", "Study")
    friend.press("Close study", "Practise from here").play("a2")
    assert (friend.status, friend.score) == ("O wins Practice", (0, 0, 0))
    me.settle()


def test_an_empty_board_is_shared_as_a_game_of_the_receivers_own():
    link = Visitor().do("rules", "4x4-3").share()
    assert link == "#v=2&rules=4x4-3&moves=&opponent=human&you=X&end=1"
    assert Visitor(link).play(X_WINS).score == (1, 0, 0)


def test_other_peoples_games_are_theirs_and_ones_own_is_a_tap_away():
    me = Visitor().play("b2 c3")
    for first in ["a1", "b1", "c1", "a1", "b1", "c1"]:
        for rules in ("4x4-3", "5x5-3"):
            column = first[0]
            me.open(f"#rules={rules}&moves={column}1d1{column}2d2{column}3").press("Undo")
            assert "somebody else’s game" in me.card
    assert me.states() == ["Somebody else’s game"] * 6 + ["Unfinished"]
    assert me.reload().press("Back to my game").board == "b2c3"


def test_with_no_game_of_ones_own_the_way_back_is_an_empty_board():
    me = Visitor("#moves=" + WON).press("Back to my game")
    assert (me.line, me.page.bar.opponent) == ("", "Two players")


NAMES = ["Zoë", "Mary-Beth", "a&b=c#d?e+f%20g", '<img src="x">', "李雷。", "👩‍💻 (me)", "{name}"]


@pytest.mark.parametrize("name", NAMES)
def test_a_name_travels_whole_and_stays_text(name):
    me, friend = Visitor(BY_LINK).name(name), Visitor().name("Bo")
    exchange(me, friend, "a1 a2")
    assert (me.players, friend.players) == ([(name, "X"), ("Bo", "O")], [("Bo", "O"), (name, "X")])
    assert friend.status == f"X to move {name}’s turn"
    assert friend.games()[0].text.startswith(f"Bo vs {name} ")
    assert "<img" not in friend.do("open", "names").sheet
    assert f"{name} against Bo" in Visitor(exchange(me, friend, "b1 b2 c1")[-1]).card


def test_a_name_is_tidied_and_has_a_limit():
    me = Visitor().name("  Ann\u00a0 Lee\u202e ", "\tBo\0")
    assert me.players == [("Ann Lee", "X"), ("Bo", "O")]
    assert me.name("a" * 25, "").page.sheet.problem == "A name has at most 24 characters."
    assert Visitor("#v=2&opponent=link&moves=a1&you=O&x=" + "A" * 99 + "&end=1").players[1] == (
        "A" * 24,
        "X",
    )


@pytest.mark.parametrize("button", ["Share", "Send link"])
def test_a_name_that_was_cleared_no_longer_travels(button):
    me = Visitor(BY_LINK).name("Ann").play("b2").press("New game").name("").press("The same player")
    assert "Ann" not in me.resume("Not sent yet").share(button)
