"""This package explains moves in words, for hints, analysis and review."""

import time
from typing import TYPE_CHECKING

from ttt.levels import THINKING_SECONDS

if TYPE_CHECKING:
    from ttt.coach.evaluation import Evaluation
    from ttt.coach.hints import Hint
    from ttt.rules.state import GameState

__all__ = ["evaluate", "hint"]


def hint(game: "GameState") -> "Hint":
    """Return a hint with the best `move` for the current player, and its `reason`.

    It thinks for up to a second on a big board, and leaves `game` as it was. It raises
    GameOverError on a finished game.

    >>> from ttt import GameState, Move
    >>> game = GameState()
    >>> for move in (Move(2, 2), Move(1, 1), Move(2, 1)):
    ...     game.add_move(move)
    >>> hint(game).reason
    'Play a3 to block X, who would win there next turn.'
    """
    # These are imported late, so that the page can load the coach one module at a time.
    from ttt.coach.hints import explain
    from ttt.engine.engine import Engine

    return explain(game, list(Engine(time.time).assess(game, THINKING_SECONDS))[-1])


def evaluate(game: "GameState", seconds: float = THINKING_SECONDS) -> "Evaluation":
    """Return X's expected `score` from 0 to 1, and up to three `lines` of play, the best first.

    It takes about `seconds` on a big board, and leaves `game` as it was. A score of 0 or 1 is
    proved. A finished game has its result, and no lines. A bad time raises ValueError.

    >>> from ttt import GameState
    >>> found = evaluate(GameState.from_moves("a1 a2 b1 b2"))
    >>> found.score, found.lines[0]
    (1.0, [Move(row=0, col=2)])
    """
    from ttt.coach.evaluation import evaluation_of
    from ttt.engine.engine import Engine

    return evaluation_of(game, Engine(time.time), seconds)
