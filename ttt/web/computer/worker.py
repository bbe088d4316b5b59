"""Run the engine inside the web worker. static/js/thinking.js passes on the page's messages."""

import json
import time
from collections.abc import Callable, Iterator

import ttt.engine.gravity.player  # noqa: F401 - Engine imports it by name, so only this line brings it along
from ttt.engine.engine import Engine
from ttt.engine.verdict import Assessment, Survey
from ttt.rules.moves import Move
from ttt.rules.notation import read_moves
from ttt.rules.state import replay
from ttt.web.computer.messages import ASSESS, GO_ON, SURVEY, UNFINISHED, write_answer

# Running Python cannot be interrupted, so this is how long a cancelled search goes on.
_SLICE_SECONDS = 0.1


class Thinker:
    """A thinker runs one search at a time, in slices, so that the page can cancel it."""

    def __init__(self, clock: Callable[[], float] = time.time) -> None:
        self._clock = clock
        self._engine = Engine(clock)

    def answer(self, message: str) -> str:
        """Search for one slice of time, and return the result or UNFINISHED.

        `message` is GO_ON, or a new question that replaces any earlier question.
        """
        pause_at = self._clock() + _SLICE_SECONDS
        if message != GO_ON:
            self._steps = self._begin(**json.loads(message))
        for best in self._steps:
            self._best = best
            if self._clock() >= pause_at:
                return UNFINISHED
        return write_answer(self._best)

    def _begin(
        self, task: str, rules: str, moves: str, level: str, seed: int, seconds: float
    ) -> Iterator[Move | Assessment | Survey | None]:
        game = replay(rules, read_moves(moves))
        if task == ASSESS:
            return self._engine.assess(game, seconds)
        if task == SURVEY:
            return self._engine.survey(game, seconds)
        return self._engine.think(game, level, seed, seconds)
