"""Define the view model, which describes everything on the page as plain data.

`present/` builds it, and `view/` paints it.
"""

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from ttt.rules.moves import Move
from ttt.rules.position import Region, Rules

if TYPE_CHECKING:
    from ttt.web.study.model import Graph, Outlook


class Button:
    """A button asks for an intent, with an optional value.

    `spoken` is its name for a screen reader, if the label does not say enough.
    """

    # A picture helps a player who cannot read. It names a symbol in index.html, or a level.
    picture = ""

    def __init__(
        self, label: str, intent: str, value: str = "", spoken: str = "", main: bool = False
    ) -> None:
        self.label, self.intent, self.value = label, intent, value
        self.spoken, self.is_main = spoken, main
        self.is_enabled = True

    def pictured(self, picture: str) -> "Button":
        """Give the button a picture, and return the button."""
        self.picture = picture
        return self

    def only_if(self, holds: bool) -> "Button":
        """Disable the button unless `holds`, and return the button.

        A disabled button keeps its place, so that no other button slides under a finger.
        """
        self.is_enabled = holds
        return self


class Sheet:
    """A sheet is the content of the dialog: a title, and HTML that is already escaped.

    A subclass may keep the HTML up to date, or add rows.
    """

    def __init__(self, title: str, html: str) -> None:
        self.title, self._html = title, html
        self.rows: list[str] = []
        self.problem = ""

    @property
    def html(self) -> str:
        return self._html


class LiveView:
    """This view holds what the page shows of a live game, apart from its card.

    It is empty for any other game.
    """

    def __init__(self, state: str = "", address: str | None = "") -> None:
        self.state = state  # This becomes the attribute `data-live`.
        self.address = address  # This fragment goes in the address bar. None changes nothing.
        self.delivery = ""
        # `friend` becomes the attribute `data-friend`, and `presence` is shown on the friend's
        # card.
        self.friend = self.presence = ""
        self.link = self.code = ""  # These are an invitation and the SVG of its QR code.
        self.awaits_move = False


def is_small(rules: Rules) -> bool:
    """Say whether the board is 3×3."""
    return rules.rows * rules.cols == 9


def is_roomy(rules: Rules) -> bool:
    """Say whether a square has room for a Label of whole words."""
    return max(rules.rows, rules.cols) <= 4


# A card is a message beside the board, with its buttons.
Card = NamedTuple("Card", [("text", str), ("buttons", "list[Button]")])
# An offer suggests what to do next.
Offer = NamedTuple("Offer", [("text", str), ("button", Button)])
# An alert is text for an ARIA live region. A new `serial` makes it speak the same text again.
Alert = NamedTuple("Alert", [("text", str), ("serial", int)])

# This says how far long work has come. The open sheet shows it too if `is_library_work`.
Progress = NamedTuple("Progress", [("text", str), ("percent", int), ("is_library_work", bool)])
# A label is the text on a square. `tone` is win, draw, loss or guess.
Label = NamedTuple("Label", [("tone", str), ("text", str), ("spoken", str)])
# A look says how a cell differs from a plain cell. Each of `cues` becomes an attribute such as
# `data-last`. `tone` and `text` are as in a Label. `ghost` previews the mark that would go there.
Look = NamedTuple(
    "Look",
    [("cues", "tuple[str, ...]"), ("tone", str), ("text", str), ("spoken", str), ("ghost", str)],
)
PLAIN = Look((), "", "", "", "")
# A grid is the shape of a board. It changes only with the rules.
Grid = NamedTuple("Grid", [("rows", int), ("cols", int), ("style", str), ("label", str)])
Board = NamedTuple(
    "Board",
    [
        ("grid", Grid),
        ("marks", "list[list[str]]"),
        ("looks", "dict[Move, Look]"),  # Cells that are PLAIN are left out.
        # This names cells for a screen reader. It is a function because few change at a time.
        ("spoken", "Callable[[list[Move]], list[str]]"),
        ("mover", str),
        ("strokes", "list[tuple[Move, Move]]"),
        ("line_wins", bool),  # In misère a line loses, and is nothing to celebrate.
        ("regions", "list[Region]"),
        # These are the regions to which the move being considered would send the opponent.
        ("targets", "list[str]"),
        ("aimed", "Move | None"),
    ],
)

# These say how a game stands for one seat, or for the player at this screen.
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
# The front door offers opponents and games beside an untouched board. `seat` is the kind of
# opponent that is chosen. `game` is the current game, which is not offered.
Door = NamedTuple("Door", [("seat", str), ("game", str)])
# A side is one player's card. `mood` is ON_TURN, WON, LOST, DRAWN or "". `level` is set for the
# computer.
Side = NamedTuple(
    "Side", [("name", str), ("mark", str), ("points", int), ("mood", str), ("level", str)]
)
Scoreline = NamedTuple("Scoreline", [("first", Side), ("second", Side), ("drawn", int)])
# These are the buttons of the bottom row. Each activity says which of them are `offered`.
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
        ("is_fault", bool),  # It is false if the notice only refuses a move.
        ("card", Card),
        ("offer", "Offer | None"),
        ("outcome", str),
        ("moment", Alert),  # This names a new mark or outcome, whose sound plays once.
        ("is_muted", bool),
        ("shows_notation", bool),
        ("link", str),
        ("must_copy", bool),  # The link could not be shared or copied, so the page selects it.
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
    """Return the buttons of `card` whose labels are not among the `shown` buttons."""
    labels = [button.label for button in shown]
    return [button for button in card.buttons if button.label not in labels]
