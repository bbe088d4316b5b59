"""Work that takes longer than a tap, done without holding up the page."""

from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    from ttt.web.host import Host

_Step = TypeVar("_Step")
# With one more step on top, a slice stays well inside the 50 ms that people notice.
_SLICE_SECONDS = 0.008


class UnwantedError(Exception):
    """The page has moved on, and a task may stop."""


class Tasks:
    def __init__(self, host: "Host") -> None:
        self._host = host
        # Looked up once, because a search reads the clock at every step.
        self.clock: Callable[[], float] = host.clock

    async def last_of(self, steps: "Iterator[_Step | None]", wanted: "Callable[[], bool]") -> _Step:
        """Run `steps` in slices and return its last value. Raises UnwantedError unless `wanted`."""
        clock = self.clock
        last, pause_at = None, clock() + _SLICE_SECONDS
        for last in steps:  # noqa: B007 - the loop's last value is the result
            if clock() >= pause_at:
                await self.breathe(wanted)
                pause_at = clock() + _SLICE_SECONDS
        await self.breathe(wanted)
        assert last is not None
        return last

    async def breathe(self, wanted: "Callable[[], bool]") -> None:
        """Let the browser draw and take taps. Raises UnwantedError unless `wanted` afterwards."""
        await self._host.nextTask()
        if not wanted():
            raise UnwantedError
