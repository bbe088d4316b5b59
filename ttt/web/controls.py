"""The intents of the board, the bar and the row of actions."""

from typing import TYPE_CHECKING

from ttt import words
from ttt.match.record import PLAYED
from ttt.match.seats import COMPUTER, FAR, HERE, seat_for, where_is
from ttt.rules.catalog import rules_named
from ttt.rules.moves import Move
from ttt.rules.notation import read_moves
from ttt.rules.position import BLOCKED
from ttt.sentences import say
from ttt.web.activity import Exercise
from ttt.web.model import Button, Card
from ttt.web.scene import Scene

if TYPE_CHECKING:
    from collections.abc import Callable

    from ttt.web.intents import Handlers, Intent, Work


class Controls:
    def __init__(self, scene: Scene, ask: "Callable[[Intent, str], Work | None]") -> None:
        self._scene, self._tab, self._ask = scene, scene.tab, ask
        self.handlers: Handlers = {
            "play": self._play,
            "tap": self._tap,
            "aim": self._aim,
            "nudge": self._nudge,
            "undo": self._undo,
            "redo": self._redo,
            "jump": lambda count: scene.activity.look_at(int(count)),
            "step": self._step,
            "new_game": self._new_game,
            "rules": lambda name: choose(scene, rules=name),
            "opponent": lambda word: choose(scene, opponent=word),
            "you": lambda mark: choose(scene, you=mark),
            "challenge": lambda both: choose(scene, *both.split()),
            "switch": self._switch,
            "practise": lambda _: self._tab.practise(),
            "my_game": self._back_to_own_game,
            "resume": self._resume,
            "leave": lambda _: scene.play_on(),
            "restore": self._restore,
            "close": lambda _: None,
            "reload": self._reload,
        }

    def _play(self, square: str) -> "Work | None":
        scene, before = self._scene, self._tab.match.record
        scene.notes.aimed = None
        if scene.activity.game.winner() is not None:
            scene.speak(say("The game is over."))
            return None
        if self._needs_study():
            return self._ask("try_move", square)
        scene.activity.play(read_moves(square)[0])
        scene.note_moment()
        after = self._tab.match.record
        if after is not before and after.origin == PLAYED:
            back = Button(say("Back to that game"), "resume", before.id)
            text = say("This is a new game. The one that it branches from is kept in Games.")
            scene.notes.card = Card(text, [back])
        return None

    def _needs_study(self) -> bool:
        """Whether the move belongs to a side that will not be making it."""
        scene, match = self._scene, self._tab.match
        is_idle = not (match.is_players_turn or match.wants_reply or match.winner)
        return is_idle and scene.shows_game and match.can_branch and not scene.host.isEmbedded()

    def _tap(self, square: str) -> "Work | None":
        """A finger or the mouse, on a cell that is large enough to hit."""
        return (self._aim if self._scene.library.settings.confirm_moves else self._play)(square)

    def _aim(self, square: str) -> "Work | None":
        """The second touch on the same cell plays it."""
        scene, move = self._scene, read_moves(square)[0]
        activity = scene.activity
        # A taken square may be a near miss, so the arrows can go on from it.
        may_move = activity.is_players_turn or self._needs_study()
        if scene.notes.aimed == move or not may_move or activity.game.cues().get(move) == BLOCKED:
            return self._play(square)
        scene.notes.aimed = move
        return None

    def _nudge(self, steps: str) -> None:
        """So many rows down and columns across, as far as the edge."""
        notes, rules = self._scene.notes, self._scene.activity.game.rules
        if notes.aimed:
            moved = zip(notes.aimed, map(int, steps.split()), (rules.rows, rules.cols))
            notes.aimed = Move(*[max(0, min(at + by, size - 1)) for at, by, size in moved])

    def _undo(self, _: str) -> "Work | None":
        """It takes back an aim before a move. In a live game it asks the friend."""
        scene, notes, match = self._scene, self._scene.notes, self._tab.match
        if notes.aimed:
            return None
        if notes.undo_restores:
            self._restore("")
        elif match.record.is_joined and match.at_end and not scene.activity.bookmark:
            return self._ask("take_back", "")
        elif scene.activity.undo():
            scene.notes.arrival = say("Undone.")
        return None

    def _redo(self, _: str) -> None:
        if self._scene.activity.redo():
            self._scene.notes.arrival = say("Redone.")

    def _step(self, count: str) -> None:
        activity = self._scene.activity
        activity.look_at(len(activity.game.moves) + int(count))

    def _new_game(self, _: str) -> "Work | None":
        """A game that an exercise has hidden is shown first, and never cleared unseen."""
        scene, match = self._scene, self._tab.match
        was_hidden = isinstance(scene.activity, Exercise)
        scene.play_on()
        if was_hidden and match.line and not match.record.result:
            text = say("This is your game, as you left it. New game again starts another.")
            scene.notes.card = Card(text, [])
        elif match.record.is_joined and match.record.result:
            return self._ask("rematch", "")
        else:
            self._tab.new_game()
            scene.notes.arrival = say("New game.")
        return None

    def _switch(self, kind: str) -> "Work | None":
        """Pressed again, it offers the levels, the sides and the names. In a study, playing on."""
        scene = self._scene
        if kind == where_is(seat_for(self._tab.match.record.setup[1])) and scene.shows_game:
            return self._ask("open", "players")
        is_study = not (scene.shows_game or isinstance(scene.activity, Exercise))
        if is_study and kind != FAR and scene.activity.game.winner() is None:
            return self._ask("ask_play_on", "")
        level, far = scene.library.settings.level, "live" if scene.host.hasRelays() else "link"
        choose(scene, opponent={HERE: "human", COMPUTER: level, FAR: far}[kind])
        return None

    def _back_to_own_game(self, _: str) -> None:
        self._scene.play_on()
        self._tab.back_to_own_game()

    def _resume(self, game_id: str) -> None:
        self._scene.play_on()
        self._tab.resume(game_id)

    def _reload(self, _: str) -> None:
        self._scene.host.reload()  # Its result, JavaScript's undefined, would pass for work.

    def _restore(self, _: str) -> None:
        scene = self._scene
        if scene.reversals:
            scene.notes.undo_restores = False
            reversal = scene.reversals.pop()
            reversal.action()
            scene.notes.card = Card(reversal.done, [])


def choose(scene: Scene, rules: str = "", opponent: str = "", you: str = "") -> None:
    """Start a game with one thing changed. Raises ValueError for unknown rules.

    Choosing what is being played leaves that game on the board, but for a friend far away: that is
    how to begin with another. While looking back, other players take over the position shown.
    """
    match, old = scene.tab.match, scene.tab.match.record
    takes_over = scene.shows_game and match.is_looking_back and match.can_branch and old.shown
    rules, second = rules and rules_named(rules).name, seat_for(opponent) if opponent else None
    scene.play_on()
    if second and second.level:
        scene.library.settings.level = second.level
    is_same = all(new in ("", now) for new, now in zip((rules, opponent, you), old.setup))
    is_far = second and where_is(second) == FAR
    if takes_over and not (is_same or rules or is_far):
        scene.tab.practise(second=second, you=you)
    elif not is_same or old.result or old.origin != PLAYED or is_far:
        scene.tab.change(rules, second, you)
        new, played = scene.tab.match.record, scene.tab.match.game.rules
        scene.notes.arrival = say(
            "New game: {game}, {opponent}. You are {mark}.",
            game=words.title(played),
            opponent=words.opponent_name(new.setup[1], played),
            mark=new.you,
        )
