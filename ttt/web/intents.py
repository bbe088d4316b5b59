"""List every intent, which is something that a player can ask for, such as `undo`.

A button names its intent, and any values, in its `data-do` attribute.

Each row of INTENTS starts with the feature whose method `on_NAME` handles the intent. The rest of
the row is the intent's policy: any of the flags below, and the scope in which its download and
other slow work run. The default scope is SHEET.
"""

import sys
from typing import Any

from ttt.sentences import say
from ttt.web.tasks import ACTIVITY, POSITION, SHEET, VISIT

# An intent closes the open sheet, unless it has one of the first two flags.
IN_SHEET = "in sheet"  # The sheet stays, and so does its work.
NEXT_SHEET = "next sheet"  # The sheet stays until the handler replaces it.
AIMS = "aims"  # It keeps the aim, which any other intent cancels.
UNDOES = "undoes"  # It keeps the offer of an undo, which any other intent on the board ends.
REPEATS = "repeats"  # It is meant to be pressed again and again, so a double tap counts twice.
TEXT = "text"  # Its values are lines of text, and not words.
BOOKMARK = "bookmark"  # A reload repeats it if its activity was open or still downloading.
# The card says one of these while the intent's slow work runs.
LOOKING = say("Let me look…")
PREPARING = say("Getting ready…")

# These three come with the start. loader.py fetches each of the others when it is first wanted.
CONTROLS, LINKS, SHARING = "controls", "links", "sharing"
ANALYSIS = "ttt.web.study.analysis:Analysis"
LIVE = "ttt.web.remote.live:LivePlay"
REMOTE = "ttt.web.remote.feature:RemotePlay"
STUDY_VIEW = "ttt.web.view.study:StudyView"
_CHOICES = "ttt.web.sheets.choices:Choices"
_EMBEDDING = "ttt.web.sheets.embedding:Embedding"
_FILES = "ttt.web.sheets.files:Files"
_GAMES = "ttt.web.sheets.games:Games"
_PASTING = "ttt.web.sheets.pasting:Pasting"
_PUZZLES = "ttt.web.puzzles.feature:Puzzles"
_SPEECH = "ttt.web.sheets.speech:Speech"
_STUDY = "ttt.web.study.feature:Studies"

