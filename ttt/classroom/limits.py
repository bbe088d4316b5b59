"""How much a student's file may take. docs/reference/workshop.md states the same figures.

The seconds are those of a recent laptop. A slower device gets more: see time_limit.py.
"""

from ttt.rules.marks import EMPTY
from ttt.rules.state import GameState

FILE_BYTES = 100_000
FILES_BESIDE = 20
TEXT_MEGABYTES = 20  # For a table of links, and for a notebook with its pictures.
TABLE_ROWS = 5_000
ZIP_MEGABYTES = 250
UNPACKED_MEGABYTES = 500
ZIP_FILES = 20_000
ZIP_DEPTH = 3  # A class's zip may hold a student's, which may hold one more.
STUDENTS = 1_000
LEAGUE_PLAYERS = 100  # In the page.
MEMORY_MEGABYTES = 500
LOAD_SECONDS = 15.0  # For the code outside any function.
ANSWER_SECONDS = 3.0
PROGRAM_SECONDS = 5.0  # For one whole console game.
MOVE_SECONDS = 10.0  # Beyond the 3×3 games, which can be searched to the end.
GRADING_SECONDS = 1200.0  # For each function, and for a console game.
MOST_RUNAWAYS = 3  # Grading gives up on code that has had to be ended so many times.
SHOWN_CHARACTERS = 10_000
SLEEP_SECONDS = 5.0  # Run cuts a longer sleep to this. Grading skips every sleep.

# By the free squares. With nine, an uncached minimax visits 549,946 positions.
SEARCH_SECONDS = {7: 6.0, 8: 30.0, 9: 180.0}


def patience(game: GameState) -> float:
    """The seconds for a move, where nobody has chosen them."""
    if game.rules.name not in ("classic", "misere"):
        return MOVE_SECONDS
    free = sum(row.count(EMPTY) for row in game.board)
    return SEARCH_SECONDS.get(free, ANSWER_SECONDS)
