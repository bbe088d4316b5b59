"""Who plays: somebody at this screen, the computer, or a friend far away."""

from typing import NamedTuple

from ttt.levels import LEVELS
from ttt.rules.notation import is_printable, quoted
from ttt.sentences import say

HERE = "here"
COMPUTER = "computer"
BY_LINK = "far"
LIVE = "live"
MAX_NAME = 24
# The two people whom a device starts with. Every other person's id is in lower case.
OWNER = "OWNER"
GUEST = "GUEST"

# `level` is the computer's. `tag` tells one person's score from another's, whatever their names.
Seat = NamedTuple("Seat", [("kind", str), ("level", str), ("name", str), ("tag", str)])
PERSON = Seat(HERE, "", "", "")

# The second seat, by the word that links, commands and scores have for it.
OPPONENTS = {"human": PERSON, "link": Seat(BY_LINK, "", "", ""), "live": Seat(LIVE, "", "", "")}
OPPONENTS.update({level: Seat(COMPUTER, level, "", "") for level in LEVELS})
# Emoji and Persian need these, which are otherwise as invisible as a control character.
_JOINERS = "\u200c\u200d"


def seat_for(opponent: str) -> Seat:
    """Raises ValueError for an unknown word."""
    if opponent not in OPPONENTS:
        choices = ", ".join(("human", "link") + LEVELS + ("live",))
        facts = {"word": quoted(opponent), "choices": choices}
        raise ValueError(say("There is no opponent called {word}. Choose from {choices}.", **facts))
    return OPPONENTS[opponent]


def word_for(seat: Seat) -> str:
    return seat.level or {HERE: "human", BY_LINK: "link"}.get(seat.kind, seat.kind)


def is_remote(seat: Seat) -> bool:
    """Whether a friend far away has this seat, by link or live."""
    return seat.kind in (BY_LINK, LIVE)


def by_link(seat: Seat) -> Seat:
    """The same player, without relays."""
    return Seat(BY_LINK, *seat[1:]) if is_remote(seat) else seat


def named(seat: Seat, name: str, tag: str) -> Seat:
    return Seat(seat.kind, seat.level, name, tag)


def score_name(game: str, first: str, second: str) -> str:
    """Games share a score when they share both players, and the opponent and rules in `game`."""
    name = game if second in ("", GUEST) else f"{game} {second}"
    return name if first == OWNER else f"{name}\t{first}"


def players_in(name: str) -> tuple[str, str, str]:
    """Split a name into the arguments of `score_name`. Far away, the second is a tag."""
    rest, _, first = name.partition("\t")
    words = rest.split(" ", 2)
    return " ".join(words[:2]), first or OWNER, "".join(words[2:]) or GUEST * (words[0] == "human")


def plain_name(text: str) -> str:
    """`text` on one line, cut to length, less the characters that would garble its neighbours."""
    spaced = " ".join(text[: 10 * MAX_NAME].replace("\u00a0", " ").split())
    kept = [char for char in spaced if is_printable(char) or char in _JOINERS]
    return "".join(kept[:MAX_NAME]).strip(" ")