INTENTS: dict[str, tuple[str, ...]] = {
    "play": (CONTROLS, POSITION),
    "tap": (CONTROLS, POSITION, AIMS),
    "aim": (CONTROLS, POSITION, AIMS),
    "nudge": (CONTROLS, POSITION, AIMS, REPEATS),
    "undo": (CONTROLS, POSITION, AIMS, UNDOES, REPEATS),
    "redo": (CONTROLS, POSITION, REPEATS),
    "jump": (CONTROLS, POSITION),
    "step": (CONTROLS, POSITION),
    "practise": (CONTROLS, POSITION),
    "bring_back": (CONTROLS, POSITION),
    "new_game": (CONTROLS,),
    "rules": (CONTROLS,),
    "opponent": (CONTROLS,),
    "you": (CONTROLS,),
    "switch": (CONTROLS,),
    "my_game": (CONTROLS,),
    "resume": (CONTROLS,),
    "leave": (CONTROLS,),
    "restore": (CONTROLS,),
    "close": (CONTROLS, NEXT_SHEET),
    "reload": (CONTROLS, IN_SHEET),
    "link": (LINKS, TEXT),
    "share": (SHARING,),
    "copy": (SHARING,),
    "open": (_CHOICES, NEXT_SHEET),
    "how": (_CHOICES, NEXT_SHEET),
    "toggle": (_CHOICES, IN_SHEET),
    "size": (_CHOICES, NEXT_SHEET, TEXT),
    "names": (_CHOICES, NEXT_SHEET, TEXT),
    "same_player": (_CHOICES, NEXT_SHEET),
    "language": (_CHOICES, NEXT_SHEET),
    "games": (_GAMES, NEXT_SHEET),
    "ask_remove": (_GAMES, NEXT_SHEET),
    "remove": (_GAMES, NEXT_SHEET),
    "ask_remove_old": (_GAMES, NEXT_SHEET),
    "remove_old": (_GAMES,),
    "ask_reset": (_GAMES, NEXT_SHEET),
    "reset_score": (_GAMES,),
    "download": (_FILES, IN_SHEET),
    "load": (_FILES, IN_SHEET),
    "own_file": (_FILES, NEXT_SHEET),
    "paste": (_PASTING, NEXT_SHEET, TEXT),
    "read_as": (_PASTING, NEXT_SHEET),
    "embed": (_EMBEDDING,),
    "copy_embed": (_EMBEDDING, IN_SHEET),
    "say_last": (_SPEECH, POSITION),
    "say_lines": (_SPEECH, POSITION),
    "hint": ("ttt.web.hints:Hints", POSITION, LOOKING),
    "explain_analysis": (ANALYSIS,),
    "review": (_STUDY, POSITION, LOOKING),
    "study": (_STUDY, POSITION, LOOKING),
    "try_move": (_STUDY, POSITION, LOOKING),
    "follow": (_STUDY, POSITION, LOOKING),
    "resume_review": (_STUDY, BOOKMARK, PREPARING),
    "study_link": (_STUDY, BOOKMARK, TEXT, PREPARING),
    "study_moves": (_STUDY, NEXT_SHEET, TEXT),
    "turning_point": (_STUDY, POSITION),
    "show_why": (_STUDY, ACTIVITY),
    "reveal": (_STUDY, POSITION),
    "next_move": (_STUDY, POSITION, REPEATS),
    "to_game": (_STUDY, POSITION),
    "variation": (_STUDY, ACTIVITY),
    "drop_variation": (_STUDY, IN_SHEET),
    "study_menu": (_STUDY, NEXT_SHEET),
    "ask_play_on": (_STUDY, NEXT_SHEET),
    "play_on": (_STUDY, POSITION),
    "set_up": (_STUDY, BOOKMARK, PREPARING),
    "change_brush": (_STUDY, POSITION, REPEATS),
    "clear_marks": (_STUDY, POSITION),
    "puzzles": (_PUZZLES, NEXT_SHEET),
    "puzzle": (_PUZZLES, BOOKMARK, PREPARING),
    "shared_puzzle": (_PUZZLES, BOOKMARK, TEXT, PREPARING),
    "tutorial": ("ttt.web.tutorial:Tutorial", BOOKMARK, PREPARING),
    "migrate": ("ttt.web.migration:Migration", VISIT),
    "remote_link": (REMOTE, BOOKMARK, TEXT, PREPARING),
    "send": (REMOTE,),
    "share_by_link": (REMOTE,),
    "by_link": (REMOTE,),
    "rematch": (REMOTE, POSITION),
    "go_live": (LIVE, ACTIVITY, PREPARING),
    "continue_here": (LIVE, ACTIVITY, PREPARING),
    "cancel_claim": (LIVE,),
    "show_code": (LIVE,),
    "take_back": (LIVE, POSITION),
    "answer": (LIVE, POSITION),
    "accept": (LIVE, POSITION),
    "ask_resign": (LIVE,),
    "resign": (LIVE, ACTIVITY),
    "call_off": (LIVE, POSITION),
    "live_options": (LIVE,),
    "private_link": (LIVE, NEXT_SHEET),
    "copy_private_link": (LIVE, IN_SHEET),
}
# These keys work only while the board has the focus, so that they never get in the way of assistive
# software.
BOARD_KEYS = (
    ("u", "undo", say("Undo")),
    ("r", "redo", say("Redo")),
    ("h", "hint", say("Hint")),
    ("l", "say_last", say("Say the last move")),
    ("a", "say_lines", say("Say the lines through a square")),
)


def class_named(name: str) -> Any:
    """Import and return the class that `module:Class` names. Its module must be downloaded."""
    module, own_name = name.split(":")
    __import__(module)
    return getattr(sys.modules[module], own_name)


def scope_of(intent: str) -> str:
    """Return the scope in which the slow work of `intent` runs."""
    return ([one for one in (POSITION, ACTIVITY, VISIT) if one in INTENTS[intent]] + [SHEET])[0]


def values_of(intent: str, text: str) -> list[str]:
    """Split the text after an intent's name into the arguments for its handler."""
    return text.split("\n") if TEXT in INTENTS[intent] else text.split()
