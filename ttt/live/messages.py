"""A message is the whole game as its sender has it, in the format of a link.

So a relay and a link are two carriers of one thing, and either makes up for all that was lost.
"""

from typing import NamedTuple

from ttt.live.session import Session, is_seat_open
from ttt.match.link import link_from, link_pairs, read_fields, write_fragment
from ttt.match.match import Match
from ttt.match.record import Record
from ttt.rules.notation import is_number
from ttt.sentences import say, say_count

MAX_LENGTH = 2048
_MAX_TIME_DIGITS = 10

# `record` is the game as the receiver would have it, and has been replayed.
# `take_backs` is None in a plain link, such as a friend sends who has not joined.
Message = NamedTuple(
    "Message",
    [
        ("record", Record),
        ("take_backs", "int | None"),
        ("asked", int),
        ("refused", int),
        ("rematch", bool),
        ("renames", int),
        ("since", int),
        ("to", str),
    ],
)


def write_message(record: Record) -> str:
    """For the relays."""
    session = Session(record)
    return write_fragment(_pairs(record, None) + _given(since=session.since, to=session.friend))


def write_live_link(record: Record, earlier: Record | None = None) -> str:
    """While the seat is open, this is the invitation. A rematch carries the `earlier` ending."""
    pairs = _pairs(record, earlier)
    if earlier:
        pairs += _given(afterbacks=Session(earlier).take_backs)
    return write_fragment(
        pairs + _given(invite=is_seat_open(record) and Session(record).invitation)
    )


def read_message(text: str) -> Message:
    """Raises ValueError, naming what is wrong."""
    if len(text) > MAX_LENGTH:
        raise ValueError(
            say_count(
                "It is longer than {count} character.",
                "It is longer than {count} characters.",
                MAX_LENGTH,
            )
        )
    return message_from(read_fields(text))


def message_from(fields: dict[str, str]) -> Message:
    """Replays the moves. Raises ValueError, naming what is wrong."""
    since = fields.get("since", "")[:_MAX_TIME_DIGITS]
    return Message(
        link_from(fields).match.record,
        _count(fields, "backs") if "backs" in fields else None,
        _count(fields, "ask"),
        _count(fields, "no"),
        "again" in fields,
        _count(fields, "renames"),
        int(since) if since and all(map(is_number, since)) else 0,
        fields.get("to", ""),
    )


def ending_from(fields: dict[str, str]) -> Message:
    """What the link of a rematch says of the game before it. Raises ValueError."""
    ending, is_live = link_from(fields).ending, "backs" in fields
    if not (ending and Match(ending).record.result):
        raise ValueError(say("It is the rematch of a game that is not over."))
    take_backs = _count(fields, "afterbacks") if is_live else None
    return Message(
        ending, take_backs, asked=0, refused=0, rematch=is_live, renames=0, since=0, to=""
    )


def _count(fields: dict[str, str], name: str) -> int:
    return int(fields[name]) if is_number(fields.get(name, "")) else 0


def _pairs(record: Record, earlier: Record | None) -> list[tuple[str, str]]:
    session = Session(record)
    # Where the player is looking is no news.
    pairs = [pair for pair in link_pairs(record, earlier) if pair[0] != "at"]
    requests = _given(
        ask=max(session.asked + [0]),
        no=session.friend_refused,
        again=int(session.rematch),
        renames=session.renames,
    )
    return pairs + [("backs", str(session.take_backs))] + requests


def _given(**values: object) -> list[tuple[str, str]]:
    """Sorted, since MicroPython keeps no order, and one state must always give one text."""
    return [(name, str(values[name])) for name in sorted(values) if values[name]]
