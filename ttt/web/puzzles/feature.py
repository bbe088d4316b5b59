"""Open the lists of puzzles, and put a puzzle on the board."""

from collections.abc import Awaitable, Callable

from ttt.puzzles.catalog import CLASSIC, daily_number, number_named, set_named
from ttt.puzzles.classic import Puzzle, course_number, course_puzzle, judge_all, puzzle_from
from ttt.rules.notation import LETTERS, is_number, read_moves
from ttt.sentences import as_sentence, joined, say
from ttt.web.computer.service import EngineService
from ttt.web.puzzles.attempt import ClassicAttempt, ForcedAttempt
from ttt.web.puzzles.lists import overview_sheet, set_sheet
from ttt.web.scene import Feature
from ttt.web.tasks import Work


class Puzzles(Feature):
    def on_puzzles(self, name: str = "") -> None:
        """List the puzzles of the set called `name`, or list all the sets if there is no name."""
        scene = self._scene
        scene.open_sheet(set_sheet(scene, set_named(name)) if name else overview_sheet(scene))

    def on_puzzle(self, number: str = "", played: str = "", *_: str) -> Work | None:
        """Open the puzzle with that number, or the next classic puzzle if there is no number."""
        following = CLASSIC.to_go_on_with(self._library.settings.solved)
        return self._open(int(number) if is_number(number) else following, played)

    def on_shared_puzzle(self, text: str, *_: str) -> Work | None:
        """Open the puzzle in a link, which gives either a name or a classic position's moves.

        A name starts with two letters, and a list of moves never does.
        """
        name = text.partition(" ")[0]
        if len(name) < 2 or name[:2].strip(LETTERS):
            return self._open_classic(lambda engine: puzzle_from(read_moves(text), engine), None)
        if name == "daily":
            return self._open(daily_number(self._scene.host.today()))
        try:
            return self._open(number_named(name, self._library.settings.solved))
        except ValueError as error:
            self._refuse(error)
            return None

    def _open(self, number: int, played: str = "") -> Work | None:
        if number in CLASSIC.numbers:
            return self._open_classic(lambda engine: course_puzzle(number, engine), number)
        try:
            self._show(ForcedAttempt(self._scene, number, read_moves(played)))
        except ValueError as error:
            self._refuse(error)
        return None

    async def _open_classic(
        self, make: Callable[[EngineService], Awaitable[Puzzle]], number: int | None
    ) -> None:
        engine = self._scene.feature(EngineService)
        try:
            puzzle = await make(engine)
        except ValueError as error:
            self._refuse(error)
            return
        number = await course_number(puzzle, engine) if number is None else number
        self._show(ClassicAttempt(self._scene, puzzle, await judge_all(puzzle, engine), number))

    def _show(self, attempt: ClassicAttempt | ForcedAttempt) -> None:
        self._scene.enter(attempt)
        self._scene.announce(as_sentence(attempt.title))

    def _refuse(self, error: ValueError) -> None:
        self._scene.show_problem(joined(say("That puzzle cannot be opened."), str(error)))
