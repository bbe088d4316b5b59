"""A score follows the person: through a corrected name, a swap of seats and another device."""

import json
from pathlib import Path

import pytest

from tests.games import O_WINS, X_WINS
from tests.portable.devices import SAVE, Device
from tests.unit.live.friends import LIVE, World, invite
from tests.unit.page.visitor import BY_LINK, Visitor, exchange, text_of

SAME, ELSE = "The same player", "Somebody else"


def ann_beats(name):
    return Visitor().name("Ann", name).play(X_WINS)


def names(me):
    return [name for name, _ in me.players]


def test_a_corrected_name_keeps_the_score_and_the_games():
    me = ann_beats("Bbo").press("New game").name("Ann", "Bob")
    assert (me.page.sheet.title, names(me)) == ("Is Bob the same player as Bbo?", ["Ann", "Bbo"])
    assert (me.press(SAME).reload().score, names(me)) == ((1, 0, 0), ["Ann", "Bob"])
    assert me.games()[0].text.startswith("Ann vs Bob ")
    assert me.name("Ann", "Bbo").press(ELSE).score == (0, 0, 0)


def test_closing_the_question_changes_nothing():
    me = ann_beats("Bbo")
    before = dict(me.device.stored)
    assert me.name("Cat", "Bob").press(SAME).do("close").device.stored == before


def test_swapped_names_swap_the_score_with_no_question():
    me = ann_beats("Bob").name("Bob", "Ann")
    assert (me.page.sheet, names(me), me.score, me.line) == (None, ["Bob", "Ann"], (0, 1, 0), "")
    assert me.play(O_WINS).score == (0, 2, 0)
    assert (me.resume("Ann vs Bob").score, me.reload().name("ann", "BOB").score) == ((2, 0, 0),) * 2


def test_somebody_else_in_the_first_seat_has_scores_and_stars_of_their_own():
    me = ann_beats("Bob").open("#opponent=easy&moves=a1a2b1b2").play("c1").do("opponent", "human")
    assert me.name("Cat", "Bob").press(ELSE).score == (0, 0, 0)
    assert (me.play(O_WINS).score, me.do("opponent", "easy").score) == ((0, 1, 0), (0, 0, 0))
    assert "0 of 20" in text_of(me.press("Menu").sheet)
    assert (me.name("Ann").page.sheet, me.score) == (None, (1, 0, 0))
    assert me.do("opponent", "human").score == (1, 0, 0)


def test_the_same_player_keeps_every_score_under_a_new_first_name():
    me = ann_beats("Bob").name("Annie", "Bob").press(SAME)
    assert (me.score, me.status) == ((1, 0, 0), "X wins Annie")


def test_the_first_names_take_over_the_nameless_score_and_each_friend_then_has_one():
    me = Visitor().play(X_WINS).name("Ann", "Bob")
    assert (me.score, me.status) == ((1, 0, 0), "X wins Ann")
    assert (me.name("Ann", "Cat").press(ELSE).score, me.line) == ((0, 0, 0), "")
    me.play(X_WINS).press("New game").play(X_WINS).press("New game")
    assert [me.name("Ann", name).score[0] for name in ("bob", "CAT", "", "Bob")] == [1, 2, 0, 1]


def test_a_slip_in_a_known_name_can_be_joined_to_it():
    me = ann_beats("Bob").name("Ann", "Bbo").press(ELSE).play(O_WINS)
    assert me.name("Ann", "Bob").press(SAME).score == (1, 1, 0)


def test_two_players_of_one_name_have_one_score_between_them():
    assert Visitor().name("Sam", "Sam").play(X_WINS).reload().score == (1, 0, 0)


def test_player_2_who_plays_the_computer_takes_the_first_seat():
    me = ann_beats("Bob").do("opponent", "easy").name("Bob").do("opponent", "human")
    assert (names(me), me.score) == (["Bob", "Ann"], (0, 1, 0))


def test_a_friend_far_away_does_not_take_somebody_else_here_for_the_owner():
    me, friend = Visitor(BY_LINK).name("Ann"), Visitor()
    exchange(me, friend, X_WINS)
    exchange(me.do("opponent", "link").name("Cat").press(ELSE), friend, "b2 a1")
    assert (me.score, friend.score, friend.players[1][0]) == ((0, 0, 0), (0, 0, 0), "Cat")


def test_the_people_of_a_released_save_keep_their_scores():
    device = Device()
    sample = json.loads(Path(__file__).with_name("save-v2.json").read_text("utf-8"))
    device.stored = {SAVE + key: json.dumps(fields) for key, fields in sample.items()}
    me = Visitor(device=device).name("Ann", "Dan").press(ELSE)
    assert (me.score, me.name("Bob", "Ann").score) == ((0, 0, 0), (0, 1, 0))
    assert me.name("Rob", "Ann").press(SAME).score == (0, 1, 0)


@pytest.mark.parametrize("first", [("", ""), ("Ann", ""), ("Ann", "Bob"), ("Ann", "Cy")])
def test_scores_reach_another_device_whoever_plays_there(first):
    file = (
        ann_beats("Bbo").name("Ann", "Bob").press(SAME).name("Bob", "Ann").play(O_WINS).download()
    )
    me = Visitor().name(*first).play(X_WINS if first[1] else "")
    me.load(file)
    me.press("New game").name("Ann", "Bob")
    assert (me.page.sheet, me.score) == (None, (2 + (first[1] == "Bob"), 0, 0))


@pytest.mark.parametrize("moves", ["", "b2"])
def test_ones_own_file_brings_the_name_and_the_friends_to_a_board_that_is_waiting(moves):
    world = World()
    ann, bo = world.pair()
    world.play(ann, bo, X_WINS)
    tablet = world.visitor().do("switch", "far").play(moves)
    tablet.load(ann.download())
    ann.close()
    bo.open(invite(tablet)).press("Join")
    world.settle()
    assert (names(tablet), names(bo)) == (["Ann", "Bo"], ["Bo", "Ann"])
    assert (tablet.score, bo.score) == ((1, 0, 0), (0, 1, 0))
    assert tablet.open(LIVE).do("games").do("load").page.sheet.title == "Games"


def test_somebody_elses_file_brings_only_games_to_look_at():
    world = World()
    ann, bo = world.pair()
    world.play(ann, bo, X_WINS)
    file, me = ann.download(), world.visitor()
    me.host.file = file
    assert "It was saved by Ann." in me.do("games").do("load").sheet
    assert me.do("close").device.stored == {}
    assert me.load(file, "Somebody else’s") == "1 game was added."
    assert (me.states(), names(me)) == (["Somebody else’s game"], ["Player 1", "Player 2"])
    secrets = json.loads(file)["settings"]["seed"], json.loads(file)["games"][0]["live"]["signer"]
    kept = json.dumps(me.device.stored)
    assert [
        one for one in (*secrets, json.loads(file)["settings"]["tag"], ":point:") if one in kept
    ] == []
    assert (me.resume("Ann vs Bo").status, me.host.line) == ("X wins Not your game", None)
