"""Test games that use both relays and links."""

import pytest

from tests.games import X_WINS
from tests.unit.page.visitor import Visitor, exchange
from tests.unit.remote.friends import LIVE, invite, record_of


def cut_off(*visitors):
    for visitor in visitors:
        visitor.device.is_online = False
        visitor.settle()


def restore(world):
    for device in world.devices:
        device.is_online = True
    world.settle()


def test_a_game_goes_by_link_while_the_relays_are_down_and_then_live_again(world):
    ann, bo = world.pair()
    world.play(ann, bo, "a1 a2")
    cut_off(ann, bo)
    links = exchange(ann, bo, "b1 b2")
    assert ann.board == "a1a2b1b2"
    assert ann.page.moment.text == "o"
    assert "invite=" not in links[0]
    restore(world)
    assert "Send link" not in bo.controls()
    world.play(ann, bo, "c1")
    assert "old one" in bo.open(links[0]).card
    assert (ann.score, bo.score, len(bo.games())) == ((1, 0, 0), (0, 1, 0), 1)


def test_a_whole_series_can_go_by_link(world):
    ann = world.visitor(LIVE, "Ann")
    cut_off(ann)
    bo = world.visitor(invite(ann), "Bo")
    cut_off(bo)
    assert "The link works without one" in ann.card
    bo.press("Join")
    exchange(ann, bo, "b2 a1")
    ann.accept(bo.accept(ann.press("Undo").share("Send link")).press("Allow").share("Send link"))
    assert (ann.line, bo.line) == ("", "")
    exchange(ann, bo, "c3")
    bo.press("Resign", "Resign", "Rematch")
    ann.accept(bo.play("a1").share("Send link"))
    assert "You won the last game" in ann.card
    assert ann.board == "a1"
    assert ann.score == (1, 0, 0)
    restore(world)
    world.play(ann, bo, "a2 b1 b2 c1")
    assert (ann.score, bo.score, len(ann.games())) == ((1, 1, 0), (1, 1, 0), 2)


def test_a_player_whom_relays_reach_is_told_to_answer_a_link_by_link(world):
    ann, bo = world.pair()
    cut_off(ann)
    exchange(ann, bo, "b2")
    assert "came by link" in bo.play("a1").card
    assert ann.accept(bo.share("Send link")).board == "b2a1"


def test_a_guest_may_decline_the_relays_for_a_game_and_its_rematch(world):
    ann = world.visitor(LIVE, "Ann")
    bo = world.visitor(invite(ann), "Bo").press("By link")
    exchange(ann, bo, X_WINS)
    assert (ann.score, bo.score, bo.host.connection) == ((1, 0, 0), (0, 1, 0), None)
    exchange(bo.press("Rematch"), ann, X_WINS)
    assert (ann.score, bo.score, len(ann.games())) == ((1, 1, 0), (1, 1, 0), 2)


def test_a_guest_who_declined_can_join_from_the_invitation_later(world):
    ann = world.visitor(LIVE + "&you=O")
    invitation = invite(ann)
    bo = world.visitor(invitation).press("By link")
    exchange(bo, ann, "b2 a1")
    world.play(bo.open(invitation).press("Join"), ann, "c3 c1")
    assert ann.line == "b2a1c3c1"
    assert bo.lines() == ["b2a1c3c1"]
    assert "Send link" not in ann.controls()


@pytest.mark.parametrize("squares", [X_WINS, "a1 a2 b1 b2 c3 c2"])
def test_a_host_and_a_guest_who_goes_by_link_make_one_rematch(world, squares):
    ann = world.visitor(LIVE, "Ann")
    cut_off(ann)
    bo = world.visitor(invite(ann), "Bo").press("By link")
    exchange(ann, bo, squares)
    ann.press("Rematch")
    assert "Not sent yet" not in ann.states()
    assert record_of(bo.press("Rematch")).id == record_of(ann).id
    exchange(bo, ann, "b2 a1")
    assert ann.lines() == bo.lines() == ["b2a1", squares.replace(" ", "")]
    assert "Not sent yet" not in ann.states() + bo.states()


