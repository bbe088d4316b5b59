"""Puzzles borrow the board. The game and the score wait, untouched."""

from typing import TYPE_CHECKING

from ttt.coach.puzzles import COURSE_LENGTH, course_puzzle, judge, puzzle_from
from ttt.engine.engine import Engine
from ttt.rules.errors import IllegalMoveError
from ttt.rules.notation import write_moves
from ttt.rules.state import replay
from ttt.web.scene import Card
from ttt.web.tasks import clock, last_of, spawn

if TYPE_CHECKING:
    from collections.abc import Iterator

    from ttt.coach.puzzles import Puzzle
    from ttt.rules.moves import Move
    from ttt.web.app import App

_LEAVE = ("Back to my game", "leave_puzzles")


class Puzzles:
    def __init__(self, app: "App") -> None:
        self._app = app
        self._engine = Engine(clock)

    def open_next(self, number: str) -> None:
        """Open that puzzle of the course, or else the first that is unsolved."""
        index = int(number or self._app.scene.match.settings.puzzles_solved) % COURSE_LENGTH
        spawn(self._open(course_puzzle(index, self._engine), index), self._app.report)

    def open_shared(self, moves: "list[Move]") -> None:
        spawn(self._open(puzzle_from(moves, self._engine), None), self._app.report)

    async def _open(self, making: "Iterator[Puzzle | None]", number: int | None) -> None:
        scene, notes = self._app.scene, self._app.scene.notes
        try:
            puzzle = await last_of(making, lambda: number is None or scene.notes is notes)
        except ValueError as error:
            scene.notice = f"That puzzle cannot be opened. {error}"
        else:
            scene.puzzle = Attempt(self._app, self._engine, puzzle, number)
            scene.notes.arrival = f"{scene.puzzle.title}."
        scene.awaits_puzzle = False
        self._app.refresh()


class Attempt:
    """One puzzle on the board. `number` is its place in the course; a shared one has none."""

    def __init__(self, app: "App", engine: Engine, puzzle: "Puzzle", number: int | None) -> None:
        self._app, self._engine, self._puzzle, self._number = app, engine, puzzle, number
        skip = [] if number is None else [("Skip", f"puzzle {number + 1}")]
        self._task = Card(puzzle.task, skip + [_LEAVE])
        self.verdict = ""
        self.game = replay("classic", puzzle.moves)
        self.card = self._task
        self.fragment = "#puzzle=" + write_moves(puzzle.moves)
        self.title = "A puzzle" if number is None else f"Puzzle {number + 1} of {COURSE_LENGTH}"

    @property
    def is_open(self) -> bool:
        """Whether it waits for an answer."""
        return len(self.game.moves) == len(self._puzzle.moves)

    @property
    def can_undo(self) -> bool:
        return not self.is_open

    def play(self, move: "Move") -> None:
        """Give an answer. Raises an IllegalMoveError if it is no legal move."""
        if not self.is_open:
            raise IllegalMoveError("A puzzle takes one move. Undo takes yours back.")
        self.game.add_move(move)
        spawn(self._judge(move), self._app.report)

    def undo(self) -> bool:
        if not self.can_undo:
            return False
        self.card, self.verdict = self._task, ""
        return self.game.undo_last()

    async def _judge(self, move: "Move") -> None:
        scene = self._app.scene

        def wanted() -> bool:
            return scene.puzzle is self and not self.is_open and self.game.moves.top() == move

        answer = await last_of(judge(self._puzzle, move, self._engine), wanted)
        self.verdict = "Solved!" if answer.right else "Not solved"
        if not answer.right:
            self.card = Card(answer.text, [("Try again", "undo"), _LEAVE])
        elif self._number is None:
            self.card = Card(answer.text, [("More puzzles", "puzzle"), _LEAVE])
        else:
            self._pass(answer.text, self._number + 1)
        self._app.refresh()

    def _pass(self, praise: str, solved: int) -> None:
        self._app.catch_up()
        settings = self._app.scene.match.settings
        if solved == settings.puzzles_solved + 1:  # A skipped puzzle is still to do.
            settings.puzzles_solved = solved
        if solved == COURSE_LENGTH:
            self.card = Card(f"{praise} That was the last one!", [_LEAVE])
        else:
            self.card = Card(praise, [("Next puzzle", f"puzzle {solved}"), _LEAVE])
