"""What a hint is, and the sentences that every family of rules uses."""

from typing import TYPE_CHECKING, NamedTuple

from ttt.coach.analysis import describe, proved_outcome
from ttt.engine.verdict import LOSS, TIE, WIN
from ttt.levels import is_solved
from ttt.rules.marks import other
from ttt.rules.moves import Move
from ttt.rules.notation import square_name

if TYPE_CHECKING:
    from ttt.engine.verdict import Assessment
    from ttt.rules.state import GameState

# `idea` is the first step of a hint, and names no square. `reason` is the second.
Hint = NamedTuple("Hint", [("move", Move), ("reason", str), ("idea", str), ("kind", str)])

# The kinds of hint.
WIN_NOW = "win"
BLOCK = "block"
FORK = "fork"
STOP_FORK = "stop-fork"
FORCE = "force"
QUIET_WIN = "quiet-win"
HOLD = "hold"
LOST = "lost"
TRAP = "trap"  # Misère: leave the opponent no safe square.
OUTLAST = "outlast"  # Misère: keep more safe squares than the opponent.
TAKE_BOARD = "take-board"
SAVE_BOARD = "save-board"
PREPARE_FORK = "prepare-fork"
GUESS = "guess"

_CLEAR_LEAD = 0.1


class Advice:
    """A move that the engine advises, and how much it has proved about it."""

    def __init__(self, game: "GameState", assessment: "Assessment", move: Move) -> None:
        self.move = move
        self.square = square_name(move)
        self.player = game.current_player
        self.opponent = other(self.player)
        self.is_exact = is_solved(game.rules)
        self.verdict = assessment.verdicts.get(move)
        self.wins = self.verdict is not None and self.verdict.outcome == WIN
        self.loses = self.verdict is not None and self.verdict.outcome == LOSS
        # Of the position, whereas `verdict` is of this move alone.
        self.outcome = proved_outcome(game, assessment)
        self._assessment = assessment

    def hint(self, kind: str, idea: str, reason: str) -> Hint:
        """A hint whose reason goes on to say where the game stands."""
        return Hint(self.move, f"{reason} {self._outlook()}".strip(), idea, kind)

    def win_now(self, idea: str) -> Hint:
        return Hint(self.move, f"Play {self.square} to win now.", idea, WIN_NOW)

    def lost(self, advice: str) -> Hint:
        proof = "" if self.is_exact else "Proved: "
        idea = f"{proof}{self.opponent} can win whatever you do."
        return Hint(self.move, f"{idea} {advice}", f"{idea} Play on, and hope for a slip.", LOST)

    def plain(self) -> Hint:
        """For a move that has no threat to show for itself."""
        if self.outcome == LOSS:
            merit = "no move holds out longer" if self.is_exact else "there may yet be a slip"
            return self.lost(f"Try {self.square}: {merit}.")
        if self.wins:
            idea = "You can force a win, and it starts with a quiet move."
            return self.hint(QUIET_WIN, idea, f"Play {self.square} to set up a win.")
        if self.outcome == TIE:
            return self._hold()
        idea = f"Nobody can win just yet. Build your own lines, or get in {self.opponent}'s way."
        return self.hint(GUESS, idea, f"Try {self.square}: it looks best.")

    def _hold(self) -> Hint:
        verdicts = self._assessment.verdicts
        safe = len([verdict for verdict in verdicts.values() if verdict.outcome == TIE])
        if len(verdicts) == 1:
            idea, others = "There is only one square left to play.", "It is the only move."
        elif safe == len(verdicts):
            idea, others = "Nobody can force a win. Any square is safe.", "Any square would do."
        elif safe == 1:
            idea, others = "Careful: only one square holds the draw.", "Every other square loses."
        else:
            idea, others = "Careful: not every square holds the draw.", "Not every square does."
        return self.hint(HOLD, idea, f"Play {self.square} to hold the draw. {others}")

    def _outlook(self) -> str:
        proof = "Y" if self.is_exact else "Proved: y"
        if self.verdict and self.wins:
            win = describe(self.verdict, self.is_exact)
            return f"{proof}ou can {win}, whatever {self.opponent} does."
        if self.is_exact:
            return ""
        if self.loses:
            return "It is proved to lose in the end, but no better move was found."
        if self.verdict:
            return "Proved: with best play it leads to a draw."
        lead = self._assessment.estimate - 0.5
        if abs(lead) < _CLEAR_LEAD:
            return "The game looks even, but that is an estimate."
        return (
            f"{self.player if lead > 0 else self.opponent} seems to lead, but that is an estimate."
        )
