"""The view model: all that the page shows, as data. `present/` makes it, `view/` paints it."""

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from ttt.rules.moves import Move
from ttt.rules.position import Region, Rules

if TYPE_CHECKING:
    from ttt.web.study.model import Graph, Outlook


class Button:
    """`spoken` is its name for a screen reader, if the label does not say enough."""

    picture = ""  # For a player who cannot read: a symbol of index.html, or a level for its face.

    def __init__(
        self, label: str, intent: str, value: str = "", spoken: str = "", main: bool = False
    ) -> None:
        self.label, self.intent, self.value = label, intent, value
        self.spoken, self.is_main = spoken, main
        self.is_enabled = True

    def pictured(self, picture: str) -> "Button":
        self.picture = picture
        return self

    def only_if(self, holds: bool) -> "Button":
        """Disabled, it keeps its place, so that no other button slides under a finger."""
        self.is_enabled = holds
        return self


class Sheet:
    """The dialog, whose HTML is already escaped. A subclass may keep it up to date, or add rows."""

    def __init__(self, title: str, html: str) -> None:
        self.title, self._html = title, html
        self.rows: list[str] = []
        self.problem = ""

    @property
    def html(self) -> str:
        return self._html


class LiveView:
    """What the page shows of a live game besides its card. An empty one is any other game's."""

    def __init__(self, state: str = "", address: str | None = "") -> None:
        self.state = state  # `data-live`
        self.address = address  # The fragment for the address bar. None leaves it as it is.
        self.delivery = ""
        self.friend = self.presence = ""  # `data-friend`, and the words on the friend's card.
        self.link = self.code = ""  # An invitation, and the SVG of its QR code.
        self.awaits_move = False


def is_small(rules: Rules) -> bool:
    """Whether the board is 3×3."""
    return rules.rows * rules.cols == 9


def is_roomy(rules: Rules) -> bool:
    """Whether a square has room for a Label of whole words."""
    return max(rules.rows, rules.cols) <= 4


# A message beside the board.
Card = NamedTuple("Card", [("text", str), ("buttons", "list[Button]")])
# What to try next.
Offer = NamedTuple("Offer", [("text", str), ("button", Button)])
# A live region speaks again when `serial` changes, even with the same text.
Alert = NamedTuple("Alert", [("text", str), ("serial", int)])

# How far long work has come. The open sheet shows it too if it `is_library_work`.
Progress = NamedTuple("Progress", [("text", str), ("percent", int), ("is_library_work", bool)])
# Words on an empty square. `tone` is win, draw, loss or guess.
Label = NamedTuple("Label", [("tone", str), ("text", str), ("spoken", str)])
# What is special about a cell. Each of `cues` is an attribute such as `data-last`. `tone` is win,
# draw, loss or guess, for the `text` on the cell. A second touch would put `ghost` there.
Look = NamedTuple(
    "Look",
    [("cues", "tuple[str, ...]"), ("tone", str), ("text", str), ("spoken", str), ("ghost", str)],
)
PLAIN = Look((), "", "", "", "")
# The shape of a board, which changes only with the rules.
Grid = NamedTuple("Grid", [("rows", int), ("cols", int), ("style", str), ("label", str)])
Board = NamedTuple(
    "Board",
    [
        ("grid", Grid),
        ("marks", "list[list[str]]"),
        ("looks", "dict[Move, Look]"),  # Only those that are not PLAIN.
        # The names of some cells for a screen reader. Few change at a time.
        ("spoken", "Callable[[list[Move]], list[str]]"),
        ("mover", str),
        ("strokes", "list[tuple[Move, Move]]"),
        ("line_wins", bool),  # In misère a line loses, and is nothing to celebrate.
        ("regions", "list[Region]"),
        ("targets", "list[str]"),  # The regions to which the move in view would send the opponent.
        ("aimed", "Move | None"),
    ],
)

# How a game has ended for whoever is at this screen, or for one seat.
WON = "won"
LOST = "lost"
DRAWN = "drawn"
ON_TURN = "turn"

# A screen reader hears the whole status. The page shows at most one part, which `headline` names.
STANDING, DETAIL = "standing", "detail"
# `mark` is the mover's, the winner's, or DRAW.
Status = NamedTuple(
    "Status",
    [
        ("before", str),
        ("standing", str),
        ("mark", str),
        ("detail", str),
        ("after", str),
        ("headline", str),
    ],
)
Bar = NamedTuple("Bar", [("opponent", str), ("rules", str)])
# What is offered beside an untouched board: the opponents, with the kind of `seat` that is chosen,
# and the games other than `game`.
Door = NamedTuple("Door", [("seat", str), ("game", str)])
# `mood` is ON_TURN, how the game has ended for this seat, or "". `level` is the computer's.
Side = NamedTuple(
    "Side", [("name", str), ("mark", str), ("points", int), ("mood", str), ("level", str)]
)
Scoreline = NamedTuple("Scoreline", [("first", Side), ("second", Side), ("drawn", int)])
# The buttons of the bottom row. Each activity says which of them are `offered`.
ACTIONS = ("undo", "redo", "new-game", "hint", "share")
Actions = NamedTuple(
    "Actions", [("undo", bool), ("redo", bool), ("hint", bool), ("offered", "tuple[str, ...]")]
)
History = NamedTuple("History", [("line", "list[Move]"), ("shown", int)])
Page = NamedTuple(
    "Page",
    [
        ("title", str),
        ("activity", str),
        ("is_brief", bool),  # A phone leaves out the graph and the list of moves.
        ("bar", Bar),
        ("way_out", "Button | None"),  # Every activity but playing has one, in the bar.
        ("door", "Door | None"),
        ("status", Status),
        ("board", Board),
        ("score", "Scoreline | str"),  # A title takes its place in a puzzle.
        ("actions", Actions),
        ("notice", Alert),
        ("is_fault", bool),  # Whether the notice is more than a refused move.
        ("card", Card),
        ("offer", "Offer | None"),
        ("outcome", str),
        ("moment", Alert),  # To be heard once: a mark, or an outcome, that has just come about.
        ("is_muted", bool),
        ("shows_notation", bool),
        ("link", str),
        ("must_copy", bool),  # Nothing else could send the link, so it is to be selected.
        ("live", LiveView),
        ("history", History),
        ("graph", "Graph | None"),
        ("outlook", "Outlook | None"),
        ("sheet", "Sheet | None"),
        ("speech", Alert),
        ("progress", "Progress | None"),
        ("engine", str),
    ],
)


def buttons_besides(card: Card, shown: list[Button]) -> list[Button]:
    """The buttons of `card` whose labels are not among the `shown` ones."""
    labels = [button.label for button in shown]
    return [button for button in card.buttons if button.label not in labels]
