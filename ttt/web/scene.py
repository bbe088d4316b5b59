"""Hold the state of the page. Features read it freely, but change it only through its methods."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Protocol, TypeVar

from ttt.match.library import Library
from ttt.match.match import Match
from ttt.match.tab import Tab
from ttt.rules.marks import player_of
from ttt.rules.moves import Move
from ttt.sentences import joined, say
from ttt.web.activity import PLAY, Activity, Listener
from ttt.web.intents import BOOKMARK, IN_SHEET, INTENTS, NEXT_SHEET, UNDOES, values_of
from ttt.web.model import Button, Card, Progress, Sheet
from ttt.web.play import Play
from ttt.web.tasks import ACTIVITY, POSITION, SHEET, Slices, Task, Work

if TYPE_CHECKING:
    from ttt.web.host import Host


Action = Callable[[], object]
_Feature = TypeVar("_Feature", bound="Feature")


class Dispatcher(Protocol):
    """A dispatcher is the part of the App that the scene may call. App documents the methods."""

    def ask(self, intent: str, *values: str) -> None: ...
    def start(self, work: Work, scope: str) -> Task: ...
    def draw(self) -> None: ...


class Feature(Listener):
    """A feature is a part of the page with its own state. Its `on_NAME` methods handle intents."""

    def __init__(self, scene: "Scene") -> None:
        self._scene, self._tab, self._library = scene, scene.tab, scene.library


class PositionState:
    """This state belongs to one position. The Scene replaces it whenever the board changes."""

    def __init__(self) -> None:
        # This tells a screen reader how the position came about, if not by a move.
        self.arrival = ""
        self.speech = ""  # Only a screen reader gets this text.
        self.is_fresh = False  # The position has just been played, and not returned to.
        self.refusal = ""
        self.message: Card | None = None
        self.link = ""
        self.must_copy = False  # The link could not be shared or copied, so the page selects it.
        self.aimed: Move | None = None  # A first touch has chosen this square.
        self.pointed: Move | None = None  # The mouse or the keyboard's focus is on this square.
        self.features: list[Any] = []
        self.told: list[object] = []  # These listeners have been told of this position.


class Scene:
    """The scene holds the current activity, the open sheet, the messages and the features."""

    def __init__(self, host: "Host", app: Dispatcher) -> None:
        self.host, self.slices = host, Slices(host)
        self.ask, self.start, self.draw = app.ask, app.start, app.draw
        self.library = Library(host)
        self.tab = Tab(self.library)
        self.features: list[Any] = []
        self.activity: Activity = Play(self.tab)
        self.sheet: Sheet | None = None
        self.notice, self.speeches = "", 0
        self.progress: Progress | None = None
        # These counters make a repeated notice or sound count as new.
        self.attempts = self.moments = 0
        self.is_following = False  # Another tab made the last change.
        self.reversals: list[tuple[str, Action]] = []  # Each is a button's label and its action.
        self.undo_offer: Card | None = None  # Undo presses its button, until the player plays on.
        self.unopened = ""  # This holds a bookmark until its feature has been downloaded.
        self.up_to_date: list[str] = []  # The relays are bringing the news of these live games.
        self._covered: list[Activity] = []
        self._position, self._key = PositionState(), (object(),) * 6
        self._scopes = {ACTIVITY: object(), SHEET: object()}

    @property
    def position(self) -> PositionState:
        """Return the state of the position on the board, which is new if the board has changed.

        The change is detected here, so that code which changes the board need not report it.
        """
        activity, record, game = self.activity, self.tab.record, self.activity.game
        key = (activity, record.id, game, game.moves, record.result, self.library.settings.analysis)
        if key != self._key:
            if key[:2] != self._key[:2]:
                self._scopes[ACTIVITY] = object()
            self._position, self._key = PositionState(), key
        return self._position

    @property
    def shows_game(self) -> bool:
        """Say whether the activity is ordinary play, so that the board shows the tab's game."""
        return self.activity.kind == PLAY

    def scope(self, kind: str) -> object:
        """Return a token that is replaced when the current scope of that kind ends."""
        position = self.position
        return position if kind == POSITION else self._scopes.get(kind)

    def feature(self, kind: type[_Feature], scope: str = "") -> _Feature:
        """Return the only instance of a feature's class, and create it on first use.

        With the scope POSITION, each position has an instance of its own.
        """
        features = self.position.features if scope == POSITION else self.features
        found = [one for one in features if type(one) is kind] or [kind(self)]
        features += [one for one in found if one not in features]
        return found[0]

    def notify(self, listeners: list[Any]) -> None:
        """Tell `listeners` of a change, and of the position if it is new to them."""
        for listener in listeners:
            listener.after_change()
            told = self.position.told  # An activity that has just ended itself is not told.
            if listener not in told and (listener is self.activity or listener in self.features):
                told.append(listener)
                listener.at_new_position()

    def begin_intent(self, intent: str) -> None:
        """Clear what the last intent left, such as a refusal, as the new intent's policy says."""
        policy = INTENTS[intent]
        self.notice = self.position.refusal = ""
        self.attempts, self.is_following = self.attempts + 1, False
        if IN_SHEET in policy or NEXT_SHEET in policy:
            self.show_problem("")
        else:
            self.sheet, self.unopened = None, ""
            self.undo_offer = self.undo_offer if UNDOES in policy else None
        if IN_SHEET not in policy:
            self._scopes[SHEET] = object()

    def catch_up(self) -> bool:
        """Load what other tabs have saved, and say whether the board has changed."""
        moves = self.tab.record.moves
        if not self.tab.catch_up() or not self.shows_game:
            return False
        record, self.is_following = self.tab.record, True
        if not record.live:
            self.notice = say("You played on in another tab, so this one has caught up.")
        elif len(record.moves) > len(moves) and player_of(record.length) == record.you:
            self.mark_fresh()  # The other tab has heard the friend first.
        return True

    def enter(self, activity: Activity, match: Match | None = None, instead: bool = False) -> None:
        """Give the board to `activity`, and show `match` in the tab if it is given.

        The new activity covers the current activity, which comes back in `leave_activity`. It
        replaces the current activity if `instead` is true, or if it is of the same kind and brings
        no other game, as the next puzzle does.
        """
        old = self.activity
        match = match if match and match.record.id != self.tab.record.id else None
        covers = old.kind != PLAY and not instead and (old.kind != activity.kind or bool(match))
        self._covered += [old] * covers
        self.tab.depart(old.bookmark * covers, match)
        self._switch_to(activity)

    def leave_activity(self) -> None:
        """Return to the activity that the player came from.

        After a reload only that activity's bookmark is left, so it is opened from the bookmark.
        """
        bookmark, covered = self.tab.come_back(), self._covered.pop() if self._covered else None
        self._switch_to(covered or Play(self.tab))
        if not covered:
            self.open_bookmark(bookmark)

    def show_game(self) -> None:
        """End every activity except ordinary play. The caller may then choose the game to show."""
        self._covered = []
        self._switch_to(self.activity if self.shows_game else Play(self.tab))

    def open_bookmark(self, bookmark: str) -> None:
        intent, _, text = bookmark.partition(" ")
        if BOOKMARK in INTENTS.get(intent, ()):
            self.ask(intent, *values_of(intent, text))

    def keep_unopened(self, bookmark: str) -> None:
        self.unopened = bookmark

    def renew_position(self) -> None:
        """End the position's work and messages, as if the board had changed."""
        self._position = PositionState()

    def open_sheet(self, sheet: Sheet | None, problem: str = "") -> None:
        """Show `sheet` in the place of any other."""
        self.sheet, self._scopes[SHEET] = sheet, object()
        if problem:
            self.show_problem(problem)

    def close_sheet(self) -> None:
        self.open_sheet(None)

    def show_message(
        self, text: str, *buttons: Button, link: str = "", select: bool = False
    ) -> None:
        """Show a message beside the board until the position changes. An empty message clears it.

        `link` appears in a box under the text, and `select` selects it for copying by hand.
        """
        position = self.position
        position.message = Card(text, list(buttons)) if text or buttons else None
        position.link, position.must_copy = link, select

    def show_problem(self, problem: str) -> None:
        """Show a fault where the player is looking: in the open sheet, or beside the board."""
        if self.sheet:
            self.sheet.problem = problem
        else:
            self.add_notice(problem)

    def add_notice(self, problem: str) -> None:
        """Show a fault beside the board, whatever sheet is open."""
        if problem not in self.notice:
            self.notice = joined(self.notice, problem)

    def show_progress(self, progress: Progress | None) -> None:
        self.progress = progress

    def mark_up_to_date(self, game_ids: list[str]) -> None:
        self.up_to_date = game_ids

    def refuse(self, reason: str) -> None:
        """Tell the player why a move or another request was refused."""
        self.position.refusal = reason

    def announce(self, arrival: str) -> None:
        """Tell a screen reader how this position came about."""
        self.position.arrival = arrival

    def speak(self, text: str) -> None:
        """Say `text` to a screen reader only.

        Some readers stay silent unless the text differs from the last, so every other text gets a
        trailing space.
        """
        self.speeches += 1
        self.position.speech = text + "\u00a0" * (self.speeches % 2)

    def mark_fresh(self) -> None:
        """Note that a move has just been made, so that it is heard, and celebrated if it wins."""
        self.position.is_fresh = True
        self.moments += 1

    def aim_at(self, move: Move | None) -> None:
        self.position.aimed = move

    def point_at(self, move: Move | None) -> None:
        self.position.pointed = move

    def offer_undo(self, news: str, label: str, action: Action) -> None:
        """Show `news` of a removal or a reset, and offer `action` to reverse it.

        Undo runs the action until the player plays on. A button in the menu runs it until the page
        closes.
        """
        self.reversals.append((label, action))
        self.undo_offer = Card(news, [Button(label, "restore")])

    def reverse(self) -> None:
        """Take back the latest thing for which an undo was offered."""
        if self.reversals:
            self.reversals.pop()[1]()
            self.undo_offer = None
            self.show_message(say("Undone."))

    def _switch_to(self, activity: Activity) -> None:
        old, draft = self.activity, self.library.settings.draft
        self.activity, self.undo_offer, self.unopened = activity, None, ""
        if draft and draft == old.bookmark != activity.bookmark and old not in self._covered:
            intent, _, marks = draft.partition(" ")
            self.undo_offer = Card("", [Button(say("Bring the position back"), intent, marks)])
