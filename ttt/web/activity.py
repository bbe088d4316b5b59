"""One activity has the board at a time: playing, a study, a set-up, a puzzle or a lesson."""

from typing import TYPE_CHECKING, Protocol

from ttt.rules.moves import Move
from ttt.rules.state import GameState
from ttt.web.model import (
    ACTIONS,
    Button,
    Card,
    History,
    Label,
    LiveView,
    Offer,
    Progress,
    Scoreline,
)

if TYPE_CHECKING:
    from ttt.coach.hints import Hint
    from ttt.web.study.model import Graph, Outlook


class Activity(Protocol):
    kind: str
    hides_game: bool  # The tab's game waits out of sight.

    @property
    def game(self) -> GameState:
        """The position shown."""

    @property
    def link(self) -> str:
        """The fragment that Share sends, unless the board is the tab's game."""

    @property
    def bookmark(self) -> str:
        """The intent, and its values, that bring it back after a reload."""

    @property
    def is_players_turn(self) -> bool: ...

    def play(self, move: Move) -> None:
        """Raises an IllegalMoveError, and then leaves the position as it was."""

    def look_at(self, count: int) -> None:
        """Show the position after `count` moves of the view's history."""

    def undo(self) -> bool: ...
    def redo(self) -> bool: ...
    def view(self) -> "ActivityView": ...
    def after_change(self) -> None: ...
    def at_new_position(self) -> None: ...


# The kinds of activity.
PLAY, STUDY, SET_UP, PUZZLE, LESSON = "play", "study", "set-up", "puzzle", "lesson"


class ActivityView:
    """What an activity says about the position shown. Each feature then adds its own part."""

    def __init__(self, name: str, score: Scoreline | str) -> None:
        self.name = name  # The opponent, or else the activity.
        self.score = score
        self.detail = ""  # It follows `X to move` or `X wins`.
        self.headline = ""  # STANDING or DETAIL, if that says more than the seats and the card do.
        self.actions: tuple[str, ...] = ACTIONS
        self.way_out: Button | None = None  # The bar's button that leaves this activity.
        self.has_door = False  # The front door may show: see Door, in model.py.
        self.is_brief = False  # A phone leaves out the graph and the list of moves.
        self.card = Card("", [])
        self.message: Card | None = None  # It passes, and meanwhile hides the card's text.
        self.pinned = ""  # No message takes its place.
        self.offer: Offer | None = None
        self.history = History([], 0)
        self.can_undo = False
        self.outcome = ""  # WON, LOST or DRAWN. With two at this screen, any win is WON.
        self.by_resigning = ""  # The result, if the board does not show it.
        self.names_squares = False  # Even 3×3 then needs its notation.
        self.cues: dict[Move, str] = {}  # A square may be `noted` or `advised`.
        self.labels: dict[Move, Label] = {}
        self.mistake: Move | None = None
        self.numbers: dict[Move, int] = {}  # They show on the marks.
        self.hint: Hint | None = None  # The activity's own, in place of the engine's.
        self.no_hint = self.no_link = ""  # Why there is none to be had.
        self.graph: Graph | None = None
        self.outlook: Outlook | None = None
        self.legend = ""  # It explains the labels, when there is nothing else to say.
        self.progress: Progress | None = None
        self.engine = ""  # Where the computer's last move was worked out.
        self.live = LiveView()


class Listener:
    """A base for activities and features. The app calls these, so each overrides what it needs."""

    def after_change(self) -> None:
        """Called after every intent, and whenever a task ends."""

    def at_new_position(self) -> None:
        """Called once for each position that the board shows."""

    def describe(self, view: ActivityView) -> None:
        """Called at every drawing, to add to the activity's view."""


class Exercise(Listener):
    """A base for a puzzle, a lesson or a set-up. It has no list of moves."""

    hides_game = True

    def redo(self) -> bool:
        return False

    def look_at(self, count: int) -> None:
        pass
