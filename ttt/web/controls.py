"""The intents of the board, the bar and the row of actions."""

from typing import TYPE_CHECKING

from ttt.match.record import PLAYED
from ttt.match.seats import COMPUTER, FAR, seat_for
from ttt.rules.catalog import rules_named
from ttt.rules.marks import EMPTY
from ttt.rules.notation import read_moves
from ttt.sentences import say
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
            "aim": self._aim,
            "nudge": self._nudge,
            "undo": self._undo,
            "redo": self._redo,
            "jump": lambda count: self._look_at(int(count)),
            "step": lambda count: self._look_at(self._tab.match.record.shown + int(count)),
            "new_game": self._new_game,
            "rules": lambda name: choose(scene, rules=name),
            "opponent": lambda word: choose(scene, opponent=word),
            "you": lambda mark: choose(scene, you=mark),
            "computer": self._play_computer,
            "practise": lambda _: self._tab.practise(),
            "my_game": self._back_to_own_game,
            "resume": self._resume,
            "leave": lambda _: scene.play_on(),
            "restore": self._restore,
            "close": lambda _: None,
            "reload": self._reload,
        }

    def _play(self, square: str) -> None:
        scene, before = self._scene, self._tab.match.record
        scene.notes.aimed = None
        scene.activity.play(read_moves(square)[0])
        after = self._tab.match.record
        if after is not before and after.origin == PLAYED:
            back = Button(say("Back to that game"), "resume", before.id)
            text = say("This is a new game. The one that it branches from is kept in Games.")
            scene.notes.card = Card(text, [back])

    def _aim(self, square: str) -> None:
        """A touch on a small cell. The second touch on the same cell plays it."""
        scene, move = self._scene, read_moves(square)[0]
        game = scene.activity.game
        # A taken square is a near miss, and the arrows can go on from it.
        missed = game.board[move.row][move.col] != EMPTY
        allowed = scene.activity.is_players_turn and (missed or move in game.legal_moves())
        if scene.notes.aimed == move or not allowed:
            self._play(square)
        else:
            scene.notes.aimed = move

    def _nudge(self, square: str) -> None:
        self._scene.notes.aimed = read_moves(square)[0]

    def _undo(self, _: str) -> None:
        if self._scene.notes.undo_restores:
            self._restore("")
        elif self._scene.activity.undo():
            self._scene.notes.arrival = say("Undone.")

    def _redo(self, _: str) -> None:
        if self._scene.shows_game:
            self._tab.match.redo()

    def _look_at(self, count: int) -> None:
        if self._scene.shows_game:
            self._tab.match.look_at(count)

    def _new_game(self, _: str) -> None:
        self._scene.play_on()
        self._tab.new_game()
        self._scene.notes.arrival = say("New game.")

    def _play_computer(self, _: str) -> "Work | None":
        """The switch. Pressed again, it offers the levels."""
        if self._tab.match.record.second.kind == COMPUTER and self._scene.shows_game:
            return self._ask("open", "players")
        choose(self._scene, opponent=self._scene.library.settings.level)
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

    Choosing what is being played leaves that game on the board, but for By link: that is how to
    begin with another friend.
    """
    old = scene.tab.match.record
    rules, second = rules and rules_named(rules).name, seat_for(opponent) if opponent else None
    scene.play_on()
    if second and second.level:
        scene.library.settings.level = second.level
    is_same = all(new in ("", now) for new, now in zip((rules, opponent, you), old.setup))
    if not is_same or old.result or old.origin != PLAYED or (second and second.kind == FAR):
        scene.tab.change(rules, second, you)
