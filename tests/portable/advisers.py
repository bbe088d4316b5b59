"""Give the coach an engine with no page around it, on any of the three Pythons."""

from ttt.engine.engine import Engine
from ttt.engine.findings import Findings


def ticking(per_second=2000):
    """Return a clock that moves only when it is read, so that no result depends on speed."""
    readings = 0

    def clock():
        nonlocal readings
        readings += 1
        return (readings - 1) / per_second

    return clock


class PlainAdviser:
    """This adviser searches at once, so its coroutines never wait."""

    def __init__(self, clock=None):
        self.engine = Engine(clock or ticking())
        self.findings = Findings()
        self.seconds_spent = self.findings.seconds_spent

    async def assess(self, game, seconds):
        known = self.findings.recall(game, seconds) or list(self.engine.assess(game, seconds))[-1]
        return self.findings.add(game, seconds, known)

    async def pause(self):
        pass


def result(coroutine):
    """Run a coroutine that never waits, and return its result."""
    try:
        coroutine.send(None)
    except StopIteration as stop:
        return stop.value
    raise AssertionError("It waited.")
