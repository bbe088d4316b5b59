"""Give the coach an engine with no page around it, on any of the three Pythons."""

import time

from ttt.engine.engine import Engine
from ttt.engine.findings import Findings


class PlainAdviser:
    """This adviser searches at once, so its coroutines never wait."""

    def __init__(self, clock=time.time):
        self.engine = Engine(clock)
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
