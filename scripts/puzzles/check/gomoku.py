"""Prove wins at five in a row without patterns. The search skips moves for only two reasons.

1. A stone never harms its owner. So an attacker who cannot win after a pass cannot win at all.
2. A stone matters only in a *window*, five squares in a row without an enemy stone, that its
   attacker could fill in the moves left, or in which its defender could make four before the
   attacker's last move but one. Any other move is a pass.

Each line of the board is summed up as twelve sets of cells, six for each side: the empty cells of
windows with at least 0, 1, 2, 3 and 4 stones, and the cells that would leave two ways to make five.
"""

from collections.abc import Iterator
from functools import cache

from ttt.rules.moves import Move

# A board has the attacker's stones, the defender's, and a summary of the lines in each direction.
_Board = tuple[int, int, int, int, int, int]

_AREA = 225
_ALL = (1 << _AREA) - 1
_THREE, _FOUR, _DOUBLE, _DEFENDER = 3, 4, 5, 6
_STEPS = ((0, 1), (1, 0), (1, 1), (1, -1))


class GomokuReferee:
    def __init__(self, side: int = 15) -> None:
        squares = [Move(row, col) for row in range(side) for col in range(side)]
        self._bits = {square: 1 << index for index, square in enumerate(squares)}
        self._lines = {
            bit: [self._line_through(square, step, side) for step in _STEPS]
            for square, bit in self._bits.items()
        }
        self._known: dict[tuple[int, int, int], bool] = {}

    def winning_moves(self, played: list[Move], moves: int) -> set[Move]:
        summaries = [
            sum(_summary(line, 0, 0) for line in set(lines)) for lines in zip(*self._lines.values())
        ]
        board = (0, 0, summaries[0], summaries[1], summaries[2], summaries[3])
        for age, move in enumerate(reversed(played)):
            board = self._after(board, self._bits[move], by_attacker=age % 2 == 1)
        return {
            square
            for square, cell in self._bits.items()
            if square not in played
            if cell & _part(_merged(board), _FOUR)
            or (moves > 1 and self._loses(self._after(board, cell, True), moves - 1))
        }

    def _wins(self, board: _Board, moves: int) -> bool:
        """Say whether the attacker, who is to move, wins within `moves`."""
        merged = _merged(board)
        if _part(merged, _FOUR) or moves == 1:
            return bool(_part(merged, _FOUR))
        blocks = _part(merged, _DEFENDER + _FOUR)
        if not blocks and (moves == 2 or _forks(board)):
            return bool(_forks(board))
        key = (board[0], board[1], moves)
        if key not in self._known:
            cells = _each(blocks) if blocks else _mattering(board, 5 - moves, 6 - moves)
            afters = (self._after(board, cell, True) for cell in cells)
            self._known[key] = any(self._loses(after, moves - 1) for after in afters)
        return self._known[key]

    def _loses(self, board: _Board, moves: int) -> bool:
        """Say whether the defender, who is to move, loses within `moves` of the attacker's."""
        merged = _merged(board)
        if _part(merged, _DEFENDER + _FOUR) or not self._wins(board, moves):
            return False
        blocks = _part(merged, _FOUR)
        cells = _each(blocks) if blocks else _mattering(board, 5 - moves, 5 - moves)
        return all(self._wins(self._after(board, cell, False), moves) for cell in cells)

    def _after(self, board: _Board, cell: int, by_attacker: bool) -> _Board:
        mine, theirs = board[:2]
        new = (mine | cell, theirs) if by_attacker else (mine, theirs | cell)
        across, down, falling, rising = [
            summary ^ _change(line, mine & line, theirs & line, cell, by_attacker)
            for line, summary in zip(self._lines[cell], board[2:])
        ]
        return new[0], new[1], across, down, falling, rising

    def _line_through(self, square: Move, step: tuple[int, int], side: int) -> int:
        along = [(square.row + n * step[0], square.col + n * step[1]) for n in range(-side, side)]
        return sum(self._bits.get(Move(*one), 0) for one in along)


@cache
def _change(line: int, mine: int, theirs: int, cell: int, by_attacker: bool) -> int:
    new = (mine | cell, theirs) if by_attacker else (mine, theirs | cell)
    return _summary(line, mine, theirs) ^ _summary(line, *new)


def _summary(line: int, attacker: int, defender: int) -> int:
    """Return the twelve sets of cells for `line`, packed into one number."""
    cells = list(_each(line))
    windows = [sum(cells[start : start + 5]) for start in range(len(cells) - 4)]
    parts = []
    for own, enemy in ((attacker, defender), (defender, attacker)):
        clear = [window for window in windows if not window & enemy]
        parts += [_room(clear, own, stones) for stones in range(5)]
        fours = _each(_room(clear, own, _THREE))
        parts.append(sum(one for one in fours if _room(clear, own | one, _FOUR).bit_count() > 1))
    return sum(part << index * _AREA for index, part in enumerate(parts))


def _room(windows: list[int], own: int, stones: int) -> int:
    """Return the empty cells of the windows that hold at least `stones` of `own`."""
    cells = 0
    for window in windows:
        if (window & own).bit_count() >= stones:
            cells |= window & ~own
    return cells


def _merged(board: _Board) -> int:
    return board[2] | board[3] | board[4] | board[5]


def _part(summary: int, index: int) -> int:
    return summary >> index * _AREA & _ALL


def _forks(board: _Board) -> int:
    """Return the cells that would give the attacker two ways to make five, on one line or two."""
    _, _, one, two, three, four = board
    crossings = one & two | three & four | (one | two) & (three | four)
    return _part(crossings, _THREE) | _part(one | two | three | four, _DOUBLE)


def _mattering(board: _Board, attacker_stones: int, defender_stones: int) -> Iterator[int]:
    """Yield the cells of the windows with at least the given stones, the fullest windows first."""
    seen, merged = _forks(board), _merged(board)
    yield from _each(seen)
    for stones in (3, 2, 1, 0):
        cells = _part(merged, stones) if stones >= attacker_stones else 0
        cells |= _part(merged, _DEFENDER + stones) if stones >= defender_stones else 0
        yield from _each(cells & ~seen)
        seen |= cells


def _each(cells: int) -> Iterator[int]:
    while cells:
        rest = cells & cells - 1
        yield cells ^ rest
        cells = rest
