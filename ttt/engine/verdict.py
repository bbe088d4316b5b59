"""What the engine has proved about a position, and what it only guesses."""

from typing import NamedTuple

from ttt.rules.moves import Move

WIN = "win"
TIE = "draw"
LOSS = "loss"
SCORES = {WIN: 1.0, TIE: 0.5, LOSS: 0.0}
OPPOSITES = {WIN: LOSS, TIE: TIE, LOSS: WIN}

# Proved, for the player who makes the move. `plies` counts the moves of both sides until the
# game ends, that move included: exact on 3×3, an upper bound or None elsewhere.
Verdict = NamedTuple("Verdict", [("outcome", str), ("plies", "int | None")])

# `verdicts` holds only the proved moves. `estimate` is the mover's expected score from 0 to 1,
# and a guess unless the verdicts settle it.
Assessment = NamedTuple(
    "Assessment", [("best", Move), ("verdicts", "dict[Move, Verdict]"), ("estimate", float)]
)
