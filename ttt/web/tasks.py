"""Run work that takes longer than a tap, and stop it when its result is no longer wanted.

Every task belongs to a scope. Once that scope has ended, the task stops at its current `await`.
"""

from collections.abc import Callable, Coroutine, Generator, Iterator
from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    from ttt.web.host import Host


Work = Coroutine[object, None, None]

POSITION = "position"  # It ends when the board shows anything else.
ACTIVITY = "activity"  # It ends when another activity or another game takes the board.
SHEET = "sheet"  # It ends when the player asks for anything that does not keep the open sheet.
VISIT = "visit"  # It lasts until the page closes.

_Step = TypeVar("_Step")
# Even if it overruns by a step, a slice stays well inside the 50 ms that people notice.
_SLICE_SECONDS = 0.008


class Task:
    """Awaiting a task runs `work` for as long as `is_in_scope()` is true.

    `prepare` is called before each step of the work.
    """

    def __init__(
        self, work: Work, is_in_scope: Callable[[], bool], prepare: Callable[[], object]
    ) -> None:
        self._work, self._is_in_scope, self._prepare = work, is_in_scope, prepare
        self._is_closed = False

    @property
    def is_running(self) -> bool:
        return not self._is_closed and self._is_in_scope()

    def close(self) -> None:
        """Stop the work. Its `finally` blocks run, and nothing else of it does."""
        self._is_closed = True
        self._work.close()

    def __await__(self) -> Generator[object, None, None]:
        try:
            self._prepare()
            while self.is_running:
                yield self._work.send(None)
                self._prepare()
        except StopIteration:
            pass

    __iter__ = __await__  # MicroPython's `await` calls `__iter__`.


class Slices:
    """This object cuts long work into slices, between which the browser draws and takes taps."""

    def __init__(self, host: "Host") -> None:
        self._host = host
        self._pause_at = 0.0
        # It is looked up once, because a search reads the clock at every step.
        self.clock: Callable[[], float] = host.clock

    @property
    def is_due(self) -> bool:
        """Say whether the current slice is used up, so that the work should pause."""
        return self.clock() >= self._pause_at

    async def pause(self) -> None:
        await self._host.nextTask()
        self._pause_at = self.clock() + _SLICE_SECONDS

    async def last_of(self, steps: Iterator[_Step | None]) -> _Step:
        """Run `steps` in slices, and return its last value."""
        clock, last = self.clock, None
        for last in steps:  # noqa: B007 - the loop's last value is the result
            if clock() >= self._pause_at:
                await self.pause()
        await self.pause()
        assert last is not None
        return last
