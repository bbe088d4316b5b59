"""Define what an activity is: ordinary play, a study, a set-up, a puzzle or a lesson.

One activity controls the board at a time.
"""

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
    """An activity holds the position on the board, and decides what a move or Undo does there."""

    kind: str
    hides_game: bool  # It is true if the board has nothing to do with the tab's game.

    @property
    def game(self) -> GameState:
        """Return the position that the board shows."""

    @property
    def link(self) -> str:
        """Return the URL fragment that Share sends. It is empty in ordinary play."""

    @property
    def bookmark(self) -> str:
        """Return the intent, with its values, that opens this activity again after a reload."""

    @property
    def is_players_turn(self) -> bool: ...

    def play(self, move: Move) -> None:
        """Play `move`, or raise IllegalMoveError and leave the position as it was."""

    def look_at(self, count: int) -> None:
        """Show the position after `count` moves of the view's history."""

    def undo(self) -> bool: ...
    def redo(self) -> bool: ...
    def view(self) -> "ActivityView": ...
    def after_change(self) -> None: ...
    def at_new_position(self) -> None: ...


# An activity's `kind` is one of these.
PLAY, STUDY, SET_UP, PUZZLE, LESSON = "play", "study", "set-up", "puzzle", "lesson"


class ActivityView:
    """This view holds what an activity says about the position on the board.

    The activity makes a new view for each drawing, and each feature then adds its own part.
    """

    def __init__(self, name: str, score: Scoreline | str) -> None:
        self.name = name  # This names the opponent, or else the activity.
        self.score = score
        self.detail = ""  # It follows `X to move` or `X wins`.
        # This is the part of the status to show: STANDING, DETAIL, or "" if the seats and the card
        # say enough.
        self.headline = ""
        self.actions: tuple[str, ...] = ACTIONS
        self.way_out: Button | None = None  # This button in the bar leaves the activity.
        self.has_door = False  # The front door may show: see Door, in model.py.
        self.is_brief = False  # A phone leaves out the graph and the list of moves.
        self.card = Card("", [])
        self.message: Card | None = None  # This temporary message hides the card's text.
        self.pinned = ""  # This text stays visible beside any message.
        self.offer: Offer | None = None
        self.history = History([], 0)
        self.can_undo = False
        self.outcome = ""  # This is WON, LOST or DRAWN. With two at this screen, any win is WON.
        self.by_resigning = ""  # This is the result, if the game ended by resignation.
        self.names_squares = False  # If the text names squares, even 3×3 shows its coordinates.
        self.cues: dict[Move, str] = {}  # A square may be `noted` or `advised`.
        self.labels: dict[Move, Label] = {}
        self.mistake: Move | None = None
        self.numbers: dict[Move, int] = {}  # They show on the marks.
        self.hint: Hint | None = None  # An activity may give a hint in place of the engine's.
        self.no_hint = self.no_link = ""  # These say why Hint or Share is not available.
        self.graph: Graph | None = None
        self.outlook: Outlook | None = None
        self.legend = ""  # It explains the labels, when there is nothing else to say.
        self.progress: Progress | None = None
        self.engine = ""  # This says where the computer found its last move: `page` or `worker`.
        self.live = LiveView()


class Listener:
    """A listener is an activity or a feature that the app tells about changes.

    A subclass overrides only the methods that it needs.
    """

    def after_change(self) -> None:
        """React to a change. The app calls this after every intent, and whenever a task ends."""

    def at_new_position(self) -> None:
        """React to a new position. The app calls this once for each position on the board."""

    def describe(self, view: ActivityView) -> None:
        """Add to the activity's view. The app calls this on every feature at every drawing."""


class Exercise(Listener):
    """An exercise is a puzzle, a lesson or a set-up. It has no list of moves and no Redo."""

    hides_game = True

    def redo(self) -> bool:
        return False

    def look_at(self, count: int) -> None:
        pass
