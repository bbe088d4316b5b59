"""The reasons behind moves: hints, analysis, review and puzzles."""

import time
from typing import TYPE_CHECKING

from ttt.levels import THINKING_SECONDS

if TYPE_CHECKING:
    from ttt.coach.hints import Hint
    from ttt.rules.state import GameState

__all__ = ["hint"]


def hint(game: "GameState") -> "Hint":
    """The best `move` for the current player, with its `reason`. `game` is left as it was.

    Thinks for up to a second on a big board. Raises GameOverError on a finished game.

    >>> from ttt import GameState, Move
    >>> game = GameState()
    >>> for move in (Move(2, 2), Move(1, 1), Move(2, 1)):
    ...     game.add_move(move)
    >>> hint(game).reason
    'Play a3 to block X, who would win there next turn.'
    """
    # Imported late, so that the page can load the coach one module at a time.
    from ttt.coach.hints import explain
    from ttt.engine.engine import Engine

    return explain(game, list(Engine(time.time).assess(game, THINKING_SECONDS))[-1])
