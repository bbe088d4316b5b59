"""One question put to a player, with the effort that it may spend."""

from typing import TYPE_CHECKING

from ttt.engine.dice import Dice

if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Protocol

    from ttt.engine.verdict import Assessment
    from ttt.rules.moves import Move

    class Player(Protocol):
        """Plays one rule set. Each generator yields None for a step without news."""

        def think(self, request: "Request") -> Iterator[Move | None]: ...

        def assess(self, request: "Request") -> Iterator[Assessment | None]: ...


class Request:
    """The moves so far, the level, the dice and the time."""

    def __init__(
        self,
        moves: "list[Move]",
        level: str,
        seed: int,
        seconds: float,
        clock: "Callable[[], float]",
        start: float,
    ) -> None:
        self.moves = moves
        self.level = level
        # A stream for each turn, or one seed for a whole game would slip always or never.
        self.dice = Dice(seed, len(moves))
        self._seconds = seconds
        self._clock = clock
        self._start = start
