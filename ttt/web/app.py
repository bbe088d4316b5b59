"""Where an intent becomes a change, and every change is saved and drawn."""

from typing import TYPE_CHECKING

from ttt.levels import LEVELS
from ttt.match.match import Match
from ttt.rules.errors import IllegalMoveError
from ttt.web import intents
from ttt.web.loader import Loader
from ttt.web.scene import Scene

if TYPE_CHECKING:
    from ttt.rules.moves import Move
    from ttt.web.saves import Saves
    from ttt.web.view.screen import Screen

_OPPONENT = "ttt.web.computer.opponent:Opponent"
_ANALYSIS = "ttt.web.coaching.analysis:Analysis"


class App:
    def __init__(self, saves: "Saves", screen: "Screen") -> None:
        self.scene = Scene(saves.load() or Match())
        self.screen: Screen = screen
        self.loader = Loader(self)
        self._saves = saves

    def begin(self, fragment: str, pending_tap: "Move | None") -> None:
        """Open the link in `fragment`, if any, and play a tap that was made while loading."""
        intents.open_link(self, fragment)
        match = self.scene.match
        is_blank = match.game.rules.rows * match.game.rules.cols == 9 and not match.timeline.line
        if pending_tap and is_blank and match.is_players_turn and not self.scene.awaits_puzzle:
            match.play(pending_tap)
        self.refresh()

    def do(self, intent: str) -> None:
        """Carry out an intent such as `undo` or `play b2`: see intents.py."""
        name, _, value = intent.partition(" ")
        # If another tab got in first, the player chose this from a board that is out of date.
        if self._follow_other_tab() and name != "link":
            self.refresh()
            return
        if self.scene.notice or self.scene.notes.refusal:
            self.scene.notice = self.scene.notes.refusal = ""
            self.screen.clear_notice()
        self.scene.following = False
        try:
            intents.INTENTS[name](self, value)
        except IllegalMoveError as error:
            self.scene.notes.refusal = str(error)
        self.refresh()

    def catch_up(self) -> bool:
        """Show what another tab has saved. False if there is nothing new."""
        changed = self._follow_other_tab()
        if changed:
            self.refresh()
        return changed

    def refresh(self) -> None:
        """Save, draw, and start whatever the position calls for."""
        scene = self.scene
        self._saves.save(scene.match)
        self.draw()
        if scene.match.setup.opponent in LEVELS:
            self.loader.use(_OPPONENT, lambda opponent: opponent.wake())
        if scene.match.settings.analysis:
            self.loader.use(_ANALYSIS, lambda analysis: analysis.wake())

    def draw(self) -> None:
        """For a change that leaves the match alone."""
        problem = self._saves.take_problem()
        if problem:
            self.scene.notice = f"{self.scene.notice} {problem}".strip()
        self.screen.draw(self.scene)

    def report(self, fault: str) -> None:
        self.scene.notice, self.scene.awaits_puzzle = fault, False
        self.draw()

    def _follow_other_tab(self) -> bool:
        match = self._saves.load()
        if match is None:
            return False
        self.scene.match, self.scene.following = match, True
        self.scene.notice = "You played on in another tab, so this one has caught up."
        return True
