"""Test who gets a seat in a live game, and which messages must change nothing."""

import random

import pytest

from tests.portable.relay import public_key
from tests.unit.page.visitor import Visitor
from tests.unit.remote.friends import LIVE, deliver, invite, record_of
from ttt.rules.notation import square_name
from ttt.rules.state import GameState

MAX_LENGTH = 2048  # A page of an earlier release reads no longer message.
TAKEN = "Somebody else joined this game first"


def test_a_later_guest_is_told_and_says_nothing(world):
    ann = world.visitor(LIVE, "Ann")
    invitation = invite(ann)
    bo = world.visitor(invitation, "Bo").press("Join")
    world.play(ann, bo, "b2 a1")
    said = len(world.relay.log)
    cy = world.visitor(invitation, "Cy").press("Join")
    assert TAKEN in cy.card
    assert cy.page.live.state == ""
    assert cy.host.connection.rooms == {}
    assert TAKEN in cy.reload().card
    assert cy.states() == ["Played in another browser"]
    assert (len(world.relay.log), ann.settle().players[1]) == (said, ("Bo", "O"))


def test_of_two_guests_who_come_while_the_host_is_away_the_first_gets_the_seat(world):
    ann = world.visitor(LIVE + "&you=O")
    invitation = invite(ann)
    ann.close()
    bo, cy = [world.visitor(invitation, name).press("Join") for name in ("Bo", "Cy")]
    assert "No answer" in bo.settle().card
    assert "before you" in cy.card
    cy.play("a1")
    bo.play("b2")
    ann = Visitor(device=ann.device)
    world.settle()
    assert ann.board == "b2"
    assert ann.players[1] == ("Bo", "X")
    assert TAKEN in cy.card


def test_an_invitation_waits_for_join_and_opens_the_same_game_each_time(world):
    ann = world.visitor(LIVE + "&you=O")
    invitation = invite(ann)
    bo = world.visitor(invitation.upper())
    assert (bo.play("b2").notice, bo.board) == ("Press Join first.", "")
    world.play(bo.open(invitation).press("Join"), ann, "b2 a1")
    assert "old one" in bo.open(invitation).card
    assert bo.lines() == ["b2a1"]
    assert "your own" in ann.open(invitation).card
    assert ann.lines() == ["b2a1"]


def test_a_guest_who_has_removed_the_game_can_join_again(world):
    ann = world.visitor(LIVE)
    invitation = invite(ann)
    bo = world.visitor(invitation).press("Join")
    world.play(ann, bo, "b2 a1 c3")
    bo.do("remove", record_of(bo).id).open(invitation).press("Join")
    world.play(bo, ann, "a2")
    assert (ann.line, bo.lines()) == ("b2a1c3a2", ["b2a1c3a2"])


def test_a_file_brings_the_seat_to_a_device_that_has_only_the_invitation(world):
    ann = world.visitor(LIVE)
    invitation = invite(ann)
    phone, laptop = world.visitor(invitation).press("Join"), world.visitor(invitation)
    only_invited = laptop.download()
    assert "here already" in phone.load(only_invited)
    laptop.load(phone.download())
    phone.close()
    world.play(ann, laptop, "b2 a1")
    assert (ann.line, laptop.lines()) == ("b2a1", ["b2a1"])


def test_a_cut_or_damaged_invitation_is_refused(world):
    invitation, bo = invite(world.visitor(LIVE)), world.visitor()
    assert "cut short" in bo.open(invitation[:-20]).notice
    for old, new in (("invite=", "invite=0"), (invitation[-8:], "zz&end=1")):
        assert "invitation is damaged" in bo.open(invitation.replace(old, new)).notice
    assert bo.games() == []


