"""All that a player can ask for. A button names its intent, and a value, in `data-do`."""

from typing import TYPE_CHECKING

from ttt.sentences import say

if TYPE_CHECKING:
    from collections.abc import Awaitable, Callable
    from typing import Literal

    # fmt: off
    Intent = Literal[
        # controls.py
        "play", "tap", "aim", "nudge", "undo", "redo", "jump", "step", "new_game", "rules",
        "opponent", "you", "challenge", "switch", "practise", "my_game", "resume", "leave",
        "restore", "close", "reload",
        # links.py
        "link", "paste", "share", "copy", "go_live", "by_link",
        # Features, in the order of FEATURES.
        "open", "how", "toggle", "size", "names", "language", "games", "ask_remove", "remove",
        "reset_score", "download", "load", "embed", "copy_embed", "say_last", "say_lines", "hint",
        "analyse", "explain_analysis", "review", "study", "try_move", "resume_review", "follow",
        "study_link", "study_moves", "study_set_up", "turning_point", "show_why", "reveal",
        "next_move", "to_game", "variation", "drop_variation", "study_menu", "ask_paste",
        "ask_play_on", "play_on", "set_up", "change_brush", "clear_marks", "puzzles", "puzzle",
        "shared_puzzle", "reply", "warm_up", "offer", "tutorial", "migrate", "take_seat",
        "keep_live", "live_link", "show_code", "take_back", "answer", "ask_resign", "resign",
        "rematch", "adopt",
    ]
    # fmt: on
    # What a handler has left to do. The app runs it in the background, and draws again after it.
    Work = Awaitable[None]
    Handlers = dict[Intent, Callable[[str], Work | None]]

# A feature is fetched when one of its intents is first asked for: see loader.py.
FEATURES: "dict[str, tuple[Intent, ...]]" = {
    "ttt.web.sheets.choices:Choices": ("open", "how", "toggle", "size", "names", "language"),
    "ttt.web.sheets.games:Games": ("games", "ask_remove", "remove", "reset_score"),
    "ttt.web.sheets.files:Files": ("download", "load"),
    "ttt.web.sheets.embedding:Embedding": ("embed", "copy_embed"),
    "ttt.web.sheets.speech:Speech": ("say_last", "say_lines"),
    "ttt.web.coaching.hints:Hints": ("hint",),
    "ttt.web.study.analysis:Analysis": ("analyse", "explain_analysis"),
    "ttt.web.study.opening:Studies": (
        "review", "study", "try_move", "resume_review", "follow", "study_link", "study_moves",
        "study_set_up",
    ),
    "ttt.web.study.steps:Steps": (
        "turning_point", "show_why", "reveal", "next_move", "to_game", "variation",
        "drop_variation", "study_menu", "ask_paste", "ask_play_on", "play_on",
    ),
    "ttt.web.study.setup:SettingUp": ("set_up", "change_brush", "clear_marks"),
    "ttt.web.puzzles.feature:Puzzles": ("puzzles", "puzzle", "shared_puzzle"),
    "ttt.web.computer.opponent:Opponent": ("reply", "warm_up"),
    "ttt.web.offers:Offers": ("offer",),
    "ttt.web.tutorial:Tutorial": ("tutorial",),
    "ttt.web.migration:Migration": ("migrate",),
    "ttt.web.live.feature:Live": (
        "take_seat", "keep_live", "live_link", "show_code", "take_back", "answer", "ask_resign",
        "resign", "rematch", "adopt",
    ),
}  # fmt: skip
# The features in these packages of ttt.web have a file in static/css/, which comes with them.
STYLED = ("puzzles", "study")
# These were chosen from the position shown, and are dropped if another tab has changed it.
ABOUT_THE_POSITION: "tuple[Intent, ...]" = (
    "play", "tap", "aim", "nudge", "undo", "redo", "jump", "step", "practise", "answer",
)  # fmt: skip
# These show at once that their feature is on its way, and lapse if the position changes meanwhile.
AWAITED: "tuple[Intent, ...]" = ("hint", "review", "study", "try_move")
# Any other intent cancels the aim.
AIMING: "tuple[Intent, ...]" = ("tap", "aim", "nudge")
# These are meant to be pressed again and again. A double tap on any other counts once.
REPEATING: "tuple[Intent, ...]" = ("nudge", "undo", "redo", "next_move", "change_brush")
# Any other intent closes the sheet that is open.
WITHIN_A_SHEET: "tuple[Intent, ...]" = (
    "open", "how", "toggle", "size", "names", "language", "paste", "games", "ask_remove", "remove",
    "download", "load", "copy_embed", "puzzles", "drop_variation", "study_menu", "ask_paste",
    "ask_play_on",
)  # fmt: skip
# What an activity may leave as its bookmark.
BOOKMARKS: "tuple[Intent, ...]" = ("resume_review", "set_up", "puzzle", "shared_puzzle", "tutorial")
# Plain letters work only on the board, so that they never get in the way of assistive software.
BOARD_KEYS: "tuple[tuple[str, Intent, str], ...]" = (
    ("u", "undo", say("Undo")),
    ("r", "redo", say("Redo")),
    ("h", "hint", say("Hint")),
    ("l", "say_last", say("Say the last move")),
    ("a", "say_lines", say("Say the lines around a square")),
)
