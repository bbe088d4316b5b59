"""List the criteria that can earn points, for each thing that an assignment can check."""

from dataclasses import dataclass

TITLES = {
    "rows": "A win in a row",
    "columns": "A win in a column",
    "diagonals": "A win on a diagonal",
    "wins": "Every win",
    "draw": "A draw",
    "ninth_move": "A win on the ninth move",
    "ongoing": "No result too early",
    "own_mark": "A win only for the mark that has it",
    "turn_order": "Refuses marks that are out of turn",
    "after_the_end": "Refuses moves made after a win",
    "turn": "Whose turn it is",
    "free_squares": "The free squares",
    "set": "The answer is a set",
    "empty": "An empty board",
    "drawing": "The board as it is printed",
    "move": "A legal move",
    "unchanged": "Leaves its argument alone",
    "taken": "A taken square",
    "out_of_range": "A square out of range",
    "legal": "Always a legal move",
    "takes_wins": "Takes a win",
    "blocks": "Blocks",
    "never_loses": "Never loses",
    "best": "Always a best move",
    "finished": "No move in a finished game",
    "centre": "Takes the centre",
    "chance": "Plays by chance",
    "beats_easy": "Beats Easy at ultimate",
    "announcement": "Announces no wrong result",
    "x_starts": "X starts",
    "undo": "Undo",
    "empty_undo": "Undo with no moves",
    "results": "The words for the result",
    "wording": "Every printed line",
    "push": "Pushing",
    "pop": "Popping",
    "no_globals": "No global variables",
    "no_ttt": "No import of ttt",
    "input_in_main": "Input only in the main program",
}
_OUTCOMES = ("rows", "columns", "diagonals", "draw", "ninth_move", "ongoing")
_REFUSALS = ("taken", "out_of_range")


@dataclass(frozen=True)
class Job:
    """A job is something that can be checked, with the criteria that apply to it.

    The `usual` criteria get a point each, unless the assignment gives points. The `others` count
    only if it names them. Code that does nothing would meet the `passive` criteria, so they count
    only once another criterion is met.
    """

    meaning: str
    arguments: tuple[str, ...]
    usual: tuple[str, ...]
    others: tuple[str, ...] = ()
    passive: tuple[str, ...] = ()


_BOT = ("legal", "takes_wins", "blocks", "never_loses", "best")
FUNCTION_JOBS = {
    "winner": Job(
        "Returns the state of the game.",
        ("board",),
        (*_OUTCOMES, "turn_order", "after_the_end"),
        ("wins",),
        ("ongoing",),
    ),
    "has_won": Job(
        "Returns whether the mark has won.",
        ("board", "mark"),
        ("rows", "columns", "diagonals", "ninth_move", "own_mark", "ongoing"),
        ("wins",),
        ("own_mark", "ongoing"),
    ),
    "turn": Job("Returns whose turn it is.", ("board",), ("turn",)),
    "free_squares": Job(
        "Returns the free squares.", ("board",), ("free_squares",), ("set",), ("set",)
    ),
    "new_board": Job("Returns an empty board.", (), ("empty",)),
    "clear": Job("Empties the board.", ("board",), ("empty",)),
    "fill": Job("Fills a board, or an empty list, with blanks.", ("board",), ("empty",)),
    "print": Job("Prints the board.", ("board",), ("drawing",)),
    "after_move": Job(
        "Returns a new board with the move made.",
        ("board", "move"),
        ("move", "unchanged", *_REFUSALS),
        (),
        ("unchanged", *_REFUSALS),
    ),
    "mark": Job(
        "Marks a square, and returns whether it was free.",
        ("board", "row", "col"),
        ("move", "taken"),
        (),
        ("taken",),
    ),
    "take_turn": Job(
        "Reads a legal move, makes it, and returns the next mark.",
        ("board", "mark"),
        ("move", *_REFUSALS),
    ),
    "best_move": Job(
        "Returns a best move for a board.",
        ("board",),
        (*_BOT, "unchanged"),
        ("finished",),
        ("finished", "unchanged"),
    ),
    "bot": Job(
        "Returns a move for a GameState.", ("game",), _BOT, ("centre", "chance", "beats_easy")
    ),
}
GAME = Job(
    "A whole console game.",
    (),
    (*_OUTCOMES, "announcement", *_REFUSALS, "undo", "empty_undo", "drawing", "results", "wording"),
    ("x_starts",),
    ("draw", "ninth_move", "ongoing", "announcement", *_REFUSALS, "x_starts"),
)
STACK = Job("A class that keeps a stack of moves.", (), ("push", "pop"))
STATE = Job(
    "A class that keeps a game, with undo.",
    (),
    ("turn", "move", "drawing", "wins", "taken", "undo", "empty_undo"),
    (),
    ("taken", "undo", "empty_undo"),
)
STYLE_RULES = ("no_globals", "no_ttt", "input_in_main")
