"""Review: go back to the move that lost the game, and practise from there."""

from typing import TYPE_CHECKING

from ttt.coach.review import Review, review
from ttt.levels import THINKING_SECONDS
from ttt.match.record import PRACTICE, VIEWED, Record
from ttt.rules.marks import O, X
from ttt.rules.moves import Move
from ttt.rules.notation import read_moves
from ttt.rules.state import replay
from ttt.sentences import joined, say
from ttt.web.activity import Caption
from ttt.web.computer.service import engine_of
from ttt.web.far import send_buttons
from ttt.web.model import Button, Card
from ttt.web.play import Play
from ttt.web.scene import Notes, Scene

if TYPE_CHECKING:
    from ttt.web.intents import Handlers, Work

_SECONDS = 3 * THINKING_SECONDS


class Reviews:
    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self.handlers: Handlers = {"review": self._review, "resume_review": self._resume}

    def _review(self, _: str) -> None:
        """Begin one, or within one go back to the mistake."""
        scene, match = self._scene, self._scene.tab.match
        if isinstance(scene.activity, Reviewing):
            scene.activity.show_mistake()
        elif match.record.result and scene.shows_game:
            match.look_at(len(match.line))
            scene.activity = Reviewing(scene, match.record, leads=True)

    def _resume(self, game_id: str) -> None:
        record = self._scene.tab.held(game_id)
        if record and record.result and record.is_known:
            self._scene.activity = Reviewing(self._scene, record, leads=False)


class Reviewing(Play):
    """Lasts until it is closed. The board has the game itself, or a practice copy of it.

    If it `leads`, it goes to the mistake once that is found.
    """

    def __init__(self, scene: Scene, record: Record, leads: bool) -> None:
        super().__init__(scene.tab)
        self.bookmark = f"resume_review {record.id}"
        self._scene, self._record, self._leads = scene, record, leads
        self._line = read_moves(record.moves)
        self._is_started = False
        self._found: Review | None = None

    @property
    def _shows_the_game(self) -> bool:
        return self._tab.match.record.id == self._record.id

    def play(self, move: Move) -> None:
        if self._shows_the_game:  # Another tab's Undo must not make this a take-back.
            self._tab.match.look_at(self._tab.match.record.shown)
        super().play(move)

    def undo(self) -> bool:
        return self._tab.match.undo(only_look=self._shows_the_game)

    def wake(self) -> "Work | None":
        was_started, self._is_started = self._is_started, True
        return None if was_started else self._find_mistake(self._scene.notes)

    def show_mistake(self) -> None:
        if self._found and self._found.index is not None and self._tab.held(self._record.id):
            self._tab.resume(self._record.id)
            self._tab.match.look_at(self._found.index)

    def caption(self) -> Caption:
        caption, found, match = super().caption(), self._found, self._tab.match
        buttons = [Button(say("Close review"), "resume", self._record.id)]
        if found and found.index is not None:
            if match.line[: match.record.shown] == self._line[: found.index]:
                caption.mistake, caption.advised = self._line[found.index], found.better
            if self._shows_the_game and caption.mistake:
                buttons.insert(0, Button(say("Try again from here"), "practise"))
            elif not caption.mistake:
                buttons.insert(0, Button(say("Back to the mistake"), "review"))
        text = found.text if found else say("Looking back over the game…")
        if self._shows_the_game:
            caption.pinned = joined(text, caption.pinned)
            caption.can_undo = match.can_look_back
        reviewed = self._tab.held(self._record.id)
        if reviewed and reviewed.awaits:
            caption.pinned = joined(caption.pinned, say("Not sent yet: the ending of your game."))
            buttons += send_buttons(reviewed)
        if match.record.origin != PRACTICE:
            caption.name = caption.detail = say("Review")
        caption.card, caption.names_squares, caption.is_yours = Card("", buttons), True, False
        return caption

    async def _find_mistake(self, notes: Notes) -> None:
        scene, record = self._scene, self._record
        both = record.setup[1] == "human" or record.origin == VIEWED
        game, sides = replay(record.rules, self._line), X + O if both else record.you
        request = engine_of(scene).request("review", lambda: scene.activity is self)
        self._found = await review(game, sides, request, _SECONDS, scene.tasks.clock, record.result)
        scene.catch_up()
        if self._leads and scene.notes is notes:
            self.show_mistake()
