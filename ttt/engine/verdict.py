"""Define the engine's results, which keep what is proved apart from what is estimated."""

from typing import NamedTuple

from ttt.rules.moves import Move

WIN = "win"
TIE = "draw"
LOSS = "loss"
SCORES = {WIN: 1.0, TIE: 0.5, LOSS: 0.0}
OPPOSITES = {WIN: LOSS, TIE: TIE, LOSS: WIN}
_UNKNOWN_LENGTH = 1000

# A verdict is a move's proved outcome, for the player who makes it. `plies` counts the moves of
# both sides until the game ends, that move included. It is exact on 3×3, and elsewhere it is an
# upper bound or None.
Verdict = NamedTuple("Verdict", [("outcome", str), ("plies", "int | None")])

# `verdicts` holds only the proved moves. `estimate` is the mover's expected score from 0 to 1,
# and a guess unless the verdicts settle it.
Assessment = NamedTuple(
    "Assessment", [("best", Move), ("verdicts", "dict[Move, Verdict]"), ("estimate", float)]
)

# A line is one way that play may go. `estimate` is the mover's expected score after its first move.
Line = NamedTuple("Line", [("moves", "list[Move]"), ("estimate", float)])
MOST_LINES = 3
# A survey has the best lines. The first line starts with the assessment's best move.
Survey = NamedTuple("Survey", [("assessment", Assessment), ("lines", "list[Line]")])


def merit(verdict: Verdict | None) -> tuple[float, int]:
    """Return a sort key that is greater for a quicker win and for a slower loss.

    An unproved move ranks with a draw.
    """
    if not verdict or verdict.outcome == TIE:
        return SCORES[TIE], 0
    return SCORES[verdict.outcome], length(verdict) * (1 if verdict.outcome == LOSS else -1)


def length(verdict: Verdict) -> int:
    """Return the verdict's plies, or a large number if they are unknown."""
    return verdict.plies or _UNKNOWN_LENGTH
