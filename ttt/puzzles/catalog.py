"""List the sets of puzzles, and find a puzzle by its number or name.

Saves hold the numbers and links hold the names, so neither may change.
"""

from ttt.puzzles.course import BRIEFS, KINDS, PLAN
from ttt.puzzles.forced import ForcedWin
from ttt.puzzles.sets import gomoku, gravity, infinite, ultimate
from ttt.rules.notation import is_number, quoted
from ttt.sentences import say, say_count

LONGEST_WIN = 5
# Another set here would change the daily puzzle, and so two releases would disagree on it.
_DAILY_SETS = ("infinite", "ultimate", "gomoku")
# This prime does not divide the pool's size, so every puzzle has its day before any comes again. It
# is about 0.38 of that size, which keeps neighbouring days far apart in the pool.
_DAILY_STRIDE = 73


class PuzzleSet:
    """A puzzle set has the `name` of its rules, and one equal group for each of its `headings`."""

    def __init__(self, name: str, numbers: range, headings: list[str], texts: list[str]) -> None:
        self.name, self.numbers = name, numbers
        self._headings, self._texts = headings, texts

    def groups(self) -> list[tuple[str, range]]:
        size, first = len(self.numbers) // len(self._headings), self.numbers[0]
        return [
            (heading, range(first + index * size, first + (index + 1) * size))
            for index, heading in enumerate(self._headings)
        ]

    def place_of(self, number: int) -> int:
        """Return a puzzle's place in this set, counted from 1 as the player sees it."""
        return number - self.numbers[0] + 1

    def name_of(self, number: int) -> str:
        """Return the name that a link uses for a puzzle, such as `gomoku-17`."""
        return f"{self.name}-{self.place_of(number)}"

    def forced_win(self, number: int) -> ForcedWin:
        return ForcedWin(self.name, self._texts[self.place_of(number) - 1])

    def next_unsolved(self, solved: list[int], after: int | None = None) -> int | None:
        """Return the next unsolved puzzle after `after`, going round to the start if need be.

        Return None if every puzzle other than `after` is solved.
        """
        done = set(solved)
        unsolved = [one for one in self.numbers if one not in done and one != after]
        later = [one for one in unsolved if after is not None and one > after]
        return (later or unsolved)[0] if unsolved else None

    def to_go_on_with(self, solved: list[int]) -> int:
        """Return the first unsolved puzzle, or the first puzzle if all are solved."""
        return self.next_unsolved(solved) or self.numbers[0]


def win_in(count: int) -> str:
    return say_count("Win in {count} move", "Win in {count} moves", count)


def _forced_wins(name: str, first: int, text: str) -> PuzzleSet:
    texts, headings = text.split("\n\n"), [win_in(count + 1) for count in range(LONGEST_WIN)]
    return PuzzleSet(name, range(first, first + len(texts)), headings, texts)


# The classic puzzles are not stored. classic.py finds them anew each time.
CLASSIC = PuzzleSet("classic", range(len(PLAN)), [BRIEFS[kind] for kind in KINDS], [])
FORCED = (
    _forced_wins("infinite", 1000, infinite.PUZZLES),
    _forced_wins("ultimate", 2000, ultimate.PUZZLES),
    _forced_wins("gomoku", 3000, gomoku.PUZZLES),
    _forced_wins("gravity", 4000, gravity.PUZZLES),
)
SETS = (CLASSIC,) + FORCED


def set_of(number: int) -> PuzzleSet:
    """Return the set that has puzzle `number`. Raise ValueError if no set has it."""
    for puzzles in SETS:
        if number in puzzles.numbers:
            return puzzles
    raise ValueError(say("No puzzle has the number {number}.", number=number))


def set_named(name: str) -> PuzzleSet:
    """Return the set called `name`. Raise ValueError if there is none."""
    for puzzles in SETS:
        if puzzles.name == name:
            return puzzles
    raise ValueError(
        say(
            "There are no puzzles called {word}. Choose daily, or one of {names}.",
            word=quoted(name),
            names=", ".join([puzzles.name for puzzles in SETS]),
        )
    )


def number_named(text: str, solved: list[int]) -> int:
    """Return the number of the puzzle that `text` names, such as `gomoku-17`.

    A bare `gomoku` means that set's first unsolved puzzle. Raise ValueError for a bad name.
    """
    name, dash, place = text.partition("-")
    puzzles = set_named(name)
    if not dash:
        return puzzles.to_go_on_with(solved)
    if not is_number(place) or not 1 <= int(place) <= len(puzzles.numbers):
        raise ValueError(
            say(
                "The {name} puzzles go from 1 to {count}, so there is no {word}.",
                name=name,
                count=len(puzzles.numbers),
                word=quoted(place),
            )
        )
    return puzzles.numbers[int(place) - 1]


def daily_number(day: int) -> int:
    """Return the number of the puzzle for `day`, which counts days from 1970.

    Everybody gets the same puzzle on the same date. Wins in one move are left out as too easy.
    """
    pool = [
        one for name in _DAILY_SETS for _, group in set_named(name).groups()[1:] for one in group
    ]
    return pool[day * _DAILY_STRIDE % len(pool)]
