"""Prove wins by trying every move of both sides. Each referee has its own copy of the rules."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from functools import cache
from typing import Generic, TypeVar

from ttt.rules.moves import Move

_State = TypeVar("_State")
# A 3×3 board is nine bits, in row order.
_TRIPLES = (0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124)
_HAS_LINE = [any(marks & line == line for line in _TRIPLES) for marks in range(512)]
_CELLS = [[cell for cell in range(9) if marks >> cell & 1] for marks in range(512)]
_FULL, _OUT_OF_REACH = 0o777, 100
_INFINITE_LIMIT = 100


class MinimaxReferee(ABC, Generic[_State]):
    def __init__(self, empty: _State) -> None:
        self._empty = empty
        self._wins = cache(self._search)

    @abstractmethod
    def options(self, state: _State) -> Iterator[tuple[tuple[int, int], bool, _State]]:
        """Yield each legal move, whether it wins at once, and the next state. A draw has none."""

    def is_hopeless(self, state: _State, moves: int) -> bool:
        """Say whether the mover could not win in `moves` even with the opponent's help."""
        return False

    def winning_moves(self, played: list[Move], moves: int) -> set[Move]:
        state = self._empty
        for move in played:
            [state] = [after for square, _, after in self.options(state) if square == move]
        return {
            Move(*square)
            for square, is_won, after in self.options(state)
            if is_won or self._loses(after, moves - 1)
        }

    def _search(self, state: _State, moves: int) -> bool:
        return not self.is_hopeless(state, moves) and any(
            is_won or self._loses(after, moves - 1) for _, is_won, after in self.options(state)
        )

    def _loses(self, state: _State, moves: int) -> bool:
        is_lost = False
        for _, is_won, after in self.options(state) if moves else ():
            is_lost = not is_won and self._wins(after, moves)
            if not is_lost:
                break
        return is_lost


# A state has the marked cells, oldest first, and the number of moves that have been made.
_Infinite = tuple[tuple[int, ...], int]


class InfiniteReferee(MinimaxReferee[_Infinite]):
    def __init__(self) -> None:
        super().__init__(((), 0))

    def options(self, state: _Infinite) -> Iterator[tuple[tuple[int, int], bool, _Infinite]]:
        held, count = state
        for cell in range(9 if count < _INFINITE_LIMIT else 0):
            if cell not in held:
                after = (*held, cell)[-6:]
                own = sum(1 << one for one in after[::-2])
                yield divmod(cell, 3), _HAS_LINE[own], (after, count + 1)


# A state has the mover's marks in each small board, the opponent's, and the board to play in.
_Ultimate = tuple[tuple[int, ...], tuple[int, ...], int | None]


class UltimateReferee(MinimaxReferee[_Ultimate]):
    def __init__(self) -> None:
        super().__init__(((0,) * 9, (0,) * 9, None))

    def options(self, state: _Ultimate) -> Iterator[tuple[tuple[int, int], bool, _Ultimate]]:
        mine, theirs, picked = state
        taken = sum([1 << board for board in range(9) if _HAS_LINE[mine[board]]])
        is_free = picked is None or not _playable(mine[picked], theirs[picked])
        for board in range(9) if is_free or picked is None else [picked]:
            for cell in _playable(mine[board], theirs[board]):
                marks = mine[board] | 1 << cell
                square = (board // 3 * 3 + cell // 3, board % 3 * 3 + cell % 3)
                is_won = _HAS_LINE[marks] and _HAS_LINE[taken | 1 << board]
                yield square, is_won, (theirs, (*mine[:board], marks, *mine[board + 1 :]), cell)

    def is_hopeless(self, state: _Ultimate, moves: int) -> bool:
        lacking = tuple(map(_lacking, state[0], state[1]))
        return _fewest_for_a_line(lacking) > moves


@cache
def _playable(mine: int, theirs: int) -> list[int]:
    return [] if _HAS_LINE[mine] or _HAS_LINE[theirs] else _CELLS[_FULL ^ (mine | theirs)]


@cache
def _lacking(mine: int, theirs: int) -> int:
    """Return how many more marks the mover would need to win a small board."""
    open_lines = [line for line in _TRIPLES if not line & theirs and not _HAS_LINE[theirs]]
    return min([len(_CELLS[line & ~mine]) for line in open_lines], default=_OUT_OF_REACH)


@cache
def _fewest_for_a_line(lacking: tuple[int, ...]) -> int:
    return min(sum(lacking[board] for board in _CELLS[line]) for line in _TRIPLES)


# A state has the mover's marks and the opponent's, as sets of squares.
_Gravity = tuple[frozenset[tuple[int, int]], frozenset[tuple[int, int]]]


class GravityReferee(MinimaxReferee[_Gravity]):
    def __init__(self) -> None:
        super().__init__((frozenset(), frozenset()))

    def options(self, state: _Gravity) -> Iterator[tuple[tuple[int, int], bool, _Gravity]]:
        mine, theirs = state
        for col in (3, 2, 4, 1, 5, 0, 6):
            for row in range(5, -1, -1):
                if (row, col) not in mine and (row, col) not in theirs:
                    is_won = any(map(mine.issuperset, _rest_of_fours(row, col)))
                    yield (row, col), is_won, (theirs, mine | {(row, col)})
                    break


@cache
def _rest_of_fours(row: int, col: int) -> list[frozenset[tuple[int, int]]]:
    """Return the other three squares of each line of four through a square."""
    lines = [
        frozenset(
            (row + step * down, col + step * across) for step in range(first, first + 4) if step
        )
        for down, across in ((0, 1), (1, 0), (1, 1), (1, -1))
        for first in range(-3, 1)
    ]
    return [line for line in lines if all(0 <= one < 6 and 0 <= two < 7 for one, two in line)]
