"""Choose the puzzle of the day. Everybody gets the same puzzle on the same local date."""

from ttt.puzzles.catalog import set_named

# Another set here would change every day's puzzle, and so two releases would disagree on it.
_SETS = ("infinite", "ultimate", "gomoku")
# This prime does not divide the pool's size, so every puzzle has its day before any comes again. It
# is about 0.38 of that size, which keeps neighbouring days far apart in the pool.
_STRIDE = 73


def daily_number(day: int) -> int:
    """Return the number of the puzzle for `day`, which counts days from 1970.

    Wins in one move are left out, because they are too easy.
    """
    pool = [one for name in _SETS for _, group in set_named(name).groups()[1:] for one in group]
    return pool[day * _STRIDE % len(pool)]
