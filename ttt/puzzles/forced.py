"""Read a forced win, which is stored with its whole solution so that playing needs no search.

The text has the moves that lead to the position, then `=`, and then every line of play to the end.
The lines hold each move that wins in the moves left, and after each such move one defence that
lasts longest.

>>> puzzle = ForcedWin("classic", "a1b1b2c3 = a2c2a3 a3c1a2")
>>> puzzle.length, puzzle.next_moves([])
(2, [Move(row=1, col=0), Move(row=2, col=0)])
>>> puzzle.next_moves(read_moves("a3"))
[Move(row=0, col=2)]
"""

from ttt.rules.moves import Move
from ttt.rules.notation import read_moves


class ForcedWin:
    """A forced win has the `opening` moves that set it up, and its solution's `lines`."""

    def __init__(self, rules: str, text: str) -> None:
        opening, _, solution = text.partition("=")
        self.rules = rules
        self.opening = read_moves(opening)
        self.lines = [read_moves(line) for line in solution.split()]
        self.length = (len(self.lines[0]) + 1) // 2  # This counts only the winner's moves.

    def next_moves(self, played: list[Move]) -> list[Move]:
        """Return every right move, or the one defence, after `played` from the puzzle's position.

        The list is empty if `played` ends a line or is not in the solution.
        """
        count = len(played)
        onward = [line[count:] for line in self.lines if line[:count] == played]
        return sorted({rest[0] for rest in onward if rest})
