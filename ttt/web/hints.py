"""Hint: first the idea, then the square. On 3×3 it points at the board, in a child's words."""

from typing import TYPE_CHECKING, NamedTuple

from ttt.coach.appraisal import appraise
from ttt.coach.hints import Hint
from ttt.coach.reasons import common
from ttt.engine.small.masks import LINES, cells_in
from ttt.levels import THINKING_SECONDS
from ttt.rules.marks import EMPTY, other
from ttt.rules.moves import Move
from ttt.rules.position import FADING
from ttt.rules.state import GameState
from ttt.rules.ultimate import PLACES
from ttt.sentences import joined, say
from ttt.web.activity import ActivityView
from ttt.web.computer.service import EngineService
from ttt.web.model import Button, is_small
from ttt.web.scene import Feature
from ttt.web.tasks import POSITION

if TYPE_CHECKING:
    from ttt.rules.moves import Move
    from ttt.web.tasks import Work

# `marks` are lit while the idea is read.
Pointer = NamedTuple("Pointer", [("idea", str), ("reason", str), ("marks", "list[Move]")])


class Hints(Feature):
    def on_hint(self) -> "Work | None":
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
    _times_asked = 0
    _hint: Hint | None = None
    _noted: "tuple[Move, ...]" = ()  # The marks that the idea is about.

    def ask(self, known: Hint | None) -> "Work | None":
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
            idea, reason, noted = pointer_for(game, hint)
            hint, self._noted = Hint(hint.move, reason, idea, hint.kind), tuple(noted)
        self._hint = hint
        self._show()

    def _show(self) -> None:
        hint, is_first = self._hint, self._times_asked == 1
        if hint:
            more = Button(say("Show the square"), "hint").only_if(is_first)
            self._scene.show_message(hint.idea if is_first else hint.reason, more)


def pointer_for(game: GameState, hint: Hint) -> Pointer:
    me, them = game.current_player, other(game.current_player)
    idea, why = _words(hint, them)
    marks = {
        common.WIN_NOW: _marks_in_line(game, hint.move, [me, me]),
        common.BLOCK: _marks_in_line(game, hint.move, [them, them]),
        common.FORK: _marks_in_line(game, hint.move, [EMPTY, me]),
        common.FORCE: _marks_in_line(game, hint.move, [EMPTY, me]),
    }.get(hint.kind, [])
    place = say("Play the glowing square, {place}.", place=PLACES[hint.move.row][hint.move.col])
    return Pointer(idea, joined(place, why), marks)


def _words(hint: Hint, them: str) -> tuple[str, str]:
    """The idea, and what the move does."""
    return {
        common.WIN_NOW: (say("You can win now! Look at the glowing marks."), say("It wins!")),
        common.BLOCK: (
            say("Watch out! {them} has two in a line.", them=them),
            say("It stops {them} from winning.", them=them),
        ),
        common.FORK: (
            say("One square gives you two ways to win. Look at the glowing marks."),
            say("Then you have two ways to win, and {them} can stop only one.", them=them),
        ),
        common.STOP_FORK: (
            say("Watch out! {them} is setting a trap: two ways to win at once.", them=them),
            say("It spoils the trap."),
        ),
        common.FORCE: (
            say("Make two in a line, so that {them} has to stop you.", them=them),
            say("Then {them} has to stop your line.", them=them),
        ),
        common.UNSTOPPABLE: (
            say("Make a line that needs the square of {them}’s oldest mark.", them=them),
            say("Then {them}’s oldest mark goes, and you win on its square.", them=them),
        ),
        common.QUIET_WIN: (
            say("You can win this game, if you start on the right square."),
            say("It is the first step to a win."),
        ),
        common.TRAP: (hint.idea, say("Then {them} has to make three in a row.", them=them)),
        common.OUTLAST: (hint.idea, say("{them} will run out of safe squares first.", them=them)),
        common.LOST: (
            say("This one is hard: {them} can win. Keep going, in case of a slip!", them=them),
            say("No square is better."),
        ),
    }.get(hint.kind, (say("Nobody is winning yet. Look for a safe square."), say("It is safe.")))


def _marks_in_line(game: GameState, move: Move, wanted: list[str]) -> list[Move]:
    """The marks of each line through `move` whose other two cells hold `wanted`, in any order."""
    board, cues, marks = game.board, game.cues(), []
    for line in LINES:
        cells = [Move(*divmod(cell, 3)) for cell in cells_in(line)]
        others = [cell for cell in cells if cell != move]
        held = [EMPTY if cues.get(one) == FADING else board[one.row][one.col] for one in others]
        if sorted(held) == wanted:
            marks += [cell for cell, mark in zip(others, held) if mark != EMPTY]
    return marks
