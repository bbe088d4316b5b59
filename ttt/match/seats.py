"""Who plays: somebody at this screen, the computer, or a friend far away."""

from typing import NamedTuple

from ttt.levels import LEVELS
from ttt.rules.notation import is_printable, quoted
from ttt.sentences import say

HERE = "here"
COMPUTER = "computer"
FAR = "far"  # By link.
LIVE = "live"  # Far away too, with relays to carry the moves.
MAX_NAME = 24

# `level` is the computer's. `tag` tells one person's score from another's, whatever their names.
Seat = NamedTuple("Seat", [("kind", str), ("level", str), ("name", str), ("tag", str)])
PERSON = Seat(HERE, "", "", "")

# The second seat, by the word that links, commands and scores have for it.
OPPONENTS = {"human": PERSON, "link": Seat(FAR, "", "", ""), "live": Seat(LIVE, "", "", "")}
OPPONENTS.update({level: Seat(COMPUTER, level, "", "") for level in LEVELS})
# Emoji and Persian need these, which are otherwise as invisible as a control character.
_JOINERS = "\u200c\u200d"


def seat_for(opponent: str) -> Seat:
    """Raises ValueError for an unknown word."""
    if opponent not in OPPONENTS:
        raise ValueError(
            say(
                "There is no opponent called {word}. Choose from {choices}.",
                word=quoted(opponent),
                choices=", ".join(("human", "link") + LEVELS + ("live",)),
            )
        )
    return OPPONENTS[opponent]


def word_for(seat: Seat) -> str:
    return seat.level or {HERE: "human", FAR: "link"}.get(seat.kind, seat.kind)


def where_is(seat: Seat) -> str:
    """HERE, COMPUTER or FAR, whatever carries the moves."""
    return FAR if seat.kind == LIVE else seat.kind


def by_link(seat: Seat) -> Seat:
    """The same player, without relays."""
    return Seat(where_is(seat), seat.level, seat.name, seat.tag)


def named(seat: Seat, name: str, tag: str) -> Seat:
    return Seat(seat.kind, seat.level, name, tag)


def guest_seat(name: str) -> Seat:
    """Player 2, whose name is what tells one score from another."""
    # Bytes, because the interpreters differ on the case of other letters.
    return named(PERSON, name, name.encode().lower().decode())


def plain_name(text: str) -> str:
    """`text` on one line, cut to length, less the characters that would garble its neighbours."""
    spaced = " ".join(text[: 10 * MAX_NAME].replace("\u00a0", " ").split())
    kept = [char for char in spaced if is_printable(char) or char in _JOINERS]
    return "".join(kept[:MAX_NAME]).strip(" ")
