"""Find a victory by continuous fours (VCF), and the only moves that may stop one.

A four threatens to win at once, so its reply is forced. lines.py defines the other threats.

O X X X a b        X plays a, so O must block on b. But a has also made an open three
. . . . X .        downwards. Its four, on c, leaves two fives, and O can block only one.
. . . . X .
. . . . c .
"""

from typing import TYPE_CHECKING

from ttt.engine.grid.lines import CLOSED_THREE, DOUBLE_FOUR, FIVE, FOUR
from ttt.engine.search.base import WON

if TYPE_CHECKING:
    from collections.abc import Generator

    from ttt.engine.grid.position import SearchPosition, Threats

    # A win has its first move, its score and its relevance zone. That zone is the cells on which
    # one more mark of the defender's could spoil the win, by being in the way or by making a four.
    Win = tuple[int, int, list[int]]

MOST_FOURS = 8
_MOST_TRIED = 600


def fives(threats: "Threats") -> list[int]:
    """Return the cells that win at once."""
    codes, fours, _ = threats
    return [cell for cell in fours if codes[cell] >= FIVE] if fours else fours


def win_by_fours(
    position: "SearchPosition",
    left: int = MOST_FOURS,
    tried: "set[int] | None" = None,
    earlier: "list[int] | None" = None,
) -> "Generator[None, None, Win | None]":
    """Return a win with at most `left` fours before a double four, or None if none is found.

    The mover must have no immediate five. Each four must prepare another, and must build on the
    four before it. `earlier` has the codes from before that four. This misses a few wins, but is
    quick enough for every position of a search.

    If `tried` is given, try every four instead, and record the positions in `tried` until it is
    full.
    """
    codes, cells, _ = position.mine
    dangers = fives(position.theirs)
    if dangers:
        cells = [cell for cell in cells if [cell] == dangers]
    for cell in cells:
        if codes[cell] >= DOUBLE_FOUR:
            return cell, WON - position.turn - 3, _stops(position, cell) + position.theirs[1]
    for cell in cells[::-1] if left else ():  # The newest four comes first.
        if tried is None:
            builds_on = earlier is None or earlier[cell] != codes[cell]
            if not (dangers or (builds_on and codes[cell] >= FOUR + CLOSED_THREE)):
                continue
        elif not _is_new(tried, position, cell):
            continue
        attacked = position.after(cell)
        yield None
        block, before = fives(attacked.theirs)[0], earlier if dangers else codes
        win = yield from win_by_fours(attacked.after(block), left - 1, tried, before)
        if win:
            return cell, win[1], win[2] + [cell, block] + position.theirs[1]
    return None


def _is_new(tried: set[int], position: "SearchPosition", cell: int) -> bool:
    key = position.key + position.layout.keys[position.turn & 1][cell]
    key += position.layout.keys[~position.turn & 1][position.fives_after(cell)[0]]
    if key in tried or len(tried) >= _MOST_TRIED:
        return False
    tried.add(key)
    return True


def defences(position: "SearchPosition") -> "Generator[None, None, tuple[set[int], int] | None]":
    """Return the cells that may stop the opponent's VCF, and the score of every other move.

    Return None if no VCF is found. Neither side may have an immediate five.
    """
    codes, fours, _ = position.theirs
    if not fours:
        return None
    passed, cells = position.passed(), None
    for cell in fours:
        if codes[cell] >= DOUBLE_FOUR:
            stops = set(_stops(passed, cell))
            cells = stops if cells is None else cells & stops
    if cells is not None:
        return cells | set(position.mine[1]), position.turn + 4 - WON
    win = yield from win_by_fours(passed)
    return (set(win[2]), -win[1]) if win else None


def _stops(position: "SearchPosition", double_four: int) -> list[int]:
    ends = position.fives_after(double_four)
    return [double_four] + ends if len(ends) == 2 else [double_four]
