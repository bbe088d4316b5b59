"""Find who is about to make a line on a plain grid, and who is about to make a fork.

Each side's marks are the bits of one integer, so a whole 19×19 board is searched in a few dozen
operations. A spare bit after each row keeps lines from wrapping round.
"""

from typing import TYPE_CHECKING

from ttt.rules.marks import O, X, other
from ttt.rules.moves import Move

if TYPE_CHECKING:
    from ttt.rules.position import Rules
    from ttt.rules.state import GameState


class Threats:
    """This class finds the threats in one position, and is immutable. `threats_in` makes one."""

    def __init__(self, rules: "Rules", marks: dict[str, int], free: int) -> None:
        self._rules = rules
        self._marks = marks
        self._free = free

    def after(self, move: Move, mark: str) -> "Threats":
        """Return the position with one more mark."""
        bit = 1 << (move.row * (self._rules.cols + 1) + move.col)
        marks = {mark: self._marks[mark] | bit, other(mark): self._marks[other(mark)]}
        return Threats(self._rules, marks, self._free ^ bit)

    def lines(self, mark: str) -> list[Move]:
        """Return the squares where `mark` would complete a line, in row order."""
        squares = 0
        for gap in self._gaps(mark, 1):
            squares |= gap
        return self._moves(squares)

    def forks(self, mark: str) -> list[Move]:
        """Return the squares that would give `mark` two new squares to complete a line on."""
        once = twice = 0
        for pair in set(self._gaps(mark, 2)):
            twice |= once & pair
            once |= pair
        return self._moves(twice)

    def _gaps(self, mark: str, size: int) -> list[int]:
        """Return the empty squares of each open line in which `mark` lacks `size` marks, 1 or 2."""
        own, free, width = self._marks[mark], self._free, self._rules.cols + 1
        gaps = []
        for step in (1, width - 1, width, width + 1):
            # These have the starts of the lines with no gap, one gap and two gaps so far.
            none, one, two, line = own | free, 0, 0, 0
            for shift in range(0, step * self._rules.run, step):
                held, empty = own >> shift, free >> shift
                none, one, two = none & held, one & held | none & empty, two & held | one & empty
                line |= 1 << shift
            gaps += [(line << start) & free for start in _set_bits(one if size == 1 else two)]
        return gaps

    def _moves(self, squares: int) -> list[Move]:
        width = self._rules.cols + 1
        return [Move(bit // width, bit % width) for bit in _set_bits(squares)]


def threats_in(game: "GameState") -> Threats:
    """Return the Threats of the position on `game`'s board."""
    width = game.rules.cols + 1
    rows = {X: [0] * game.rules.rows, O: [0] * game.rules.rows}
    to_move, waiting = rows[X], rows[O]
    for row, col in game.moves:
        to_move[row] |= 1 << col
        to_move, waiting = waiting, to_move
    crosses = noughts = board = 0
    for row in range(game.rules.rows):
        crosses |= rows[X][row] << row * width
        noughts |= rows[O][row] << row * width
        board |= ((1 << game.rules.cols) - 1) << row * width
    return Threats(game.rules, {X: crosses, O: noughts}, board ^ crosses ^ noughts)


def _set_bits(number: int) -> list[int]:
    """Return the places of the set bits, lowest first. MicroPython has no `int.bit_length`."""
    bits = []
    position = 0
    while number:
        skip = 16 if not number & 0xFFFF else 1
        if number & 1:
            bits.append(position)
        number >>= skip
        position += skip
    return bits
