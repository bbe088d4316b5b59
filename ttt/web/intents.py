"""All that a player can ask for. A button names its intent, and a value, in `data-do`."""

from typing import TYPE_CHECKING

from ttt.sentences import say

if TYPE_CHECKING:
    from collections.abc import Awaitable, Callable
    from typing import Literal

    # fmt: off
    Intent = Literal[
        # controls.py
        "play", "aim", "nudge", "undo", "redo", "jump", "step", "new_game", "rules", "opponent",
        "you", "computer", "practise", "my_game", "resume", "leave", "restore", "close", "reload",
        # links.py
        "link", "paste", "share", "copy",
        # Features, in the order of FEATURES.
        "open", "toggle", "size", "names", "games", "ask_remove", "remove", "reset_score",
        "download", "load", "say_last", "say_lines", "hint", "review", "resume_review", "puzzle",
        "shared_puzzle", "analyse", "reply", "warm_up", "migrate",
    ]
    # fmt: on
    # What a handler has left to do. The app runs it in the background, and draws again after it.
    Work = Awaitable[None]
    Handlers = dict[Intent, Callable[[str], Work | None]]

# A feature is fetched when one of its intents is first asked for: see loader.py.
FEATURES: "dict[str, tuple[Intent, ...]]" = {
    "ttt.web.sheets.choices:Choices": ("open", "toggle", "size", "names"),
    "ttt.web.sheets.games:Games": ("games", "ask_remove", "remove", "reset_score"),
    "ttt.web.sheets.files:Files": ("download", "load"),
    "ttt.web.sheets.speech:Speech": ("say_last", "say_lines"),
    "ttt.web.coaching.hints:Hints": ("hint",),
    "ttt.web.coaching.reviews:Reviews": ("review", "resume_review"),
    "ttt.web.coaching.puzzles:Puzzles": ("puzzle", "shared_puzzle"),
    "ttt.web.coaching.analysis:Analysis": ("analyse",),
    "ttt.web.computer.opponent:Opponent": ("reply", "warm_up"),
    "ttt.web.migration:Migration": ("migrate",),
}
# These were chosen from the position shown, and are dropped if another tab has changed it.
ABOUT_THE_POSITION: "tuple[Intent, ...]" = (
    "play", "aim", "nudge", "undo", "redo", "jump", "step", "practise",
)  # fmt: skip
# Any other intent closes the sheet that is open.
WITHIN_A_SHEET: "tuple[Intent, ...]" = (
    "open", "toggle", "size", "names", "paste", "games", "ask_remove", "remove", "download", "load",
)  # fmt: skip
# What an activity may leave as its bookmark.
BOOKMARKS: "tuple[Intent, ...]" = ("resume_review", "puzzle", "shared_puzzle")
# Plain letters work only on the board, so that they never get in the way of assistive software.
BOARD_KEYS: "tuple[tuple[str, Intent, str], ...]" = (
    ("u", "undo", say("Undo")),
    ("r", "redo", say("Redo")),
    ("h", "hint", say("Hint")),
    ("l", "say_last", say("Say the last move")),
    ("a", "say_lines", say("Say the lines around a square")),
)
