"""The puzzle of the day. Everybody gets the same one on the same local date."""

from ttt.puzzles.catalog import set_named

# Another set here would change every day's puzzle, and so two releases would disagree on it.
_SETS = ("infinite", "ultimate", "gomoku")
# A prime that is no factor of the pool's size, so every puzzle has its day before any comes again.
# It is about 0.38 of that size, which keeps neighbouring days far apart in the pool.
_STRIDE = 73


def daily_number(day: int) -> int:
    """`day` counts from 1970. A win in one move is too slight to be the puzzle of a day."""
    pool = [one for name in _SETS for _, group in set_named(name).groups()[1:] for one in group]
    return pool[day * _STRIDE % len(pool)]
