"""Hint: first the idea, then the square."""

from typing import TYPE_CHECKING

from ttt.coach.appraisal import appraise
from ttt.coach.hints import Hint
from ttt.levels import THINKING_SECONDS
from ttt.sentences import say
from ttt.web.coaching.pointing import pointer_for
from ttt.web.computer.service import engine_of
from ttt.web.model import Button, Card
from ttt.web.scene import Notes, Scene, is_small

if TYPE_CHECKING:
    from ttt.web.intents import Handlers, Work


class Hints:
    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self.handlers: Handlers = {"hint": self._ask}

    def _ask(self, _: str) -> "Work | None":
        activity, notes = self._scene.activity, self._scene.notes
        caption = activity.caption()
        if caption.no_hint:
            notes.refusal = caption.no_hint
            return None
        if activity.game.winner() is not None or caption.by_resigning:
            notes.refusal = say("The game is over, so there is no move to hint at.")
            return None
        if not activity.is_players_turn:
            notes.refusal = say("Hints are for your own turn.")
            return None
        notes.hints_asked += 1
        notes.link, notes.hint = "", notes.hint or caption.hint
        if notes.hints_asked > 1 or notes.hint:
            _show(notes)
            return None
        notes.card = Card(say("Let me look…"), [])
        return self._find(notes)

    async def _find(self, notes: Notes) -> None:
        scene, game = self._scene, self._scene.activity.game
        request = engine_of(scene).request("hint", lambda: scene.notes is notes)
        hint = (await appraise(game, request, THINKING_SECONDS)).hint
        if is_small(game.rules):
            idea, reason, notes.noted = pointer_for(game, hint)
            hint = Hint(hint.move, reason, idea, hint.kind)
        notes.hint = hint
        _show(notes)


def _show(notes: Notes) -> None:
    hint, is_first = notes.hint, notes.hints_asked == 1
    if hint:
        more = Button(say("Show the square"), "hint").only_if(is_first)
        notes.card = Card(hint.idea if is_first else hint.reason, [more])
        notes.advised = None if is_first else hint.move
