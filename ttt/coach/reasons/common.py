"""Define a hint, and the sentences that every family of rules uses."""

from typing import TYPE_CHECKING, NamedTuple

from ttt.coach.analysis import moves_to_end, proved_outcome
from ttt.engine.verdict import LOSS, TIE, WIN
from ttt.levels import is_solved
from ttt.rules.marks import EMPTY, other
from ttt.rules.moves import Move
from ttt.rules.notation import square_name
from ttt.sentences import joined, say, say_count

if TYPE_CHECKING:
    from ttt.engine.verdict import Assessment
    from ttt.rules.state import GameState

# `idea` is the first step of a hint, and names no square. `reason` is the second.
Hint = NamedTuple("Hint", [("move", Move), ("reason", str), ("idea", str), ("kind", str)])

# These are the kinds of hint.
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
UNSTOPPABLE = "unstoppable"  # Infinite: aim at the square that the opponent must give up.
TAKE_BOARD = "take-board"
SAVE_BOARD = "save-board"
BUILD = "build"  # Four in a row: make a winning square that cannot be played yet.
UNDER = "under"  # Four in a row: keep away from under the opponent's winning square.
PREPARE_FORK = "prepare-fork"
GUESS = "guess"

_CLEAR_LEAD = 0.1


def move_to_advise(assessment: "Assessment", urgent: list[Move]) -> Move:
    """Return the engine's move, or the first `urgent` move if the engine's is not among them.

    An urgent move completes or blocks a line.
    """
    return urgent[0] if urgent and assessment.best not in urgent else assessment.best


class Advice:
    """An Advice holds a move and what is proved about it, and builds the hint for that move."""

    def __init__(self, game: "GameState", assessment: "Assessment", move: Move) -> None:
        self.move = move
        self.square = square_name(move)
        self.player = game.current_player
        self.opponent = other(self.player)
        self.is_exact = is_solved(game.rules)
        self.verdict = assessment.verdicts.get(move)
        self.wins = self.verdict is not None and self.verdict.outcome == WIN
        self.loses = self.verdict is not None and self.verdict.outcome == LOSS
        # `outcome` is the position's, whereas `verdict` is this move's alone.
        self.outcome = proved_outcome(game, assessment)
        # These fill the placeholders of a sentence about this advice.
        self.facts = {"square": self.square, "opponent": self.opponent}
        self._assessment = assessment
        self._game = game

    def hint(self, kind: str, idea: str, reason: str) -> Hint:
        """Return a hint whose reason also says how the game stands."""
        if self.wins and not self.is_exact and kind not in (FORK, QUIET_WIN):
            idea = joined(say("You can force a win."), idea)
        return Hint(self.move, joined(reason, self._outlook()), idea, kind)

    def win_now(self, idea: str) -> Hint:
        return Hint(self.move, say("Play {square} to win now.", **self.facts), idea, WIN_NOW)

    def block(self) -> Hint:
        return self.hint(
            BLOCK,
            say("{opponent} is about to win. Find the line, and block it.", **self.facts),
            say("Play {square} to block {opponent}, who would win there next turn.", **self.facts),
        )

    def force(self, threat: Move) -> Hint:
        facts = dict(self.facts, threat=square_name(threat))
        return self.hint(
            FORCE,
            say("Make a threat that {opponent} must answer.", **facts),
            say("Play {square} to force a reply: {opponent} must block at {threat}.", **facts),
        )

    def lost(self, advice: str) -> Hint:
        news = say("{opponent} can win whatever you do.", **self.facts)
        if not self.is_exact:
            news = say("Proved: {opponent} can win whatever you do.", **self.facts)
        idea = joined(news, say("Play on, and hope for a slip."))
        return Hint(self.move, joined(news, advice), idea, LOST)

    def plain(self) -> Hint:
        """Return the hint for a move that has no threat or block to explain it."""
        facts = self.facts
        if self.outcome == LOSS and self.is_exact:
            return self.lost(say("Try {square}: no move holds out longer.", **facts))
        if self.outcome == LOSS:
            return self.lost(say("Try {square}: there may yet be a slip.", **facts))
        if self.wins:
            idea = say("You can force a win, and it starts with a quiet move.")
            return self.hint(QUIET_WIN, idea, say("Play {square} to set up a win.", **facts))
        if self.outcome == TIE:
            return self._hold()
        idea = say(
            "Nobody can win just yet. Build your own lines, or get in {opponent}'s way.", **facts
        )
        return self.hint(GUESS, idea, say("Try {square}: it looks best.", **facts))

    def _hold(self) -> Hint:
        verdicts = self._assessment.verdicts
        # In ultimate, most empty squares are out of bounds.
        is_confined = len(verdicts) < sum([row.count(EMPTY) for row in self._game.board])
        safe = len([verdict for verdict in verdicts.values() if verdict.outcome == TIE])
        if is_confined and len(verdicts) == 1:
            idea = say("Only one square may be played.")
            others = say("It is the only move.")
        elif is_confined and safe == len(verdicts):
            idea = say("Nobody can force a win. Any square that may be played is safe.")
            others = say("Any other move would do.")
        elif len(verdicts) == 1:
            idea = say("There is only one square left to play.")
            others = say("It is the only move.")
        elif safe == len(verdicts):
            idea = say("Nobody can force a win. Any square is safe.")
            others = say("Any square would do.")
        elif safe == 1:
            idea = say("Careful: only one square holds the draw.")
            others = say("Every other square loses.")
        else:
            idea = say("Careful: not every square holds the draw.")
            others = say("Not every square does.")
        reason = say("Play {square} to hold the draw.", **self.facts)
        return self.hint(HOLD, idea, joined(reason, others))

    def _outlook(self) -> str:
        if self.verdict and self.wins:
            return self._sure_win(moves_to_end(self.verdict))
        if self.is_exact:
            return ""
        if self.loses:
            return say("It is proved to lose in the end, but no better move was found.")
        if self.verdict:
            return say("Proved: with best play it leads to a draw.")
        lead = self._assessment.estimate - 0.5
        if abs(lead) < _CLEAR_LEAD:
            return say("The game looks even, but that is an estimate.")
        leader = self.player if lead > 0 else self.opponent
        return say("{mark} seems to lead, but that is an estimate.", mark=leader)

    def _sure_win(self, count: int | None) -> str:
        if count is None:
            return say("Proved: you can win, whatever {opponent} does.", **self.facts)
        if self.is_exact:
            return say_count(
                "You can win in {count} move, whatever {opponent} does.",
                "You can win in {count} moves, whatever {opponent} does.",
                count,
                **self.facts,
            )
        return say_count(
            "Proved: you can win in {count} move, whatever {opponent} does.",
            "Proved: you can win in at most {count} moves, whatever {opponent} does.",
            count,
            **self.facts,
        )
