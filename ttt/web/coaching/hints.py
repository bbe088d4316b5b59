"""Hint: first the idea, then the square."""

from typing import TYPE_CHECKING

from ttt.coach.hints import explain
from ttt.engine.engine import Engine
from ttt.levels import THINKING_SECONDS
from ttt.web.scene import Card
from ttt.web.tasks import breathe, clock, last_of, spawn

if TYPE_CHECKING:
    from ttt.web.app import App
    from ttt.web.scene import Notes


class Hints:
    def __init__(self, app: "App") -> None:
        self._app = app
        self._engine = Engine(clock)

    def ask(self, _: str) -> None:
        scene, notes = self._app.scene, self._app.scene.notes
        if scene.game.winner() is not None:
            notes.refusal = "The game is over, so there is no move to hint at."
            return
        if not scene.is_players_turn:
            notes.refusal = "Hints are for your own turn."
            return
        notes.hints_asked += 1
        notes.aimed, notes.link_to_copy = None, ""
        if notes.hints_asked == 1:
            notes.card = Card("Let me look…", [])
            spawn(self._find(notes), self._app.report)
        _show(notes)

    async def _find(self, notes: "Notes") -> None:
        scene = self._app.scene

        def wanted() -> bool:
            return scene.notes is notes

        await breathe(wanted)
        assessment = await last_of(self._engine.assess(scene.game, THINKING_SECONDS), wanted)
        notes.hint = explain(scene.game, assessment)
        await breathe(wanted)
        _show(notes)
        self._app.draw()


def _show(notes: "Notes") -> None:
    if notes.hint and notes.hints_asked == 1:
        notes.card = Card(notes.hint.idea, [("Show the square", "hint")])
    elif notes.hint:
        notes.card, notes.advised = Card(notes.hint.reason, []), notes.hint.move
