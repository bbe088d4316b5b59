"""Solve four in a row exactly, with code that Numba compiles.

The solver says who wins, but not how soon. A position is two bitboards, with the mover's first. Its
value is LOSS, DRAW or WIN for the mover.
"""

from typing import Any

import numpy as np
from numba import njit

from ttt.engine.gravity import bits
from ttt.engine.gravity.bits import FIRST_COLUMN, SQUARES, STRIDE

LOSS, DRAW, WIN = 0, 1, 2
CENTRE_FIRST = (3, 2, 4, 1, 5, 0, 6)

Array = Any  # This means a NumPy array.
compiled = njit(nogil=True)
follow_up, mirrored = compiled(bits.follow_up), compiled(bits.mirrored)
playable, safe_moves = compiled(bits.playable), compiled(bits.safe_moves)
threats_of = compiled(bits.threats_of)

# An entry holds, from its lowest bit: a lower and an upper bound, the work done, and the key.
_UPPER, _WORK, _KEY = 2, 4, 10
_UNKNOWN = WIN << _UPPER | LOSS
_SCRAMBLE = -7046029254386353131
# Beyond these counts of marks, mirroring a key and looking a move up cost more than they save.
_MIRROR_UNTIL, _PEEK_UNTIL = 16, 30


class GravitySolver:
    """A solver owns a transposition table.

    Threads may share a solver, because each entry is one 64-bit word and so is written whole.
    """

    def __init__(self, megabytes: int = 1024) -> None:
        """Make an empty table. `megabytes` must be a power of two."""
        self.table = np.zeros(megabytes << 17, np.int64)

    def value(self, mine: int, theirs: int) -> int:
        return int(value(mine, theirs, self.table))

    def keeps(self, mine: int, theirs: int, move: int, worth: int) -> bool:
        """Say whether the mover still has `worth`, a draw or a win, after `move`."""
        return not reaches(theirs, mine | move, WIN + 1 - worth, self.table)


@compiled
def count(squares: int) -> int:
    found = 0
    while squares:
        squares &= squares - 1
        found += 1
    return found


@compiled
def value(mine: int, theirs: int, table: Array) -> int:
    if reaches(mine, theirs, WIN, table):
        return WIN
    return DRAW if reaches(mine, theirs, DRAW, table) else LOSS


@compiled
def reaches(mine: int, theirs: int, goal: int, table: Array) -> bool:
    """Say whether the mover can get at least `goal`, which is a draw or a win.

    Neither side may have a line yet.
    """
    filled = mine | theirs
    if threats_of(mine, filled) & playable(filled):
        return True
    if count(filled) == SQUARES:
        return goal == DRAW
    scratch = np.zeros((SQUARES + 1, STRIDE), np.int64)
    return bool(_search(mine, theirs, count(filled), goal, table, scratch))


@compiled
def _key(mine: int, filled: int, marks: int) -> int:
    key = mine + filled
    return min(key, mirrored(key)) if marks < _MIRROR_UNTIL else key


@njit(nogil=True, _nrt=False)
def _slot(table: Array, key: int) -> int:
    """Return the first of a key's two slots, which keeps the entry that cost more work."""
    return key * _SCRAMBLE >> 30 & len(table) - 2


@njit(nogil=True, _nrt=False)
def _recall(table: Array, key: int) -> int:
    slot = _slot(table, key)
    first, second = table[slot], table[slot + 1]
    return int(first if first >> _KEY == key else second if second >> _KEY == key else _UNKNOWN)


@njit(nogil=True, _nrt=False)
def _store(table: Array, key: int, known: int, goal: int, is_reached: bool, nodes: int) -> None:
    lower = goal if is_reached else known & 3
    upper = known >> _UPPER & 3 if is_reached else goal - 1
    work = known >> _WORK & 63
    while nodes >> work:
        work += 1
    slot = _slot(table, key)
    first = table[slot]
    if first >> _KEY != key and first >> _WORK & 63 > work:
        slot += 1
    elif first >> _KEY != key:
        table[slot + 1] = first
    table[slot] = key << _KEY | work << _WORK | upper << _UPPER | lower


@njit(nogil=True, _nrt=False)
def _choices(
    mine: int, theirs: int, their_threats: int, marks: int, goal: int, table: Array, row: Array
) -> int:
    """Put the moves to search in `row`, best first, and return their number.

    Return -1 instead if a move is already known to reach `goal`. Each entry is the move's bit, with
    a rank in the bits above the board. A move that leaves more threats ranks higher.
    """
    filled, found = mine | theirs, 0
    moves = safe_moves(filled, their_threats)
    for col in CENTRE_FIRST:
        move = moves & FIRST_COLUMN << STRIDE * col
        if not move:
            continue
        after, threats = filled | move, threats_of(mine | move, filled | move)
        is_xs_reply = marks % 2 == 1
        if (
            not safe_moves(after, threats)
            or follow_up(theirs, mine | move, threats, is_xs_reply) >= goal
        ):
            return -1
        known = _recall(table, _key(theirs, after, marks + 1)) if marks < _PEEK_UNTIL else _UNKNOWN
        if WIN - (known >> _UPPER & 3) >= goal:
            return -1
        if WIN - (known & 3) >= goal:
            rank = count(threats & ~(their_threats << 1)) * STRIDE + STRIDE - 1 - found
            entry, place = rank << STRIDE * STRIDE | move, found
            while place and row[place - 1] < entry:
                row[place] = row[place - 1]
                place -= 1
            row[place] = entry
            found += 1
    return found


# Numba's runtime is off, because it would count the references to both arrays at every call.
@njit("boolean(int64, int64, int64, int64, int64[::1], int64[:, ::1])", nogil=True, _nrt=False)
def _search(mine: int, theirs: int, marks: int, goal: int, table: Array, scratch: Array) -> bool:
    """Say whether the mover, who cannot win at once, can get at least `goal`.

    `scratch` has a row of moves for each turn, and then a row that counts the nodes.
    """
    scratch[SQUARES, 0] += 1
    filled, their_goal = mine | theirs, WIN + 1 - goal
    their_threats = threats_of(theirs, filled)
    moves = safe_moves(filled, their_threats)
    if not moves or marks >= SQUARES - 2:
        return moves != 0 and goal == DRAW
    if not moves & moves - 1:
        return not _search(theirs, mine | moves, marks + 1, their_goal, table, scratch)
    if follow_up(mine, theirs, their_threats, marks % 2 == 0) >= their_goal:
        return False
    key = _key(mine, filled, marks)
    known = _recall(table, key)
    if known & 3 >= goal or known >> _UPPER & 3 < goal:
        return bool(known & 3 >= goal)
    row, start, is_reached = scratch[marks], scratch[SQUARES, 0], False
    found = _choices(mine, theirs, their_threats, marks, goal, table, row)
    if found < 0:
        return True
    for place in range(found):
        move = row[place] & bits.BOARD
        if not _search(theirs, mine | move, marks + 1, their_goal, table, scratch):
            is_reached = True
            break
    _store(table, key, known, goal, is_reached, scratch[SQUARES, 0] - start)
    return is_reached
