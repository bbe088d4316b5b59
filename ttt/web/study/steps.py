"""The ways about a study that is open, and the way out of it into practice."""

from typing import TYPE_CHECKING

from ttt.levels import THINKING_SECONDS
from ttt.match.seats import seat_for
from ttt.rules.notation import square_name
from ttt.sentences import joined, say
from ttt.web.computer.service import engine_of
from ttt.web.scene import Scene
from ttt.web.study.sheets import paste_sheet, play_on_sheet, study_sheet
from ttt.web.study.studying import Studying

if TYPE_CHECKING:
    from collections.abc import Callable

    from ttt.coach.mistakes import Mistake
    from ttt.rules.moves import Move
    from ttt.web.intents import Handlers, Work
    from ttt.web.study.session import Session


class Steps:
    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self.handlers: Handlers = {
            "turning_point": self._within(self._go_to_turning_point),
            "show_why": self._within(self._show_why),
            "reveal": self._within(self._reveal),
            "next_move": self._within(self._next_move),
            "to_game": self._within(self._back_to_game),
            "variation": self._within(self._open_line),
            "drop_variation": self._within(self._drop_line),
            "study_menu": self._within(self._open_menu),
            "ask_paste": self._ask_paste,
            "ask_play_on": self._ask_play_on,
            "play_on": self._play_on,
        }

    def _within(
        self, handler: "Callable[[Studying, str], Work | None]"
    ) -> "Callable[[str], Work | None]":
        """The study may have been closed while this feature was on its way."""

        def guarded(value: str) -> "Work | None":
            activity = self._scene.activity
            return handler(activity, value) if isinstance(activity, Studying) else None

        return guarded

    def _go_to_turning_point(self, studying: Studying, _: str) -> None:
        """The next, and after the last the first."""
        lines, indexes = studying.session.lines, sorted(studying.session.review.mistakes)
        for index in ([one for one in indexes if one > lines.fork] + indexes)[:1]:
            lines.show(lines.played, index)

    def _show_why(self, studying: Studying, _: str) -> "Work | None":
        mistake = studying.session.mistake
        if not (mistake and mistake.after):
            return None
        lines, square = studying.session.lines, square_name(mistake.move)
        line = lines.path + [mistake.move, mistake.after.hint.move]
        lines.show(line, mistake.index + 1, mistake.index)
        studying.session.title = say(
            "After {mark} at {square}, see what can happen, move by move.",
            mark=mistake.player,
            square=square,
        )
        return self._complete_punishment(studying.session, mistake, line)

    async def _complete_punishment(
        self, session: "Session", mistake: "Mistake", begun: "list[Move]"
    ) -> None:
        lines = session.lines
        request = engine_of(self._scene).request("review", lambda: lines.line is begun)
        game = session.review.position(mistake.index + 1)
        for moves, _ in (await request.survey(game, THINKING_SECONDS / 2)).lines:
            if moves[0] == begun[-1]:
                lines.line = begun + moves[1:]

    def _reveal(self, studying: Studying, _: str) -> None:
        studying.session.revealed.add(studying.session.lines.shown)
        self._scene.forget_notes()

    def _next_move(self, studying: Studying, _: str) -> "Work | None":
        """Past the end of a line, the engine's best move follows."""
        if studying.redo() or studying.game.winner() is not None:
            return None
        return self._extend(studying)

    async def _extend(self, studying: Studying) -> None:
        scene, notes, lines = self._scene, self._scene.notes, studying.session.lines
        request = engine_of(scene).request("hint", lambda: scene.notes is notes)
        await request.breathe()
        best = (await request.assess(studying.game, THINKING_SECONDS / 4)).best
        if lines.start is not None and not studying.redo():
            lines.show(lines.line + [best], lines.shown + 1, lines.start)

    def _back_to_game(self, studying: Studying, count: str) -> None:
        lines = studying.session.lines
        index = max(lines.placed, min(int(count), len(lines.played))) if count else lines.fork
        lines.show(lines.played, index)
        self._scene.forget_notes()

    def _open_line(self, studying: Studying, moves: str) -> None:
        try:
            studying.session.lines.show_text(moves)
            studying.session.title = ""
        except ValueError as error:
            self._scene.notice = joined(say("That line cannot be opened."), str(error))

    def _drop_line(self, studying: Studying, moves: str) -> None:
        lines = studying.session.lines
        was_shown = lines.is_kept
        lines.kept = [text for text in lines.kept if text != moves]
        studying.save_lines()
        if was_shown and not lines.is_kept:
            self._back_to_game(studying, "")
        self._open_menu(studying, "")

    def _open_menu(self, studying: Studying, _: str) -> None:
        self._scene.sheet = study_sheet(studying.session)

    def _ask_paste(self, _: str) -> None:
        self._scene.sheet = paste_sheet(self._scene.activity.game.rules)

    def _ask_play_on(self, _: str) -> None:
        self._scene.sheet = play_on_sheet(self._scene.activity.game)

    def _play_on(self, choice: str) -> None:
        """With an opponent and a mark; or else with the game's own."""
        scene, game = self._scene, self._scene.activity.game
        opponent, _, you = choice.partition(" ")
        if game.rules.name == scene.tab.match.record.rules:
            second = seat_for(opponent) if opponent else None
            way_back = scene.activity.bookmark.partition(" ")[2]
            scene.play_on()
            scene.tab.practise(list(game.moves), second, you)
            scene.tab.match.record.study = way_back
