"""Describe who has a seat: somebody at this screen, the computer, or a remote friend."""

from typing import NamedTuple

from ttt.levels import LEVELS
from ttt.rules.notation import is_printable, quoted
from ttt.sentences import say

HERE = "here"
COMPUTER = "computer"
BY_LINK = "far"
LIVE = "live"
MAX_NAME = 24
# A device starts with these two people. Every other person's id is in lower case.
OWNER = "OWNER"
GUEST = "GUEST"

# `level` is the computer's. `tag` tells one person's score from another's, whatever their names.
Seat = NamedTuple("Seat", [("kind", str), ("level", str), ("name", str), ("tag", str)])
PERSON = Seat(HERE, "", "", "")

# Links, commands and scores use these words for the second seat.
OPPONENTS = {"human": PERSON, "link": Seat(BY_LINK, "", "", ""), "live": Seat(LIVE, "", "", "")}
OPPONENTS.update({level: Seat(COMPUTER, level, "", "") for level in LEVELS})
# Names may keep these invisible characters, because emoji and Persian need them.
_JOINERS = "\u200c\u200d"


def seat_for(opponent: str) -> Seat:
    """Return the seat for a word such as `human` or `easy`, or raise ValueError."""
    if opponent not in OPPONENTS:
        choices = ", ".join(("human", "link") + LEVELS + ("live",))
        facts = {"word": quoted(opponent), "choices": choices}
        raise ValueError(say("There is no opponent called {word}. Choose from {choices}.", **facts))
    return OPPONENTS[opponent]


def word_for(seat: Seat) -> str:
    return seat.level or {HERE: "human", BY_LINK: "link"}.get(seat.kind, seat.kind)


def is_remote(seat: Seat) -> bool:
    """Say whether a remote friend has this seat, by link or live."""
    return seat.kind in (BY_LINK, LIVE)


def by_link(seat: Seat) -> Seat:
    """Turn a live seat into a seat by link for the same player. Any other seat is unchanged."""
    return Seat(BY_LINK, *seat[1:]) if is_remote(seat) else seat


def named(seat: Seat, name: str, tag: str) -> Seat:
    return Seat(seat.kind, seat.level, name, tag)


def score_name(game: str, first: str, second: str) -> str:
    """Return the name of two players' score at `game`, such as `hard classic`."""
    name = game if second in ("", GUEST) else f"{game} {second}"
    return name if first == OWNER else f"{name}\t{first}"


def players_in(name: str) -> tuple[str, str, str]:
    """Split a score's name into the arguments of `score_name`. A remote friend's id is a tag."""
    rest, _, first = name.partition("\t")
    words = rest.split(" ", 2)
    return " ".join(words[:2]), first or OWNER, "".join(words[2:]) or GUEST * (words[0] == "human")


def plain_name(text: str) -> str:
    """Return `text` on one line, cut to length, without characters that would garble a page."""
    spaced = " ".join(text[: 10 * MAX_NAME].replace("\u00a0", " ").split())
    kept = [char for char in spaced if is_printable(char) or char in _JOINERS]
    return "".join(kept[:MAX_NAME]).strip(" ")
