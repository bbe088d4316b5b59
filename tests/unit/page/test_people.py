"""Test that a score follows its person through a new name, a swap of seats and a new device."""

import json
from pathlib import Path

import pytest

from tests.games import O_WINS, X_WINS
from tests.portable.devices import SAVE, FakeDevice
from tests.unit.page.visitor import BY_LINK, Visitor, exchange, text_of
from tests.unit.remote.friends import LIVE, World, invite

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
    assert "0 of 24" in text_of(me.press("Menu").sheet)
    assert (me.name("Ann").page.sheet, me.score) == (None, (1, 0, 0))
    assert me.do("opponent", "human").score == (1, 0, 0)


def test_the_same_player_keeps_every_score_under_a_new_first_name():
    me = ann_beats("Bob").name("Annie", "Bob").press(SAME)
    assert (me.score, me.status) == ((1, 0, 0), "X wins Annie wins!")


def test_the_first_names_take_over_the_nameless_score_and_each_friend_then_has_one():
    me = Visitor().play(X_WINS).name("Ann", "Bob")
    assert (me.score, me.status) == ((1, 0, 0), "X wins Ann wins!")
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
    device = FakeDevice()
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
    assert tablet.open(LIVE).do("games").do("load").page.sheet.title == "Your games"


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
    assert (me.resume("Ann vs Bo").status, me.host.connection) == ("X wins Not your game", None)


@pytest.mark.parametrize("there", [("Bob", "Ann"), ("Bob", ""), ("", "Ann"), ("Cy", "Ann")])
def test_a_file_finds_its_people_in_whichever_seats_they_have_here(there):
    phone = ann_beats("Bob").open("#opponent=easy&moves=a1a2b1b2").play("c1")
    tablet = Visitor().name(*there)
    tablet.load(phone.download())
    assert [row.text[:10] for row in tablet.games()] == ["Ann vs Eas", "Ann vs Bob"]
    assert tablet.name("Ann", "Bob").score == (1, 0, 0)
    assert tablet.do("opponent", "easy").score == (1, 0, 0)
    assert tablet.name("Bob").score == (0, 0, 0)


def test_a_friend_knows_a_player_who_has_the_other_seat_on_a_new_device():
    phone, friend, tablet = Visitor(BY_LINK).name("Ann"), Visitor(), Visitor().name("Bob", "Ann")
    exchange(phone, friend, X_WINS)
    tablet.load(phone.download())
    exchange(tablet.do("opponent", "link").name("Ann"), friend, "b2 a1")
    assert (tablet.score, friend.score) == ((1, 0, 0), (0, 1, 0))


def test_a_nameless_player_2_with_results_of_their_own_is_not_the_files():
    me = Visitor().play(O_WINS)
    me.load(ann_beats("Bob").download())
    assert (names(me), me.score) == (["Ann", "Player 2"], (0, 1, 0))
    assert me.resume("Ann vs Bob").score == (1, 0, 0)


def test_names_that_are_typed_between_two_transfers_keep_the_score():
    phone, tablet = Visitor().play(X_WINS), Visitor()
    tablet.load(phone.download())
    tablet.load(phone.name("Ann", "Bob").download())
    assert (names(tablet), tablet.score) == (["Ann", "Bob"], (1, 0, 0))


@pytest.mark.parametrize("corrected", [("Ann", "Bob"), ("Annie", "Bbo")])
def test_a_name_that_is_corrected_on_one_device_is_the_same_person_on_both(corrected):
    phone, tablet = ann_beats("Bbo"), Visitor()
    tablet.load(phone.download())
    tablet.play(X_WINS)
    phone.name(*corrected).press(SAME, "New game").play(X_WINS)
    for _ in range(2):
        phone.load(tablet.download())
        tablet.load(phone.download())
        assert phone.score == tablet.score == (3, 0, 0)


def test_a_file_never_puts_one_person_into_both_seats():
    me = Visitor().name("", "Bob")
    me.load(ann_beats("Bob").name("Bob", "Ann").download())
    assert (names(me), me.score) == (["Ann", "Bob"], (1, 0, 0))


def test_a_released_save_whose_names_were_swapped_keeps_its_score_and_its_rows():
    me = ann_beats("Bob").press("New game")
    me.close()
    for key, text in me.device.stored.items():
        text = text.replace('"human classic"', '"human classic bob"')
        me.device.stored[key] = text.replace('"Bob","tag":""', '"Bob","tag":"bob"')
    me.device.stored[SAVE + ":settings"] = '{"name": "Bob", "guest": "Ann"}'
    del me.device.stored[SAVE + ":tab"]
    me = Visitor(device=me.device)
    assert (names(me), me.score) == (["Bob", "Ann"], (0, 1, 0))
    assert me.name("Ann", "Bob").score == (1, 0, 0)
    assert me.games()[0].text.startswith("Ann vs Bob Ann won")


def test_a_name_is_corrected_from_a_game_before_a_swap():
    me = ann_beats("Bob").open("#opponent=easy&moves=a1a2b1b2").play("c1").do("opponent", "human")
    me.name("Bob", "Ann").resume("Easy").name("Annie").press(SAME)
    assert (me.score, names(me.do("opponent", "human"))) == ((1, 0, 0), ["Annie", "Bob"])


def test_one_of_two_players_of_one_name_is_told_apart():
    me = Visitor().name("Sam", "Sam").play(X_WINS).name("Sam", "Sam B").press(SAME)
    assert (names(me), me.score) == (["Sam", "Sam B"], (1, 0, 0))


def test_each_person_here_knows_their_own_link_of_a_removed_game():
    me = Visitor().name("Ann", "Bob").do("opponent", "link").name("Bob")
    links = exchange(me, Visitor(), X_WINS)
    me.do("remove", me.games()[0].id).do("close")
    assert me.open(links[2]).page.bar.opponent == "Practice"


def test_clearing_a_name_asks_and_does_not_hand_the_score_to_the_next_player():
    me = ann_beats("Bob").name("", "Bob")
    assert me.page.sheet.title == "Is Player 1 the same player as Ann?"
    assert me.press(ELSE).name("Cat", "Bob").score == (0, 0, 0)
    assert me.name("Ann", "Bob").score == (1, 0, 0)
    assert me.name("", "Bob").press(SAME).score == (1, 0, 0)


def test_a_player_with_only_an_unfinished_game_is_asked_about_too():
    me = Visitor(BY_LINK).name("Ann")
    exchange(me, Visitor(), "a1 a2")
    me.do("opponent", "human").name("Cat", "").press(ELSE)
    assert me.games()[0].text.startswith("Ann vs ")


def test_a_nameless_file_is_asked_about_on_a_device_with_a_name_and_the_answer_can_be_changed():
    file, me = Visitor().play(X_WINS).download(), Visitor().name("Zoe", "Yan")
    me.load(file, "Somebody else’s")
    assert (me.score, me.states()) == ((0, 0, 0), ["Somebody else’s game"])
    me.load(file)
    assert (me.score, me.states()) == ((1, 0, 0), ["Zoe won"])
