"""The engine as the worker runs it: see static/js/thinking.js. There is no DOM here."""

import json
import time
from typing import TYPE_CHECKING

from ttt.engine.engine import Engine
from ttt.rules.moves import Move
from ttt.rules.notation import read_moves, square_name
from ttt.rules.state import replay

if TYPE_CHECKING:
    from collections.abc import Iterator

_SLICE_SECONDS = 0.1


class Thinker:
    def __init__(self) -> None:
        self._engine = Engine(time.time)
        self._steps: Iterator[Move] = iter(())
        self._best = Move(0, 0)

    def begin(self, question: str) -> None:
        """Drop any earlier question for this one: JSON of rules, moves, level, seed and seconds."""
        rules, moves, level, seed, seconds = json.loads(question)
        self._steps = self._engine.think(replay(rules, read_moves(moves)), level, seed, seconds)

    def advance(self) -> str:
        """Think for one slice. Returns the chosen square, or "" while there is more to do."""
        pause_at = time.time() + _SLICE_SECONDS
        for move in self._steps:
            self._best = move
            if time.time() >= pause_at:
                return ""
        return square_name(self._best)
