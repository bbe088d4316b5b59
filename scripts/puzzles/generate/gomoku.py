"""Find forced wins in gomoku, over every legal move of both sides.

Each side is represented by its *gaps*. A gap has, as bits, the empty squares among five in a row
that the side could still fill. `gaps[k]` lists the gaps of k + 1 squares. A gap is dropped if too
few moves are left to fill it. A move that is in no gap of either side counts as a pass.
"""

from collections import Counter
from collections.abc import Iterator

from ttt import GameState, Move
from ttt.rules.grid import DIRECTIONS

Gaps = list[list[int]]

_SIDE, _RUN = 15, 5
_SQUARES = {1 << row * _SIDE + col: Move(row, col) for row in range(_SIDE) for col in range(_SIDE)}
_BITS = {move: bit for bit, move in _SQUARES.items()}
_ROWS = [
    sum(_BITS[Move(row + step * down, col + step * across)] for step in range(_RUN))
    for row, col in _BITS
    for down, across in DIRECTIONS
    if (row + (_RUN - 1) * down, col + (_RUN - 1) * across) in _BITS
]


class GomokuWinFinder:
    def wins(self, game: GameState, moves: int) -> bool:
        mine, theirs = _sides(game)
        return _attack(mine[:moves], theirs[: max(1, moves - 1)])

    def winning_moves(self, game: GameState, moves: int) -> Iterator[Move]:
        mine, theirs = _sides(game)
        mine, theirs = mine[:moves], theirs[: max(1, moves - 1)]
        for cell in _by_urgency(mine, theirs):
            if cell in mine[0] or (moves > 1 and _wins_by(cell, mine, theirs)):
                yield _SQUARES[cell]

    def defences(self, game: GameState) -> list[Move]:
        mine, theirs = _sides(game)
        return [_SQUARES[cell] for cell in _by_urgency(theirs, mine)]

    def choices(self, game: GameState) -> int:
        """Count the moves that make three or more. If a four must be blocked, the count is 1."""
        mine, theirs = _sides(game)
        return 1 if theirs[0] and not mine[0] else len(_by_urgency(mine[:3], []))


def _sides(game: GameState) -> tuple[Gaps, Gaps]:
    """Return the mover's gaps and the opponent's."""
    mine = theirs = 0
    for move in game.moves:
        mine, theirs = theirs, mine | _BITS[move]
    return _gaps(mine, theirs), _gaps(theirs, mine)


def _gaps(own: int, others: int) -> Gaps:
    gaps = [row & ~own for row in _ROWS if not row & others]
    return [[gap for gap in gaps if gap.bit_count() == size + 1] for size in range(_RUN)]


def _attack(mine: Gaps, theirs: Gaps) -> bool:
    """Say whether the mover wins in `len(mine)` moves."""
    if mine[0] or len(mine) == 1:
        return bool(mine[0])
    if theirs[0]:
        return _wins_by(theirs[0][0], mine, theirs)
    if _forks(mine[1]):
        return True
    if len(mine) == 2:
        return False
    cells = _making_threats(mine) if len(mine) == 3 else _by_urgency(mine, theirs)
    return any(_wins_by(cell, mine, theirs) for cell in cells)


def _wins_by(cell: int, mine: Gaps, theirs: Gaps) -> bool:
    mine, theirs = _filled(mine, cell), _spoilt(theirs, cell)
    if theirs[0]:
        return False
    if len(set(mine[0])) > 1:
        return True
    if len(mine) == 1 or not (mine[0] or _attack(mine, theirs[:-1])):
        return False
    replies = mine[0][:1] or _by_urgency(mine, theirs)
    return all(_attack(_spoilt(mine, reply), _filled(theirs, reply)) for reply in replies)


def _filled(gaps: Gaps, cell: int) -> Gaps:
    """Return a side's gaps after it has played `cell`, when it has one move fewer left."""
    return [
        [gap for gap in same if not gap & cell] + [gap ^ cell for gap in longer if gap & cell]
        for same, longer in zip(gaps, gaps[1:])
    ]


def _spoilt(gaps: Gaps, cell: int) -> Gaps:
    """Return a side's gaps after its opponent has played `cell`."""
    return [[gap for gap in same if not gap & cell] for same in gaps]


def _forks(pairs: list[int]) -> int:
    """Return the cells that would leave two ways to make five."""
    seen = twice = 0
    for pair in set(pairs):
        twice |= seen & pair
        seen |= pair
    return twice


def _making_threats(mine: Gaps) -> Iterator[int]:
    """Yield the moves that could start a win in three.

    Such a move must make a four, or prepare two forks. The defender would take a single fork.
    """
    fours, threes = _union(mine[1]), _union(mine[2])
    yield from _cells(fours)
    for cell in _cells(threes & ~fours):
        if _forks(mine[1] + [gap ^ cell for gap in mine[2] if gap & cell]).bit_count() > 1:
            yield cell


def _by_urgency(attacker: Gaps, defender: Gaps) -> list[int]:
    """List every cell that is in a gap. The cells in many short gaps come first."""
    urgency: Counter[int] = Counter()
    for gaps, worth in ((attacker, 2), (defender[:2], 1)):
        for size, same in enumerate(gaps[:3]):
            for gap in same:
                for cell in _cells(gap):
                    urgency[cell] += worth << 4 * (2 - size)
    urgent = [cell for cell, _ in urgency.most_common()]
    every = _union([gap for same in attacker + defender for gap in same])
    return urgent + list(_cells(every & ~sum(urgent)))


def _union(gaps: list[int]) -> int:
    cells = 0
    for gap in gaps:
        cells |= gap
    return cells


def _cells(bits: int) -> Iterator[int]:
    while bits:
        yield bits & -bits
        bits &= bits - 1
