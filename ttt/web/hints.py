"""Handle the Hint button. The first press gives the idea, and the second shows the square."""

from ttt.coach.appraisal import appraise
from ttt.coach.hints import Hint
from ttt.coach.simple_hints import for_a_child, marks_to_notice
from ttt.levels import THINKING_SECONDS
from ttt.rules.moves import Move
from ttt.sentences import say
from ttt.web.activity import ActivityView
from ttt.web.computer.service import EngineService
from ttt.web.model import Button, is_small
from ttt.web.scene import Feature
from ttt.web.tasks import POSITION, Work


class Hints(Feature):
    def on_hint(self) -> Work | None:
        scene, activity, view = self._scene, self._scene.activity, self._scene.activity.view()
        if view.no_hint:
            scene.refuse(view.no_hint)
        elif activity.game.winner() is not None or view.by_resigning:
            scene.refuse(say("The game is over, so there is no move to hint at."))
        elif not activity.is_players_turn:
            scene.refuse(say("Hints are for your own turn."))
        else:
            return scene.feature(PositionHint, POSITION).ask(view.hint)
        return None


class PositionHint(Feature):
    """This feature holds the hint for one position, and counts the presses of Hint there."""

    _times_asked = 0
    _hint: Hint | None = None
    _noted: tuple[Move, ...] = ()  # These are the marks that the idea is about.

    def ask(self, known: Hint | None) -> Work | None:
        """Show the next part of the hint, or return the work that will find the hint.

        `known` is the activity's own hint, if it has one.
        """
        self._times_asked, self._hint = self._times_asked + 1, self._hint or known
        self._scene.show_message("")
        self._show()
        return None if self._hint or self._times_asked > 1 else self._find()

    def describe(self, view: ActivityView) -> None:
        if self._hint and self._times_asked > 1:
            view.cues = {self._hint.move: "advised"}
        elif not view.cues:
            view.cues = dict.fromkeys(self._noted, "noted")

    async def _find(self) -> None:
        game = self._scene.activity.game
        hint = (await appraise(game, self._scene.feature(EngineService), THINKING_SECONDS)).hint
        if is_small(game.rules):
            self._hint, self._noted = for_a_child(game, hint)
        else:
            self._hint, self._noted = hint, marks_to_notice(game, hint) if game.marks_fall else ()
        self._show()

    def _show(self) -> None:
        hint, is_first = self._hint, self._times_asked == 1
        if hint:
            more = Button(say("Show the square"), "hint").only_if(is_first)
            self._scene.show_message(hint.idea if is_first else hint.reason, more)
