"""The puzzle of the day. It follows from the date in UTC alone, so everybody has the same."""

from ttt.puzzles.catalog import FORCED

_DAY_MILLISECONDS = 86_400_000
# A prime that is no factor of the pool's size, so every puzzle has its day before any comes again.
# It is about 0.38 of that size, which keeps neighbouring days far apart in the pool.
_STRIDE = 73


def daily_number(milliseconds: int) -> int:
    """For that time since 1970. A win in one move is too slight to be the puzzle of a day."""
    pool = [one for puzzles in FORCED for _, group in puzzles.groups()[1:] for one in group]
    return pool[milliseconds // _DAY_MILLISECONDS * _STRIDE % len(pool)]
