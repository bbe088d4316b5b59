"""The engine's large parts, which the page fetches only when their game is played.

Each is named as `module:name`. The build gives such a module a download of its own.
"""

import sys
from typing import TYPE_CHECKING, Any, NamedTuple

from ttt.rules.moves import Move

if TYPE_CHECKING:
    from ttt.rules.position import Rules

# By the name of a rule set.
LATE_PLAYERS = {"gravity": "ttt.engine.gravity.player:make_player"}
OPENING_TABLES = {"gravity": "ttt.engine.openings.gravity:look_up"}

# The mover's result with best play, and a move that gets it. A lost position has no move.
Opening = NamedTuple("Opening", [("outcome", str), ("move", "Move | None")])


def module_in(parts: dict[str, str], rules: "Rules") -> str:
    """The module that a page must fetch for this game, or "" if `parts` has none for it."""
    return parts.get(rules.name, "").split(":")[0]


def imported(name: str) -> Any:
    module, own_name = name.split(":")
    __import__(module)
    return getattr(sys.modules[module], own_name)


def opening_after(rules: "Rules", moves: list[Move]) -> Opening | None:
    """The table's entry for a position. It is None too while the page has not got the table."""
    if rules.name not in OPENING_TABLES:
        return None
    try:
        found: Opening | None = imported(OPENING_TABLES[rules.name])(moves)
    except ImportError:
        return None
    return found
