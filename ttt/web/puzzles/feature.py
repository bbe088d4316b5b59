"""Opens the lists of puzzles, and puts a puzzle on the board."""

from typing import TYPE_CHECKING

from ttt.puzzles.catalog import CLASSIC, number_named, set_named
from ttt.puzzles.classic import Puzzle, course_puzzle, judge_all, puzzle_from
from ttt.puzzles.daily import daily_number
from ttt.rules.notation import LETTERS, is_number, read_moves
from ttt.sentences import as_sentence, joined, say
from ttt.web.computer.service import engine_of
from ttt.web.puzzles.classic_attempt import ClassicAttempt
from ttt.web.puzzles.forced_attempt import ForcedAttempt
from ttt.web.puzzles.lists import overview_sheet, set_sheet
from ttt.web.scene import Scene

if TYPE_CHECKING:
    from collections.abc import Awaitable, Callable

    from ttt.coach.appraisal import Adviser
    from ttt.web.intents import Handlers, Work


class Puzzles:
    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self.handlers: Handlers = {
            "puzzles": self._list,
            "puzzle": self._open_numbered,
            "shared_puzzle": self._open_shared,
        }

    def _list(self, name: str) -> None:
        """One set, or without a name all of them."""
        scene = self._scene
        scene.sheet = set_sheet(scene, set_named(name)) if name else overview_sheet(scene)

    def _open_numbered(self, value: str) -> "Work | None":
        """A number, and perhaps the moves so far. Without one, the classic puzzle that is next."""
        number, _, played = value.partition(" ")
        if is_number(number):
            return self._open(int(number), played)
        return self._open(CLASSIC.to_go_on_with(self._scene.library.settings.solved))

    def _open_shared(self, value: str) -> "Work | None":
        """The moves of a classic position; or a name, which unlike them starts with two letters."""
        scene, name = self._scene, value.partition(" ")[0]
        if len(name) < 2 or name[:2].strip(LETTERS):
            return self._open_classic(lambda engine: puzzle_from(read_moves(value), engine), None)
        if name == "daily":
            return self._open(daily_number(int(scene.host.now())))
        try:
            number = number_named(name, scene.library.settings.solved)
        except ValueError as error:
            self._refuse(error)
            return None
        return self._open(number)

    def _open(self, number: int, played: str = "") -> "Work | None":
        if number in CLASSIC.numbers:
            return self._open_classic(lambda engine: course_puzzle(number, engine), number)
        try:
            self._show(ForcedAttempt(self._scene, number, read_moves(played)))
        except ValueError as error:
            self._refuse(error)
        return None

    def _open_classic(
        self, make: "Callable[[Adviser], Awaitable[Puzzle]]", number: int | None
    ) -> "Work":
        scene = self._scene
        before = (scene.activity, scene.tab.match)

        def wanted() -> bool:
            return (scene.activity, scene.tab.match) == before

        async def work() -> None:
            engine = engine_of(scene).request("puzzle", wanted)
            try:
                puzzle = await make(engine)
            except ValueError as error:
                self._refuse(error)
                return
            self._show(ClassicAttempt(scene, puzzle, await judge_all(puzzle, engine), number))

        return work()

    def _show(self, attempt: "ClassicAttempt | ForcedAttempt") -> None:
        self._scene.activity = attempt
        self._scene.notes.arrival = as_sentence(attempt.title)

    def _refuse(self, error: ValueError) -> None:
        self._scene.notice = joined(say("That puzzle cannot be opened."), str(error))
