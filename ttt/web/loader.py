"""Finds the handler of an intent, and fetches its feature when that is first wanted.

A feature is a class that takes the Scene and has `handlers`. It is named by a string: its module,
a colon, and its class. The build keeps what only features need out of the first download.
"""

import sys
from typing import TYPE_CHECKING

from ttt.sentences import say
from ttt.web.intents import AWAITED, FEATURES, STYLED
from ttt.web.model import Card
from ttt.web.scene import Notes, Scene

if TYPE_CHECKING:
    from ttt.web.intents import Handlers, Intent, Work


class DownloadError(Exception):
    """Code did not arrive. The message is for the player."""


class Loader:
    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self.handlers: Handlers = {}
        self._opens = 0

    def ask(self, intent: "Intent", value: str = "") -> "Work | None":
        """Carry out `intent` now if its feature is here. Otherwise the work fetches that first."""
        self._opens += intent == "open"
        if intent in self.handlers:
            return self.handlers[intent](value)
        notes = self._scene.notes
        if intent in AWAITED:
            notes.card = Card(say("Let me look…"), [])
        return self._ask_later(intent, value, notes, self._opens)

    async def _ask_later(self, intent: "Intent", value: str, notes: Notes, opens: int) -> None:
        feature = next(name for name in FEATURES if intent in FEATURES[name])
        module, class_name = feature.split(":")
        host, package = self._scene.host, module.split(".")[2]
        styling = host.fetchStyles(package) if package in STYLED else None
        problem = await host.fetchModule(module) or (styling and await styling)
        if intent in AWAITED:
            self._scene.catch_up()
            if self._scene.notes is not notes:
                return
            notes.card = None
        if problem:
            raise DownloadError(problem)
        if intent == "open" and self._opens != opens:
            return  # Another sheet was asked for since, and may be open already.
        if intent not in self.handlers:
            __import__(module)
            self.handlers.update(getattr(sys.modules[module], class_name)(self._scene).handlers)
        self._scene.catch_up()
        work = self.handlers[intent](value)
        if work:
            self._scene.draw()
            await work
