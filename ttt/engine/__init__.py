"""This package is the computer opponent. `choose_move` is its public entry point."""

import random
import time

from ttt.levels import THINKING_SECONDS
from ttt.rules.moves import Move
from ttt.rules.state import GameState

__all__ = ["choose_move"]


def choose_move(
    game: GameState,
    level: str = "expert",
    seed: int | None = None,
    seconds: float = THINKING_SECONDS,
) -> Move:
    """Return the computer's move at `level`: easy, medium, hard or expert.

    `game` is left as it was.

    Expert thinks for at most `seconds`. Lower levels count positions instead, and count fewer
    when given under a second. On 3×3 `seconds` is ignored, and a seed gives the same move on
    every interpreter. Raises GameOverError on a finished game, and ValueError for a bad level,
    seed or time.

    >>> game = GameState()
    >>> game.add_move(Move(0, 0))
    >>> choose_move(game, "expert")
    Move(row=1, col=1)
    """
    # This is imported late, or importing any part of this package would compile all of it.
    from ttt.engine.engine import Engine

    if seed is None:
        seed = random.getrandbits(30)
    return list(Engine(time.time).think(game, level, seed, seconds))[-1]
