"""Define the study's part of the view model, which view/study.py paints.

It is apart from ttt/web/model.py so that it stays out of the first download.
"""

from typing import NamedTuple

# A point is one position on the graph. `score` is X's. `turning` is the mark that makes a mistake
# from this position, or "".
Point = NamedTuple(
    "Point",
    [
        ("move", int),
        ("score", "float | None"),
        ("is_proved", bool),
        ("turning", str),
        ("has_line", bool),
    ],
)
# `shown` is the position on the board, or where a line left the game. `spoken` describes it.
Graph = NamedTuple("Graph", [("points", "list[Point]"), ("shown", int), ("spoken", str)])

# A lead fills the bar. `score` is X's, `text` says who leads, and `state` says whether the engine
# is still at work. Once it has stopped, `spoken` tells a screen reader the result.
Lead = NamedTuple(
    "Lead",
    [("score", float), ("is_proved", bool), ("text", str), ("state", str), ("spoken", str)],
)
# A choice is one of the best moves. `rest` is how its line goes on, and `worth` says who would
# lead.
Choice = NamedTuple(
    "Choice",
    [
        ("letter", str),
        ("square", str),
        ("rest", str),
        ("worth", str),
        ("is_proved", bool),
        ("spoken", str),
    ],
)
# Where the choices would give an answer away, a button labelled `veil` takes their place.
Outlook = NamedTuple("Outlook", [("lead", Lead), ("choices", "list[Choice]"), ("veil", str)])
