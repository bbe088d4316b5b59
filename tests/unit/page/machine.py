"""A device on which the engine's results do not depend on the real clock."""

import itertools
import json

from tests.portable.devices import Device
from ttt.web.computer.messages import GO_ON
from ttt.web.computer.worker import Thinker


class Machine(Device):
    """Its clock ticks when it is read. `heard` is all that its workers were sent."""

    def __init__(self, has_worker=True, readings_a_second=2000):
        super().__init__()
        self.heard, self.waited = [], 0
        ticks = itertools.count()
        self.clock = lambda: next(ticks) / readings_a_second + self.waited
        self.new_worker = self._spy if has_worker else None

    def _spy(self):
        thinker = Thinker(self.clock)
        answer = thinker.answer
        thinker.answer = lambda message: self.heard.append(message) or answer(message)
        return thinker

    def tasks(self):
        return [json.loads(message)["task"] for message in self.heard if message != GO_ON]


def run(me, turns):
    while turns and me.tasks:
        turns -= 1
        task = me.tasks.pop(0)
        try:
            task.send(None)
            me.tasks.append(task)
        except StopIteration:
            pass
