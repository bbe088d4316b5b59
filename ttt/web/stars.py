"""Stars and runs. Both are read from the score, so nothing is stored for them."""

from ttt.levels import LEVELS, is_unbeatable
from ttt.match.library import Library
from ttt.match.record import Record
from ttt.match.seats import seat_for
from ttt.rules.position import Rules

RUN = 3
# How many of the newest games are looked through for a run.
_RECENT = 20


def starring_games(library: Library, rules: Rules, level: str) -> int:
    """How many games have earned this star: wins, or draws where nobody can win."""
    record = Record(rules.name, seat_for(level), player=library.settings.player)
    won, _, drawn = library.score(record)
    return won + drawn if is_held_only(rules, level) else won


def is_held_only(rules: Rules, level: str) -> bool:
    return level == LEVELS[-1] and is_unbeatable(rules)


def next_level(library: Library, rules: Rules) -> str:
    """The easiest without a star, or else the best."""
    return next(iter([one for one in LEVELS if not starring_games(library, rules, one)]), "expert")


def is_on_a_run(library: Library, score_name: str, outcome: str) -> bool:
    """Whether the latest RUN results in that score are all `won`, or all `drawn`."""
    points = [library.scores.point(one) for _, one in zip(range(_RECENT), library.ids("changed"))]
    latest = [point for point in points if point.get("score") == score_name][:RUN]
    return len([point for point in latest if point.get(outcome)]) == RUN
