"""Look up a rule set by its name."""

from ttt.rules.gravity import GravityPosition
from ttt.rules.grid import GridPosition, MiserePosition
from ttt.rules.infinite import InfinitePosition
from ttt.rules.notation import is_number, quoted, to_ascii
from ttt.rules.position import Position, Rules
from ttt.rules.ultimate import UltimatePosition
from ttt.sentences import say

MIN_SIDE = 3
MAX_SIDE = 19
MIN_RUN = 3
_MAX_NAME = 100

NAMED = (
    Rules("classic", "grid", 3, 3, 3),
    Rules("infinite", "infinite", 3, 3, 3),
    Rules("ultimate", "ultimate", 9, 9, 3),
    Rules("gomoku", "grid", 15, 15, 5),
    Rules("gravity", "gravity", 6, 7, 4),
    Rules("misere", "misere", 3, 3, 3),
)
_FAMILIES = {
    "gravity": GravityPosition,
    "grid": GridPosition,
    "infinite": InfinitePosition,
    "misere": MiserePosition,
    "ultimate": UltimatePosition,
}


def rules_named(name: str) -> Rules:
    """Return the rules for a name such as `gomoku` or `4x5-4`, or raise ValueError.

    Each game has one standard name, so `3x3-3` gives the rules that are named `classic`.
    """
    plain = "".join([char for char in to_ascii(str(name)[:_MAX_NAME]) if char.strip()]).lower()
    for typed, meant in (("×", "x"), ("–", "-"), ("è", "e"), ("È", "e")):
        plain = plain.replace(typed, meant)
    for rules in NAMED:
        if rules.name == plain:
            return rules
    rows, _, rest = plain.partition("x")
    cols, _, run = rest.partition("-")
    if is_number(rows) and is_number(cols) and is_number(run):
        return _grid_rules(int(rows), int(cols), int(run))
    names = ", ".join(rules.name for rules in NAMED)
    raise ValueError(
        say(
            "There is no game called {word}. Choose {names}, or a size such as 4x5-4.",
            word=quoted(str(name)),
            names=names,
        )
    )


def marks_fall_in(rules: Rules) -> bool:
    """Say whether marks fall in this game, so that a column is enough to name a move."""
    return _FAMILIES[rules.family].marks_fall


def empty_position(rules: Rules) -> Position:
    """Return the position before the first move."""
    return _FAMILIES[rules.family](rules)


def _grid_rules(rows: int, cols: int, run: int) -> Rules:
    if min(rows, cols) < MIN_SIDE or max(rows, cols) > MAX_SIDE:
        raise ValueError(
            say(
                "A board has {least} to {most} rows and {least} to {most} columns,"
                " so {rows}×{cols} cannot be played.",
                least=MIN_SIDE,
                most=MAX_SIDE,
                rows=rows,
                cols=cols,
            )
        )
    if not MIN_RUN <= run <= max(rows, cols):
        raise ValueError(
            say(
                "A winning line is from {least} marks up to the board's longer side"
                " ({most}), so {run} in a row cannot be played.",
                least=MIN_RUN,
                most=max(rows, cols),
                run=run,
            )
        )
    for rules in NAMED:
        if (rules.family, rules.rows, rules.cols, rules.run) == ("grid", rows, cols, run):
            return rules
    return Rules(f"{rows}x{cols}-{run}", "grid", rows, cols, run)
