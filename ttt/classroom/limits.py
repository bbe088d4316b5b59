"""Set the limits on the size of hand-ins, and on the time and memory of students' code.

docs/reference/workshop.md and hand-ins.md state these limits for users. The seconds apply to a
recent laptop, and time_limit.py gives a slower device more.
"""

from ttt.rules.marks import EMPTY
from ttt.rules.state import GameState

FILE_BYTES = 100_000
FILES_BESIDE = 20
TEXT_MEGABYTES = 20  # This applies to a table of links, and to a notebook with its pictures.
TABLE_ROWS = 5_000
ZIP_MEGABYTES = 250
UNPACKED_MEGABYTES = 500
ZIP_FILES = 20_000
ZIP_DEPTH = 3  # A class's zip may hold a student's, which may hold one more.
STUDENTS = 1_000
LEAGUE_PLAYERS = 100  # Only the page has this limit.
MEMORY_MEGABYTES = 500
LOAD_SECONDS = 15.0  # This is for the code outside any function.
ANSWER_SECONDS = 3.0
PROGRAM_SECONDS = 5.0  # This is for one whole console game.
MOVE_SECONDS = 10.0  # This is for a move in a game too large to search to its end.
GRADING_SECONDS = 1200.0  # This is for all the cases of one test together.
MOST_RUNAWAYS = 3  # Grading gives up on code that has had to be ended so many times.
SHOWN_CHARACTERS = 10_000
SLEEP_SECONDS = 5.0  # Run cuts a longer sleep to this. Grading skips every sleep.

# The keys count the free squares. With nine, an uncached minimax visits 549,946 positions.
SEARCH_SECONDS = {7: 6.0, 8: 30.0, 9: 180.0}


def seconds_for_move(game: GameState) -> float:
    """Return the seconds that a bot gets for a move in `game`, if nobody has chosen a limit."""
    if game.rules.name not in ("classic", "misere"):
        return MOVE_SECONDS
    free = sum(row.count(EMPTY) for row in game.board)
    return SEARCH_SECONDS.get(free, ANSWER_SECONDS)
