"""How much a student's file may take. docs/workshop.md states the same figures."""

from ttt.rules.marks import EMPTY
from ttt.rules.state import GameState

FILE_BYTES = 100_000
LOAD_SECONDS = 15.0  # For the code outside any function.
ANSWER_SECONDS = 3.0
MOVE_SECONDS = 10.0  # In a league, and beyond the 3×3 games that can be searched to the end.
GRADING_SECONDS = 600.0  # For each function.
STRIKES = 3  # Grading gives up on a function that has had to be ended so many times.
SHOWN_CHARACTERS = 10_000
FLOOD_CHARACTERS = 100_000  # In one call.

# By the free squares. With nine, an uncached minimax visits 549,946 positions.
SEARCH_SECONDS = {7: 6.0, 8: 30.0, 9: 180.0}


def patience(game: GameState) -> float:
    """The seconds for a move, where nobody has chosen them."""
    if game.rules.name not in ("classic", "misere"):
        return MOVE_SECONDS
    free = sum(row.count(EMPTY) for row in game.board)
    return SEARCH_SECONDS.get(free, ANSWER_SECONDS)
