"""The state of the page. Intents change it, and `present/` turns it into the view model."""

from typing import TYPE_CHECKING, NamedTuple

from ttt.match.library import Library
from ttt.match.tab import Tab
from ttt.rules.marks import player_of
from ttt.sentences import say
from ttt.web.model import Alert, Card, Offer, Sheet
from ttt.web.play import Play
from ttt.web.tasks import Tasks

if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Protocol

    from ttt.coach.hints import Hint
    from ttt.rules.moves import Move
    from ttt.rules.position import Rules
    from ttt.web.activity import Activity, LivePlay
    from ttt.web.host import Host
    from ttt.web.study.model import Outlook
    from ttt.web.tasks import Starter

    class Engine(Protocol):
        """All that the start needs to know of computer/service.py."""

        def is_worker_awaited(self) -> bool: ...


# Words on an empty square. `tone` is win, draw, loss or guess.
Label = NamedTuple("Label", [("tone", str), ("text", str), ("spoken", str)])
# Takes back a Remove or a Reset. `done` says that it has.
Reversal = NamedTuple("Reversal", [("label", str), ("action", "Callable[[], None]"), ("done", str)])


def is_small(rules: "Rules") -> bool:
    """Whether the board is 3×3."""
    return rules.rows * rules.cols == 9


def is_roomy(rules: "Rules") -> bool:
    """Whether a square has room for a Label of whole words."""
    return max(rules.rows, rules.cols) <= 4


class Notes:
    """What is true of one position only."""

    def __init__(self) -> None:
        self.arrival = ""  # How the position came about, if not by a move. For screen readers.
        self.is_fresh = False  # It has just been played, and not come back to.
        self.refusal = ""
        self.offer: Offer | None = None
        self.offer_sought = False
        self.card: Card | None = None
        self.link = ""
        self.must_copy = False
        self.undo_restores = False  # The last thing done was a Remove or a Reset.
        self.aimed: Move | None = None  # By a first touch.
        self.pointed: Move | None = None  # By the mouse or the keyboard.
        self.advised: Move | None = None
        self.noted: list[Move] = []  # The marks that a hint is about.
        self.hint: Hint | None = None
        self.hints_asked = 0
        self.labels: dict[Move, Label] = {}
        self.legend = ""  # For the labels. Said only when there is nothing else to say.
        self.outlook: Outlook | None = None


class Scene:
    """`draw` shows it as it is, for work that has news before it ends."""

    def __init__(self, host: "Host", draw: "Callable[[], None]", start: "Starter") -> None:
        self.host: Host = host
        self.draw = draw
        self.tasks = Tasks(host, start)
        self.library = Library(host)
        self.tab = Tab(self.library)
        self.activity: Activity = Play(self.tab)
        self.live: LivePlay | None = None
        self.sheet: Sheet | None = None
        self.notice = ""
        self.attempts = 0  # So that the same refusal twice is announced twice.
        self.speech = Alert("", 0)
        self.moments = 0
        self.reversals: list[Reversal] = []
        self.following = False  # Another tab made the last change.
        self.engine: Engine | None = None
        self.replied_from = ""
        self.download: int | None = None
        self.update_ready = False
        self.outdated = False  # The host no longer has this release's files.
        self._position: object = None
        self._notes = Notes()

    @property
    def notes(self) -> Notes:
        """The notes on the position shown. They are new whenever it is, so a slow task can tell
        by `scene.notes is notes` whether its answer still applies."""
        game = self.activity.game
        position = (self.activity, game, game.moves)
        if position != self._position:
            self._position, self._notes = position, Notes()
        return self._notes

    def forget_notes(self) -> None:
        """As if the position were new."""
        self._position = None

    @property
    def shows_game(self) -> bool:
        """Whether the board is the tab's game, and not an activity's own."""
        return not self.activity.link

    def note_moment(self) -> None:
        """A move has been made, or a task done. It is heard, and celebrated if it wins."""
        self.notes.is_fresh = True
        self.moments += 1

    def speak(self, text: str) -> None:
        """To a screen reader alone. Some stay silent unless the text differs from the last."""
        serial = self.speech.serial + 1
        self.speech = Alert(text + "\u00a0" * (serial % 2), serial)

    def play_on(self) -> None:
        """End any other activity."""
        if self.activity.bookmark:
            self.activity = Play(self.tab)

    def catch_up(self) -> bool:
        """Take up what other tabs have saved. Says whether the board has changed."""
        moves = self.tab.match.record.moves
        if not self.tab.catch_up() or not self.shows_game:
            return False
        record = self.tab.match.record
        if moves != record.moves:
            self.play_on()
        self.following = True
        if not record.live:
            self.notice = say("You played on in another tab, so this one has caught up.")
        elif len(record.moves) > len(moves) and player_of(record.length) == record.you:
            self.note_moment()  # The other tab has heard the friend first.
        return True

    def complain(self, problem: str) -> None:
        """Where the player is looking."""
        if self.sheet:
            self.sheet.problem = problem
        else:
            self.notice = problem
