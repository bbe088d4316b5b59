"""One activity has the board at a time: playing, a study, a puzzle or the tutorial."""

from typing import TYPE_CHECKING, Protocol

from ttt.web.model import Button, Card, History

if TYPE_CHECKING:
    from ttt.coach.hints import Hint
    from ttt.match.record import Record
    from ttt.rules.moves import Move
    from ttt.rules.state import GameState
    from ttt.web.intents import Work
    from ttt.web.model import Scoreline
    from ttt.web.study.model import Graph


class Caption:
    """What an activity says about the position shown."""

    def __init__(self, name: str, score: "Scoreline | str") -> None:
        self.name = name  # The opponent, or else the activity.
        self.score = score
        self.detail = ""  # After `X to move` or `X wins`.
        self.pinned = ""  # No passing message takes its place.
        self.card = Card("", [])
        self.history = History([], 0)
        self.can_undo = False
        self.outcome = ""  # WON, LOST or DRAWN. With two at this screen, any win is WON.
        self.is_yours = False  # `detail` tells the player of their own win.
        self.names_squares = False  # So even 3×3 needs its notation.
        self.mistake: Move | None = None
        self.advised: Move | None = None
        self.numbered: list[Move] = []  # The latest moves, to be marked from 1 up.
        self.by_resigning = ""  # The result, if the board does not show it.
        self.hint: Hint | None = None  # The activity's own, in place of the engine's.
        self.no_hint = ""  # Why there is none to be had.
        self.no_link = ""  # Why there is none to share.
        self.graph: Graph | None = None
        self.awaits_move = False  # A live game does, so the tab's title says so.
        self.elsewhere: Button | None = None  # Leads to another live game, which has news.
        self.connection = ""  # To the relays.
        self.delivery = ""  # How far the player's move has come. It changes too fast to be spoken.
        self.link = ""  # An invitation,
        self.code = ""  # and its QR code, in SVG.


class LivePlay(Protocol):
    """What the rest of the page asks of the live feature, once that has been fetched."""

    def describe(self, caption: Caption) -> None: ...
    def write_link(self, record: "Record", earlier: "Record | None") -> str: ...


class Activity(Protocol):
    @property
    def game(self) -> "GameState":
        """The position shown."""

    @property
    def link(self) -> str:
        """The fragment of a board of its own. Empty if it shows the tab's game."""

    @property
    def bookmark(self) -> str:
        """The intent, and its value, that bring it back after a reload."""

    @property
    def is_players_turn(self) -> bool: ...

    def play(self, move: "Move") -> None:
        """Raises an IllegalMoveError, and then leaves the position as it was."""

    def undo(self) -> bool: ...

    def redo(self) -> bool: ...

    def look_at(self, count: int) -> None:
        """Show the position after `count` moves of the caption's history."""

    def wake(self) -> "Work | None":
        """Called after every change, for slow work that the position calls for."""

    def caption(self) -> Caption: ...


class Exercise:
    """A base for a puzzle or a lesson. It hides the player's game, and has no list of moves."""

    def redo(self) -> bool:
        return False

    def look_at(self, count: int) -> None:
        pass

    def wake(self) -> "Work | None":
        return None
