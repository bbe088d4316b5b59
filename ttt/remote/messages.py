"""Read and write messages. A message is the sender's whole game, in the format of a link.

Relays and links therefore carry the same thing, and any message makes up for earlier lost ones.
"""

from typing import Any

from ttt.match.fields import plain_key
from ttt.match.link import link_from, link_pairs, write_fragment
from ttt.match.record import Record
from ttt.match.seats import LIVE, Seat
from ttt.remote.session import Session, is_seat_open
from ttt.rules.fragment import read_fields
from ttt.rules.marks import other
from ttt.rules.notation import DIGITS
from ttt.sentences import say

DAMAGED = say("Its invitation is damaged. Ask for it again, or copy all of it.")
_MAX_DIGITS = 10
_INVITATION_DIGITS = 64


class Message:
    """A message holds the values of a link's `fields`. A wrong value raises ValueError.

    `record` is the game as the receiver would have it. Its moves have been replayed.
    """

    def __init__(self, fields: dict[str, str], record: Record | None = None) -> None:
        self.fields = fields
        self.record = record or link_from(fields).record
        self.is_live = "backs" in fields  # A friend who has not joined sends plain links.
        self.take_backs = self._count("backs")
        self.asked, self.refused = self._count("ask"), self._count("no")
        self.rematch, self.called_off = "again" in fields, self._count("off")
        self.round = self._count("round")
        self.renames = self._count("renames")
        self.to, self.role = fields.get("to", ""), fields.get("seat", "")
        self.since, self.seatings = self._count("since"), self._count("moved")
        self.is_claim, self.answered = "claim" in fields, self._count("answered")
        self.is_here, self.seen = "here" in fields, self._count("seen")
        self.invitation = fields.get("invite", "") if self.record.id else ""
        if "invite" in fields and self.record.id and self.record.is_far:
            self.record.reseat(second=Seat(LIVE, "", *self.record.second[2:]))
            self.record.set_live({"invitation": checked_key(self.invitation)})

    def ending(self) -> "Message | None":
        """Return what a rematch's link says of the game before it, or None. Raises ValueError."""
        key, _, moves = self.fields.get("after", "").partition("-")
        if not plain_key(key):
            return None
        fields = {"rules": self.record.rules, "opponent": "link", "you": other(self.record.you)}
        fields.update(game=key, moves=moves, resigned=self.fields.get("afterresigned", ""))
        fields.update(again="1", off=self.fields.get("afteroff", ""))
        if self.is_live:
            fields["backs"] = self.fields.get("afterbacks", "")
        ending = Message(fields)
        if not ending.record.result:
            raise ValueError(say("It is the rematch of a game that is not over."))
        ending.record.reseat(self.record.first, self.record.second)
        return ending

    def _count(self, name: str) -> int:
        text = self.fields.get(name, "")
        return int(text) if 0 < len(text) <= _MAX_DIGITS and not text.strip(DIGITS) else 0


def read_message(text: str) -> Message:
    """Parse the text of a message, or raise ValueError."""
    return Message(read_fields(text))


def read_own_link(text: str) -> Message:
    """Parse an address or a private link, from its writer's side. Raises ValueError."""
    return Message(dict(read_fields(text), opponent="link"))


def checked_key(text: str) -> str:
    """Return `text` if it has the form of an invitation or a key. Otherwise raise ValueError."""
    if len(text) != _INVITATION_DIGITS or text.strip(DIGITS + "abcdef"):
        raise ValueError(DAMAGED)
    return text


def write_message(record: Record, **more: object) -> str:
    """Return the text to send through the relays, with any `more` keys."""
    session = Session(record)
    return _write(record, True, _game_values(session), _seat_values(session), more)


def write_move_link(record: Record, earlier: Record | None = None, **more: object) -> str:
    """Return the link with which the friend plays on. A rematch adds the `earlier` ending.

    While the seat of a live game is open, this is the invitation.
    """
    if earlier:
        more.update(after=f"{earlier.key}-{earlier.moves}", afterresigned=earlier.resigned)
    if not record.is_joined:
        return _write(record, True, more)
    session = Session(record)
    if earlier:
        before = Session(earlier)
        more.update(afterbacks=before.take_backs, afteroff=before.called_off)
    more["invite"] = is_seat_open(record) and session.invitation
    return _write(record, True, _game_values(session), more)


def write_address(record: Record, **more: object) -> str:
    """Return the link that leads the player back to a live game. It has no signing key.

    To a page that does not know `seat`, it is a game to watch.
    """
    session = Session(record)
    if not session.role:  # The player has not joined yet, so this is the invitation again.
        return _write(from_other_side(record), True, {"invite": session.invitation, "backs": "0"})
    values = dict(_game_values(session), invite=session.invitation)
    values["tags"] = "-".join([record.seat_of(mark).tag for mark in "XO"])
    return _write(record, False, values, _seat_values(session), more)


def from_other_side(record: Record) -> Record:
    """Return a copy of the game from the other player's side."""
    copy = record.blank(id=record.id, moves=record.moves, resigned=record.resigned)
    copy.swap_seats()
    copy.mark_stored(record.stored)
    return copy


def _game_values(session: Session) -> dict[str, object]:
    return {
        "backs": str(session.take_backs),
        "ask": max([one for one in session.asked if one > session.refused] + [0]),
        "no": session.friend_refused,
        "again": int(session.rematch),
        "off": session.called_off,
        "round": session.round,
        "renames": session.renames,
    }


def _seat_values(session: Session) -> dict[str, object]:
    return {
        "seat": session.role,
        "to": session.friend,
        "since": session.since,
        "moved": session.seatings,
        "answered": session.answered,
    }


def _write(record: Record, for_friend: bool, *parts: dict[str, Any]) -> str:
    """Write a fragment without empty values. Keys are sorted, so one state gives one text."""
    given = [(key, str(part[key])) for part in parts for key in sorted(part) if part[key]]
    pairs = [pair for pair in link_pairs(record, for_friend) if pair[0] != "at"]
    return write_fragment(pairs + given)
