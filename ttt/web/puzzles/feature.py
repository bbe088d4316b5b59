"""Puzzles borrow the board. The game and the score wait, untouched."""

from typing import TYPE_CHECKING

from ttt.match.link import write_fragment
from ttt.puzzles.classic import COURSE_LENGTH, Answer, Puzzle, course_puzzle, judge, puzzle_from
from ttt.rules.errors import IllegalMoveError
from ttt.rules.moves import Move
from ttt.rules.notation import is_number, read_moves, write_moves
from ttt.rules.state import replay
from ttt.sentences import joined, say
from ttt.web.activity import Caption, Exercise
from ttt.web.computer.service import engine_of
from ttt.web.model import WON, Button, Card
from ttt.web.scene import Scene

if TYPE_CHECKING:
    from collections.abc import Awaitable, Callable

    from ttt.coach.study import Adviser
    from ttt.web.intents import Handlers, Work


class Puzzles:
    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self.handlers: Handlers = {
            "puzzles": self._open_next,
            "puzzle": self._open_next,
            "shared_puzzle": self._open_shared,
        }

    def _open_next(self, wanted: str) -> "Work":
        """Open that puzzle of the course, or else the first that is unsolved."""
        first = _next_unsolved(self._scene, -1) or 0
        number = int(wanted) % COURSE_LENGTH if is_number(wanted) else first
        return self._open(lambda engine: course_puzzle(number, engine), number)

    def _open_shared(self, moves: str) -> "Work":
        return self._open(lambda engine: puzzle_from(read_moves(moves), engine), None)

    def _open(self, make: "Callable[[Adviser], Awaitable[Puzzle]]", number: int | None) -> "Work":
        scene = self._scene
        before = (scene.activity, scene.tab.match)

        def wanted() -> bool:
            return (scene.activity, scene.tab.match) == before

        async def work() -> None:
            try:
                puzzle = await make(engine_of(scene).request("puzzle", wanted))
            except ValueError as error:
                scene.notice = joined(say("That puzzle cannot be opened."), str(error))
                return
            attempt = scene.activity = Attempt(scene, puzzle, number)
            scene.notes.arrival = attempt.title + "."

        return work()


class Attempt(Exercise):
    """One puzzle on the board. `number` is its place in the course; a shared one has none."""

    def __init__(self, scene: Scene, puzzle: Puzzle, number: int | None) -> None:
        self._scene, self._puzzle, self._number = scene, puzzle, number
        self._answer: Answer | None = None
        self._needs_judging = False
        moves = write_moves(puzzle.moves)
        self.game = replay("classic", puzzle.moves)
        self.link = write_fragment([("puzzle", moves)])
        self.bookmark, self.title = f"shared_puzzle {moves}", say("A puzzle")
        if number is not None:
            self.bookmark = f"puzzle {number}"
            self.title = say("Puzzle {number} of {count}", number=number + 1, count=COURSE_LENGTH)

    @property
    def is_players_turn(self) -> bool:
        return len(self.game.moves) == len(self._puzzle.moves)

    def play(self, move: Move) -> None:
        if not self.is_players_turn:
            raise IllegalMoveError(say("A puzzle takes one move. Undo takes yours back."))
        self.game.add_move(move)
        self._needs_judging = True

    def undo(self) -> bool:
        self._answer = None
        return not self.is_players_turn and self.game.undo_last()

    def wake(self) -> "Work | None":
        is_wanted, self._needs_judging = self._needs_judging, False
        return self._judge(self.game.moves.top()) if is_wanted else None

    def caption(self) -> Caption:
        caption, answer = Caption(say("Puzzles"), self.title), self._answer
        caption.can_undo, caption.names_squares = not self.is_players_turn, bool(answer)
        caption.pinned, buttons = self._puzzle.task, self._way_on(say("Skip"))
        if answer and answer.right:
            caption.detail, caption.pinned, caption.outcome = say("Solved!"), answer.text, WON
            buttons = self._way_on(say("Next puzzle"))
            if self._number is None:
                buttons = [Button(say("More puzzles"), "puzzle")]
            elif not buttons:
                caption.pinned = joined(answer.text, say("That was the last one!"))
        elif answer:
            caption.detail, caption.pinned = say("Not solved"), answer.text
            buttons = [Button(say("Try again"), "undo")]
        caption.card = Card("", buttons + [Button(say("Back to my game"), "leave")])
        return caption

    def _way_on(self, label: str) -> list[Button]:
        """To the next unsolved puzzle; and once all are solved, to the next in order."""
        if self._number is None:
            return []
        following = _next_unsolved(self._scene, self._number)
        if following is None and self._number + 1 < COURSE_LENGTH:
            following = self._number + 1
        return [] if following is None else [Button(label, "puzzle", str(following))]

    async def _judge(self, move: Move) -> None:
        scene = self._scene

        def wanted() -> bool:
            is_shown = scene.activity is self and not self.is_players_turn
            return is_shown and self.game.moves.top() == move

        self._answer = await judge(self._puzzle, move, engine_of(scene).request("puzzle", wanted))
        if self._answer.right:
            scene.note_moment()
        if self._answer.right and self._number is not None:
            scene.catch_up()
            settings = scene.library.settings
            settings.solved = sorted(set(settings.solved + [self._number]))


def _next_unsolved(scene: Scene, after: int) -> int | None:
    """Round the course from `after`, which is itself left out."""
    numbers = [(after + step) % COURSE_LENGTH for step in range(1, COURSE_LENGTH + 1)]
    solved = scene.library.settings.solved
    unsolved = [number for number in numbers if number != after and number not in solved]
    return unsolved[0] if unsolved else None
