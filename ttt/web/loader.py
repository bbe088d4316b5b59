"""Makes a feature when it is first wanted.

A feature is a class that takes the App, and is named by a string: its module, a colon, and its
class. The build finds those strings, and keeps what only they need out of the first download.
"""

import sys
from typing import TYPE_CHECKING, Any

from pyscript.js_modules import host

from ttt.web.tasks import DownloadError, spawn

if TYPE_CHECKING:
    from collections.abc import Callable

    from ttt.web.app import App


class Loader:
    def __init__(self, app: "App") -> None:
        self._app = app
        self._features: dict[str, Any] = {}
        self._waiting: dict[str, list[Callable[[Any], None]]] = {}

    def use(self, name: str, action: "Callable[[Any], None]") -> None:
        """Call `action` with the feature: now if it is loaded, and otherwise once it is."""
        if name in self._features:
            action(self._features[name])
        elif name in self._waiting:
            self._waiting[name].append(action)
        else:
            self._waiting[name] = [action]
            spawn(self._load(name), self._app.report)

    async def _load(self, name: str) -> None:
        module, class_name = name.split(":")
        problem = await host.fetchModule(module)
        actions = self._waiting.pop(name)
        if problem:
            raise DownloadError(problem)
        __import__(module)
        self._features[name] = getattr(sys.modules[module], class_name)(self._app)
        for action in actions:
            action(self._features[name])
        self._app.refresh()
