"""Work out the player's stars and runs of results from the score. They are not stored."""

from ttt.levels import LEVELS, is_unbeatable
from ttt.match.library import Library
from ttt.match.record import Record
from ttt.match.seats import seat_for
from ttt.rules.position import Rules

RUN = 3
# A run is looked for among this many of the newest games.
_RECENT = 20


def count_star_games(library: Library, rules: Rules, level: str) -> int:
    """Count the games that earn this star: wins, and draws if the level cannot be beaten."""
    record = Record(rules.name, seat_for(level), player=library.settings.player)
    won, _, drawn = library.score(record)
    return won + drawn if draw_earns_star(rules, level) else won


def draw_earns_star(rules: Rules, level: str) -> bool:
    """Say whether a draw earns the star, because the level cannot be beaten at this game."""
    return level == LEVELS[-1] and is_unbeatable(rules)


def next_level(library: Library, rules: Rules) -> str:
    """Return the easiest level whose star is not earned yet, or else `expert`."""
    return next(
        iter([one for one in LEVELS if not count_star_games(library, rules, one)]), "expert"
    )


def is_on_a_run(library: Library, score_name: str, outcome: str) -> bool:
    """Say whether the latest RUN results in that score all have `outcome`: `won` or `drawn`."""
    points = [library.scores.point(one) for _, one in zip(range(_RECENT), library.ids("changed"))]
    latest = [point for point in points if point.get("score") == score_name][:RUN]
    return len([point for point in latest if point.get(outcome)]) == RUN
