"""List the engine's large parts, which the page fetches only when their game is played.

Each part is named as `module:name`. The build gives such a module a download of its own.
"""

import sys
from typing import TYPE_CHECKING, Any, NamedTuple

from ttt.rules.moves import Move

if TYPE_CHECKING:
    from ttt.rules.position import Rules

# The keys are names of rule sets.
LATE_PLAYERS = {"gravity": "ttt.engine.gravity.player:make_player"}
OPENING_TABLES = {"gravity": "ttt.engine.openings.gravity:look_up"}

# An opening is the mover's result with best play, and a move that gets it. A lost position has no
# move.
Opening = NamedTuple("Opening", [("outcome", str), ("move", "Move | None")])


def module_in(parts: dict[str, str], rules: "Rules") -> str:
    """Return the module that a page must fetch for this game, or "" if `parts` has none."""
    return parts.get(rules.name, "").split(":")[0]


def imported(name: str) -> Any:
    """Import and return the object that `module:name` refers to."""
    module, own_name = name.split(":")
    __import__(module)
    return getattr(sys.modules[module], own_name)


def opening_after(rules: "Rules", moves: list[Move]) -> Opening | None:
    """Return the opening table's entry for the position after `moves`.

    Return None if there is no entry, or if the page has not yet fetched the table.
    """
    if rules.name not in OPENING_TABLES:
        return None
    try:
        found: Opening | None = imported(OPENING_TABLES[rules.name])(moves)
    except ImportError:
        return None
    return found