def test_an_unsigned_move_enters_a_live_game_only_once_the_player_agrees(world):
    ann, bo = world.pair()
    world.play(ann, bo, "b2")
    cut_off(bo)
    link, before = bo.play("a1").share("Send link"), dict(ann.device.stored)
    assert ann.open(link).card == "This link plays a1 for Bo. Accept it only if they sent it."
    assert (ann.press("Ignore").line, ann.device.stored) == ("b2", before)
    assert ann.open(link).press("Accept").line == "b2a1"
    assert "Accept" not in ann.open(link).controls()
    assert "resigns for Bo" in ann.open(bo.press("Resign", "Resign").share("Send link")).card
    restore(world)
    assert "Accept" not in ann.controls()
    assert ann.score == (1, 0, 0)


def test_send_link_in_place_of_invite_is_a_game_by_link(world):
    ann = world.visitor(LIVE).play("b2")
    assert "invite=" not in ann.share("Send link")
    assert ann.page.bar.opponent == "By link"
    assert "Invite" not in ann.controls()
    assert ann.host.connection is None


def test_a_bad_link_to_a_live_game_names_its_cause_and_changes_nothing(world):
    ann = world.visitor(LIVE)
    invitation = invite(ann.play("b2"))
    bo, cy = world.visitor(invitation).press("Join"), world.visitor(invitation).press("By link")
    world.settle()
    cut_off(bo)
    link, before = bo.play("a1").share("Send link"), dict(ann.device.stored)
    for bad, cause in [
        (cy.play("c3").share("Send link"), "has no seat"),
        (link.replace("b2a1", "b2b2"), "b2"),
        (link.replace("&end", "&resigned=X&end"), "you have resigned"),
        (link.replace("&game=", "&game=x&after="), "not over"),
    ]:
        assert "cannot be opened" in ann.open(bad).notice
        assert cause in ann.notice
        assert ann.device.stored == before


def test_a_link_with_nothing_new_still_shows_that_the_friend_has_lost_the_relays(world):
    ann, bo = world.pair()
    world.play(ann, bo, "b2")
    cut_off(ann)
    bo.play("a1").open(ann.share("Send link")).reload()
    assert ann.accept(bo.share("Send link")).board == "b2a1"


def test_a_resignation_and_its_rematch_reach_a_guest_who_plays_by_link(world):
    ann = world.visitor(LIVE, "Ann")
    bo = world.visitor(invite(ann), "Bo").press("By link")
    exchange(ann, bo, "b2 a1")
    bo.open(ann.press("Resign", "Resign", "Rematch").share("Send link"))
    exchange(bo, ann, "b2 a1")
    assert (ann.score, bo.score) == ((0, 1, 0), (1, 0, 0))
    bo.open(ann.press("Resign", "Resign").share("Send link"))
    bo.press("Rematch")
    assert (ann.accept(bo.share("Send link")).notice, ann.board, bo.score) == ("", "", (2, 0, 0))


@pytest.mark.parametrize("carrier", ["relay", "link"])
def test_a_seat_played_from_two_browsers_is_noticed_and_can_be_mended(world, carrier):
    ann, bo = world.pair()
    world.play(ann, bo, "b2 a1")
    cut_off(ann)
    exchange(ann, Visitor(), "c1 a3")
    ann.play("a2")
    restore(world) if carrier == "relay" else bo.open(ann.share("Send link"))
    assert bo.line == "b2a1"
    assert "Ann’s copy differ" in bo.card
    assert bo.delivery == ""
    bo.press("Use their copy")
    restore(world)
    world.play(bo, ann, "c2")
    assert ann.line == "b2a1c1a3a2c2"
    assert "differ" not in ann.card + bo.card


def test_a_screen_reader_hears_of_the_change_from_live_to_by_link(world):
    me = world.visitor().do("opponent", "live")
    assert "Live" in me.page.status.before
    assert me.press("By link").page.status.before == "By link."
