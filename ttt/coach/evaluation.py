"""Say who leads, as a score for X.

The engine scores a position for the mover, but graphs, bars and programs need X's score.
"""

from typing import TYPE_CHECKING, NamedTuple

from ttt.rules.marks import DRAW, O, X

if TYPE_CHECKING:
    from ttt.engine.engine import Engine
    from ttt.rules.moves import Move
    from ttt.rules.state import GameState

Evaluation = NamedTuple("Evaluation", [("score", float), ("lines", "list[list[Move]]")])

RESULTS = {X: 1.0, DRAW: 0.5, O: 0.0}


def seen_by(mark: str, score: float) -> float:
    """Convert X's score to the score of `mark`, or the other way round."""
    return score if mark == X else 1 - score


def percent(score: float) -> int:
    return int(100 * score + 0.5)


def evaluation_of(game: "GameState", engine: "Engine", seconds: float) -> Evaluation:
    """Return X's expected score and the best lines of play, as `ttt.coach.evaluate` does."""
    winner = game.winner()
    if winner is not None:
        return Evaluation(RESULTS[winner], [])
    found = list(engine.survey(game, seconds))[-1]
    assert found
    score = seen_by(game.current_player, found.assessment.estimate)
    return Evaluation(score, [line.moves for line in found.lines])
