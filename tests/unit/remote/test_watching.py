"""Test that a link from Share lets others only watch."""

import pytest

from tests.unit.page.visitor import BY_LINK, Visitor, exchange
from tests.unit.remote.friends import LIVE, invite, record_of


@pytest.mark.parametrize("who", [0, 1], ids=["host", "guest"])
def test_whoever_opens_a_shared_live_game_only_watches(world, who):
    players = world.pair()
    world.play(*players, "b2 a1")
    link = players[who].share()
    assert "only for watching" in players[who].card
    for secret in ("invite", "tags", record_of(players[who]).first.tag):
        assert secret not in link
    third = world.visitor(link)
    assert (third.board, third.status) == ("b2a1", "X to move Not your game")
    for player in players:
        player.open(third.play("c3").share())
        assert player.resume("live").line == "b2a1"
        assert "Accept" not in player.controls()
        assert (player.open(link).page.live.state, player.line) == ("online", "b2a1")


def test_share_takes_no_button_away(world):
    ann, bo = world.pair()
    world.play(ann, bo, "a1 a2 b1 b2 c1")
    world.press(bo, "Rematch")
    labels = [button.label for button in ann.press("Share").page.card.buttons]
    assert labels == ["Rematch", "Decline", "Review", "⋯", "Copy link"]


def test_share_is_not_the_invitation(world):
    ann = world.visitor(LIVE)
    invite(ann)
    assert (ann.share("Share"), ann.page.live.code) == (ann.share("Copy link"), "")
    assert "Join" not in world.visitor(ann.share()).controls()
    assert "invite=" in ann.share("Send link")
    assert "invite=" in ann.share("Copy link")


def test_in_a_game_by_link_share_gives_a_third_person_no_seat_but_still_reaches_the_friend():
    me, friend = Visitor(BY_LINK), Visitor()
    exchange(me, friend, "b2 a1")
    link = me.play("c3").share()
    assert me.share("Copy link") == link
    assert (Visitor(link).status, friend.open(link).status) == (
        "O to move Not your game",
        "O to move Your turn",
    )
    assert Visitor(friend.share()).status == "O to move Not your game"


@pytest.mark.parametrize("start", [BY_LINK, LIVE], ids=["by link", "before Invite"])
def test_share_is_not_the_challenge(world, start):
    me = world.visitor(start).play("b2")
    link = me.share()
    assert "only for watching" in me.card
    assert world.visitor(link).status == "O to move Not your game"
    assert (me.share("Copy link"), record_of(me).sent) == (link, 0)
    assert world.visitor(me.share("Send link")).status == "O to move Your turn"


def test_share_gives_no_seat_in_a_game_that_began_without_tags():
    me = Visitor("#opponent=link&moves=b2&you=O&game=abc").play("a1")
    assert Visitor(me.share()).status == "X to move Not your game"
