"""Test the side lines of a study: making them, playing on from them and sharing them."""

import json

import pytest

from tests.games import LONG_ULTIMATE, X_WINS
from tests.portable.devices import FakeDevice
from tests.unit.page.visitor import BY_LINK, Visitor

GAME = "b2a1c3a3"


def studying(link="#opponent=expert&moves=" + GAME):
    return Visitor(link).press("Menu", "Study", "This game")


def kept(me):
    return me.app.scene.tab.match.record.side_lines.split()


def test_another_move_14_keeps_the_rest_of_a_long_game():
    me = Visitor("#rules=ultimate&moves=" + LONG_ULTIMATE, FakeDevice(readings_a_second=30)).press(
        "Review"
    )
    line = LONG_ULTIMATE[:26] + "g8"
    assert me.do("to_game", "13").play("g8").reload().board == line
    assert (me.page.graph.shown, len(me.page.graph.points)) == (13, 49)
    assert (me.press("Back to the game").line, me.board) == (LONG_ULTIMATE, line[:-2])
    assert (me.lines(), kept(me)) == ([LONG_ULTIMATE], [line])


def test_a_move_for_the_computers_side_starts_a_line_and_it_does_not_answer():
    me = Visitor("#opponent=expert&moves=" + GAME).jump(1).play("b1 a1")
    assert (me.board, me.notice, me.page.bar.opponent) == ("b2b1a1", "", "Study")
    assert (me.press("Close study").line, me.page.bar.opponent) == (GAME, "Expert")
    assert "already taken" in me.play("b2").notice
    assert me.page.graph is None


@pytest.mark.parametrize(("intent", "value"), [("switch", "here"), ("opponent", "human")])
def test_choosing_two_players_while_looking_back_keeps_the_position(intent, value):
    me = Visitor("#opponent=expert&moves=" + GAME).jump(1).do(intent, value).play("b1 a1")
    assert (me.board, me.page.bar.opponent, me.lines()) == ("b2b1a1", "Practice", ["b2b1a1", GAME])


def test_a_study_offers_to_play_on_and_two_players_come_first():
    me = studying().jump(1).press("Play on")
    assert (me.page.sheet.title, next(iter(me.controls()))) == ("Play on from here", "Two players")


def test_a_game_by_link_is_not_branched_by_a_tap_while_the_friend_is_playing():
    me = Visitor(BY_LINK + "&moves=b2a1").jump(1).play("b1")
    assert "You cannot move" in me.notice
    assert me.page.graph is None


def test_lines_grow_branch_and_are_followed_again():
    me = studying().jump(1).play("b1 a1 c3").press("Undo").play("a3")
    assert kept(me) == ["b2b1a1c3", "b2b1a1a3"]
    assert me.press("Back to the game").card.endswith("Your lines from here: b1.")
    assert [point.move for point in me.page.graph.points if point.has_line] == [1]
    assert (me.play("b1").line, len(kept(me))) == ("b2b1a1a3", 2)
    assert (me.press("Undo", "Undo").line, me.play("b2 a1").line) == (GAME, GAME)
    assert me.reload().press("More").do("variation", kept(me)[0]).board == "b2b1a1c3"
    me.press("More").do("drop_variation", "b2b1a1c3")
    assert (kept(me.reload()), me.board) == (["b2b1a1a3"], "b2")


def test_a1_is_not_the_start_of_a10():
    me = Visitor("#rules=12x3-3", FakeDevice(readings_a_second=30)).press(
        "Menu", "Study", "This game"
    )
    assert kept(me.play("a10").press("Undo").play("a1")) == ["a10", "a1"]


def test_lines_from_an_empty_board_survive_too():
    me = (
        studying("").play("b2 a1").press("Close study").reload().press("Menu", "Study", "This game")
    )
    assert (kept(me), me.play("b2").line) == (["b2a1"], "b2a1")


def test_past_the_limit_a_line_can_be_tried_and_says_that_it_is_not_kept(monkeypatch):
    for module in ("state", "captions"):
        monkeypatch.setattr(f"ttt.web.study.{module}.MOST_CHARACTERS", 8)
    me = studying()
    for square in ("b1", "c1", "a2"):
        me.do("to_game", "1").play(square)
    assert (len(kept(me)), me.reload().board) == (2, "b2a2")
    assert "no room to keep" in me.card


def test_two_tabs_keep_each_others_lines():
    me = studying()
    other = me.new_tab()
    other.jump(1).play("b1")
    assert kept(me.jump(1).play("c1")) == ["b2b1", "b2c1"]


def test_lines_travel_in_the_file_of_games_and_both_devices_are_kept():
    one = Visitor().play(X_WINS)
    two = Visitor()
    two.load(one.download())
    one.press("Review").jump(0).play("b2")
    two.resume("won").press("Review").jump(0).play("c3")
    two.load(one.download())
    assert (kept(two.reload()), two.score) == (["c3", "b2"], (1, 0, 0))


@pytest.mark.parametrize("damage", ["b2b2", 'b2"><b>', "b2z99"])
def test_a_damaged_line_is_refused_and_the_rest_works(damage):
    me = studying()
    [key] = [key for key in me.device.stored if ":game:" in key]
    me.device.stored[key] = json.dumps(dict(json.loads(me.device.stored[key]), side_lines=damage))
    assert "<b>" not in me.reload().press("More").sheet
    assert "cannot be opened" in me.do("variation", damage).notice
    assert me.jump(1).play("b1").board == "b2b1"


@pytest.mark.parametrize(("choice", "length"), [("easy X", 3), ("hard O", 2), ("human X", 2)])
def test_play_on_from_a_line_against_any_level_with_either_mark(choice, length):
    me = studying().jump(1).play("b1 a1").press("Play on")
    assert f'"play_on {choice}"' in me.sheet
    me.do("play_on", choice)
    assert (me.board[:6], len(me.board) // 2 - 1) == ("b2b1a1", length)
    assert (me.page.bar.opponent, me.players[0][1]) == ("Practice", choice[-1])
    assert (me.press("Back to my game").line, me.score) == (GAME, (0, 0, 0))


def test_a_line_is_shared_as_a_study_that_never_counts():
    link = studying().jump(1).play("b1 a1 c3").press("Undo").share()
    friend = Visitor().play("c1").open(link)
    assert (friend.board, friend.line, friend.page.bar.opponent) == ("b2b1a1", "b2b1a1c3", "Study")
    friend.play("a3").open(link)
    assert (friend.lines(), kept(friend)) == (["b2b1a1c3", "c1"], ["b2b1a1a3"])
    assert friend.press("Close study").board == "c1"


def test_playing_on_from_a_study_does_not_bring_back_a_move_that_was_taken_back():
    me = (
        Visitor(BY_LINK)
        .play("a1")
        .press("Undo", "Menu", "Study", "This game")
        .do("play_on", "easy X")
    )
    assert me.press("Back to my game").board == ""


def test_a_line_tried_in_one_tab_does_not_disturb_the_game_in_another():
    me = Visitor().play("b2")
    me.new_tab().press("Menu", "Study", "This game").app.do("play", "c3")
    assert (me.play("a1").board, me.notice, kept(me)) == ("b2a1", "", ["b2c3"])


def test_the_seats_show_the_turn_in_the_line_and_not_in_the_game():
    me = studying()
    assert [side.mood for side in me.page.score[:2]] == ["turn", ""]
    assert [side.mood for side in me.play("c1").page.score[:2]] == ["", "turn"]
