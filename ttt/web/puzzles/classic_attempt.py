"""A classic puzzle on the board. It takes one move, and its hints are the coach's."""

from ttt.match.link import write_fragment
from ttt.puzzles.classic import Answer, Puzzle
from ttt.puzzles.course import BRIEFS
from ttt.rules.moves import Move
from ttt.rules.notation import write_moves
from ttt.rules.state import replay
from ttt.web.activity import Caption
from ttt.web.puzzles.attempt import Attempt
from ttt.web.scene import Scene


class ClassicAttempt(Attempt):
    """`answers` has what to say of every legal move."""

    def __init__(
        self, scene: Scene, puzzle: Puzzle, answers: dict[Move, Answer], number: int | None
    ) -> None:
        super().__init__(scene, replay("classic", puzzle.moves), 1, number)
        self._puzzle, self._answers = puzzle, answers
        self.link = write_fragment([("puzzle", write_moves(puzzle.moves))])

    @property
    def bookmark(self) -> str:
        if self._number is None:
            return f"shared_puzzle {write_moves(self._puzzle.moves)}"
        return f"puzzle {self._number}"

    def judge(self, move: Move) -> Answer:
        return self._answers[move]

    def describe(self, caption: Caption) -> None:
        caption.detail, caption.pinned = BRIEFS[self._puzzle.kind], self._puzzle.task
        if self.played:
            caption.pinned, caption.names_squares = self._answers[self.played[0]].text, True
