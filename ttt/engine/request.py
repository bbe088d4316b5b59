"""Describe one request to an engine player, and limit the effort that it may spend."""

from typing import TYPE_CHECKING

from ttt.engine.dice import Dice

if TYPE_CHECKING:
    from collections.abc import Callable, Generator, Iterator
    from typing import Protocol

    from ttt.engine.verdict import Assessment, Survey
    from ttt.rules.moves import Move

    class EnginePlayer(Protocol):
        """An engine player plays one rule set.

        Each of its generators yields None for a step that has no new result.
        """

        def think(self, request: "Request") -> Iterator[Move | None]: ...

        def assess(self, request: "Request") -> Iterator[Assessment | None]: ...

        def rank(self, request: "Request") -> Generator[None, None, Survey]:
            """Return a survey of the best moves, in which each line has only its first move."""

        def expect(
            self, request: "Request", outcome: str | None
        ) -> Generator[None, None, Move | None]:
            """Return the next move of a line of play.

            If `outcome` is WIN, return a move only if it is proved to win, and otherwise None.
            """


# Expert stops a little early, so that its last step and its answer fit in the time too.
_USABLE_TIME = 0.97
# Short steps are joined into one slice until this much time has passed. If the clock is coarse, a
# slice ends after this many steps.
_SLICE_SECONDS = 0.0005
_SLICE_STEPS = 8
# On a slow phone, a first request may spend all its time building tables. It still searches for
# this many steps.
_FEWEST_STEPS_A_SECOND = 80
_ENDLESS = float("inf")


class Request:
    """A request holds the moves so far, the level, the dice and the time limit."""

    def __init__(
        self,
        moves: "list[Move]",
        level: str,
        seed: int,
        seconds: float,
        clock: "Callable[[], float]",
    ) -> None:
        self.moves = moves
        self.level = level
        # Each turn has its own stream. Otherwise a seed that is used for a whole game would make a
        # level err on every turn or on none.
        self.dice = Dice(seed, len(moves))
        self.fewest_steps = int(_FEWEST_STEPS_A_SECOND * min(1, seconds))
        self._seconds = seconds
        self._clock = clock
        self._start = clock()

    @property
    def seconds_left(self) -> float:
        return max(0.0, self._start + self._seconds * _USABLE_TIME - self._clock())

    @property
    def has_time(self) -> bool:
        """Say whether time is left. A request for 0 seconds, as on 3×3, never runs out of it."""
        return not self._seconds or self.seconds_left > 0

    def follow_up(self, moves: "list[Move]", seconds: float) -> "Request":
        """Return a request for the position after some more `moves`, whose time starts now."""
        return Request(self.moves + moves, self.level, 0, seconds, self._clock)

    def pace(self, work: "Iterator[None]", steps: float, share: float = 1) -> "Iterator[None]":
        """Run `work` in slices, and abandon it when the effort is spent.

        Below expert, the effort is `steps` for each second of the request up to one second, and the
        clock is ignored. Expert takes `steps` in any case, and goes on until `share` of its time
        has gone.
        """
        if self.level == "expert":
            return self._slices(work, steps, self._start + self._seconds * share * _USABLE_TIME)
        return self._slices(work, steps * min(1, self._seconds), -_ENDLESS)

    def finish(self, work: "Iterator[None]") -> "Iterator[None]":
        """Run all of `work` in slices, however short the time."""
        return self._slices(work, _ENDLESS, _ENDLESS)

    def _slices(self, work: "Iterator[None]", steps: float, deadline: float) -> "Iterator[None]":
        clock = self._clock
        resumed = clock()
        if steps <= 0 and resumed >= deadline:
            return
        for taken, _ in enumerate(work, 1):
            now = clock()
            if taken >= steps and now >= deadline:
                return
            if now - resumed >= _SLICE_SECONDS or not taken % _SLICE_STEPS:
                yield None
                resumed = clock()