def test_a_move_undone_before_invite_is_gone(world):
    ann = world.visitor(LIVE).play("b2").press("Undo")
    assert "moves=&" in invite(ann)
    assert ann.page.actions.redo is False


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("b2a1c3", "b2a1c3b2"),  # Taken.
        ("b2a1c3", "b2a1c3d1"),  # Off the board.
        ("b2a1c3", "b2a1c3a2a3"),  # With a move for Ann.
        ("b2a1c3", "b2b1c3a2"),  # With an earlier move changed.
        ("b2a1c3", "b2a1"),  # Stale.
        ("b2a1c3", "b2a1c3"),  # Repeated.
        ("b2a1c3&", "b2a1&backs=1&"),  # A take-back that nobody has asked for.
        ("b2a1c3&", "b2a1c3a2&backs=7&"),
        ("b2a1c3&", "b2a1c3a2&resigned=X&"),
        ("b2a1c3&", "b2a1c3a2&game=other&"),
        ("b2a1c3&", "b2a1c3a2&tags=a-b&"),
        ("b2a1c3&", "b2a1c3a2&you=O&"),
        ("b2a1c3&", "b2a1c3a2&opponent=human&"),
        ("classic&moves=b2a1c3", "misere&moves=b2a1c3a2"),
        ("#v=2&rules", "\0😀 {"),
        ("&end=1", ""),
    ],
)
def test_a_bad_message_from_the_friend_changes_nothing(world, old, new):
    ann, bo = world.pair()
    world.play(ann, bo, "b2 a1 c3")
    room, author, text = world.last_from(bo)
    before = dict(ann.device.stored), ann.page
    assert old in text
    text = text.replace(old, new)
    deliver(ann, (room, author, text if "\0" not in text else new))
    assert ann.device.stored == before[0]
    assert (ann.line, ann.notice, ann.page.moment) == ("b2a1c3", "", before[1].moment)


def test_a_move_counts_only_in_turn_and_from_the_friends_key(world):
    ann, bo = world.pair()
    world.play(ann, bo, "b2")
    room, author, text = world.last_from(bo)
    moved = text.replace("moves=b2", "moves=b2a1")
    assert deliver(ann, (room, public_key("a stranger"), moved)).line == "b2"
    assert deliver(ann, (room, author, moved)).line == "b2a1"
    assert deliver(ann, (room, author, moved.replace("b2a1", "b2a1c3"))).line == "b2a1"


def test_who_has_the_invitation_cannot_pass_for_the_host(world):
    ann = world.visitor(LIVE)
    world.relay.forwards = False
    bo = world.visitor(invite(ann)).press("Join")
    room, author, text = world.last_from(ann)
    moved = text.replace("moves=", "moves=b2")
    assert deliver(bo, (room, public_key("another guest"), moved)).line == ""
    assert deliver(bo, (room, author, moved)).line == "b2"


@pytest.mark.parametrize("end", ["Refuse", "move"])
def test_a_request_that_has_ended_allows_no_take_back_later(world, end):
    ann, bo = world.pair()
    world.play(ann, bo, "b2")
    world.press(ann, "Undo")
    room, author, text = world.last_from(bo)
    world.press(bo, end) if end == "Refuse" else world.play(bo, ann, "a1")
    line, rewound = ann.line, text.replace("moves=b2", "moves=").replace("backs=0", "backs=1")
    assert deliver(ann, (room, author, rewound)).line == line


def test_who_has_resigned_makes_no_more_moves(world):
    ann, bo = world.pair()
    world.play(ann, bo, "a1 a2 b1 b2")
    world.press(ann, "Resign", "Resign")
    room, author, text = world.last_from(ann)
    deliver(bo, (room, author, text.replace("a1a2b1b2", "a1a2b1b2c1")))
    assert (bo.line, bo.score) == ("a1a2b1b2", (1, 0, 0))


def test_the_longest_game_fits_a_message(world):
    squares = [square_name(move) for move in GameState("19x19-19").legal_moves()[:-1]]
    moves = "".join(random.Random(1).sample(squares, 360))
    ann, bo = world.pair(f"&rules=19x19-19&moves={moves}")
    for visitor in (ann, bo):
        visitor.name("😀" * 24)
    world.play(ann, bo, "s19")
    assert (record_of(bo).length, bo.players[1][0]) == (361, "😀" * 24)
    assert max(len(text) for _, _, text, _ in world.relay.log) < MAX_LENGTH
