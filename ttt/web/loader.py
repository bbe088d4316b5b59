"""Fetches a feature's code when it is first wanted, then imports it."""

from typing import TYPE_CHECKING, Any

import ttt_host as host

from ttt.web.tasks import import_in_steps, spawn

if TYPE_CHECKING:
    from collections.abc import Callable

    from ttt.web.app import App

_COACH = ("engine", "coach")
_REASONS = (
    "engine.engine coach.analysis coach.threats coach.reasons.common coach.reasons.grid"
    " coach.reasons.misere coach.reasons.ultimate coach.hints"
)
_STUDY = _REASONS + " coach.study"
# For each feature: its bundles (see ttt/site/bundles.py), and its modules in the order that they
# need each other. The last one defines the feature's class.
FEATURES = {
    "Sheets": (("sheets",), "web.sheets.contents web.sheets.dialog"),
    "Speech": (("sheets",), "web.sheets.speech"),
    "Opponent": (("engine",), "engine.engine web.computer.opponent"),
    "Analysis": (_COACH, "engine.engine coach.analysis web.coaching.analysis"),
    "Hints": (_COACH, _REASONS + " web.coaching.hints"),
    "Reviews": (_COACH, _STUDY + " coach.mistakes coach.review web.coaching.reviews"),
    "Puzzles": (_COACH, _STUDY + " engine.dice coach.course coach.puzzles web.coaching.puzzles"),
}


class Loader:
    def __init__(self, app: "App") -> None:
        self._app = app
        self._installed: set[str] = set()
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
        bundles, modules = FEATURES[name]
        try:
            for bundle in bundles:
                problem = "" if bundle in self._installed else await host.install(bundle)
                if problem:
                    raise OSError(problem)
                self._installed.add(bundle)
            module = await import_in_steps(modules)
        finally:
            actions = self._waiting.pop(name)
        self._features[name] = getattr(module, name)(self._app)
        for action in actions:
            action(self._features[name])
        self._app.refresh()
