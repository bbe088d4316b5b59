"""Work that takes longer than a tap, done without holding up the page."""

from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    from collections.abc import Callable, Coroutine, Iterator

    from ttt.web.host import Host

    Starter = Callable[[Coroutine[None, None, None]], object]

_Step = TypeVar("_Step")
# With one more step on top, a slice stays well inside the 50 ms that people notice.
_SLICE_SECONDS = 0.008


class UnwantedError(Exception):
    """The page has moved on, and a task may stop."""


class Tasks:
    """`start` runs a coroutine in the background."""

    def __init__(self, host: "Host", start: "Starter") -> None:
        self.start = start
        self._host = host
        self._pause_at = 0.0
        # Looked up once, because a search reads the clock at every step.
        self.clock: Callable[[], float] = host.clock

    async def last_of(self, steps: "Iterator[_Step | None]", wanted: "Callable[[], bool]") -> _Step:
        """Run `steps` in slices and return its last value. Raises UnwantedError unless `wanted`."""
        clock, last = self.clock, None
        for last in steps:  # noqa: B007 - the loop's last value is the result
            if clock() >= self._pause_at:
                await self.breathe(wanted)
        await self.breathe(wanted)
        assert last is not None
        return last

    async def pause(self, wanted: "Callable[[], bool]") -> None:
        """Breathe if this slice is used up."""
        if self.clock() >= self._pause_at:
            await self.breathe(wanted)

    async def breathe(self, wanted: "Callable[[], bool]") -> None:
        """Let the browser draw and take taps. Raises UnwantedError unless `wanted` afterwards."""
        await self._host.nextTask()
        self._pause_at = self.clock() + _SLICE_SECONDS
        if not wanted():
            raise UnwantedError
