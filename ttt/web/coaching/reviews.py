"""Review: go back to the move that lost the game, and try again from there."""

from typing import TYPE_CHECKING

from ttt.coach.review import review
from ttt.engine.engine import Engine
from ttt.match.setup import HUMAN
from ttt.web.scene import Card
from ttt.web.tasks import breathe, clock, last_of, spawn

if TYPE_CHECKING:
    from ttt.web.app import App
    from ttt.web.scene import Notes

_SECONDS = 4.0


class Reviews:
    def __init__(self, app: "App") -> None:
        self._app = app
        self._engine = Engine(clock)

    def review(self, _: str) -> None:
        scene = self._app.scene
        if scene.game.winner() is not None and not scene.puzzle:
            scene.notes.card = Card("Looking back over the game…", [])
            spawn(self._show_mistake(scene.notes), self._app.report)

    def retry(self, count: str) -> None:
        scene = self._app.scene
        scene.match.retry(int(count))
        scene.notes.card = Card("Try another move. This is practice: the score stays as it is.", [])

    async def _show_mistake(self, notes: "Notes") -> None:
        scene = self._app.scene

        def wanted() -> bool:
            return scene.notes is notes

        await breathe(wanted)
        _, opponent, you = scene.match.setup
        sides = "XO" if opponent == HUMAN else you
        found = await last_of(review(scene.game, sides, self._engine, _SECONDS, clock), wanted)
        if found.index is None:
            notes.card = Card(found.text, [])
        else:
            timeline = scene.match.timeline
            timeline.show(found.index)
            notes = scene.notes
            notes.card = Card(found.text, [("Try again from here", f"retry {found.index}")])
            notes.advised, notes.mistake = found.better, timeline.line[found.index]
        self._app.refresh()
