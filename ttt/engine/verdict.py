"""What the engine has proved about a position, and what it only guesses."""

from typing import NamedTuple

from ttt.rules.moves import Move

WIN = "win"
TIE = "draw"
LOSS = "loss"
SCORES = {WIN: 1.0, TIE: 0.5, LOSS: 0.0}
OPPOSITES = {WIN: LOSS, TIE: TIE, LOSS: WIN}
_UNKNOWN_LENGTH = 1000

# Proved, for the player who makes the move. `plies` counts the moves of both sides until the
# game ends, that move included: exact on 3×3, an upper bound or None elsewhere.
Verdict = NamedTuple("Verdict", [("outcome", str), ("plies", "int | None")])

# `verdicts` holds only the proved moves. `estimate` is the mover's expected score from 0 to 1,
# and a guess unless the verdicts settle it.
Assessment = NamedTuple(
    "Assessment", [("best", Move), ("verdicts", "dict[Move, Verdict]"), ("estimate", float)]
)

# A way that play may go. `estimate` is the mover's, for its first move, and means the same.
Line = NamedTuple("Line", [("moves", "list[Move]"), ("estimate", float)])
MOST_LINES = 3
# The best lines, the assessment's own best move first.
Survey = NamedTuple("Survey", [("assessment", Assessment), ("lines", "list[Line]")])


def merit(verdict: Verdict | None) -> tuple[float, int]:
    """Greater for the quicker win and the slower loss. An unproved move ranks with a draw."""
    if not verdict or verdict.outcome == TIE:
        return SCORES[TIE], 0
    return SCORES[verdict.outcome], length(verdict) * (1 if verdict.outcome == LOSS else -1)


def length(verdict: Verdict) -> int:
    return verdict.plies or _UNKNOWN_LENGTH
