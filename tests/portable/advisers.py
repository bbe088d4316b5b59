"""The coach's engine with no page around it, on any of the three Pythons."""

import time

from ttt.engine.engine import Engine


class PlainAdviser:
    def __init__(self, clock=time.time):
        self.engine = Engine(clock)

    async def assess(self, game, seconds):
        return list(self.engine.assess(game, seconds))[-1]

    async def pause(self):
        pass


def result(coroutine):
    """Of a coroutine that never has to wait."""
    try:
        coroutine.send(None)
    except StopIteration as stop:
        return stop.value
    raise AssertionError("It waited.")
