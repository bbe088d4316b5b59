"""How much a move threw away, and how to say so."""

from typing import TYPE_CHECKING

from ttt.coach.study import better_move, chance_given
from ttt.engine.verdict import LOSS, OPPOSITES, SCORES, TIE, WIN
from ttt.rules.marks import other, player_of
from ttt.rules.notation import square_name
from ttt.sentences import joined, say

if TYPE_CHECKING:
    from ttt.coach.study import Study
    from ttt.rules.moves import Move

# Estimates wobble from move to move, so a small drop says nothing. By the game's result for the
# player: a loser did go wrong somewhere, so less is enough to point at.
_NOISE = {LOSS: 0.05, TIE: 0.15, WIN: 0.15}


class PlayedMove:
    """A move between two studied positions. The last move has no `after`.

    `ending` is how the game turned out for the player.
    """

    def __init__(
        self, index: int, move: "Move", before: "Study", after: "Study | None", ending: str
    ) -> None:
        self.index = index
        self.player = player_of(index)
        self.better = before.hint.move
        self._move, self._before, self._after, self._ending = move, before, after, ending
        verdict = before.assessment.verdicts.get(move)
        # What best play gave the player before the move, and what it gives after. None: unproved.
        self._had = before.outcome
        if after is None:
            self._kept: str | None = ending
        else:
            self._kept = verdict.outcome if verdict else OPPOSITES.get(after.outcome or "")
        self._reply_estimate = after.assessment.estimate if after else 1 - SCORES[ending]
        self.is_proved = self._had == LOSS or bool(self._had and self._kept)

    def cost(self) -> float:
        """The drop in the player's score, less the noise of a guess. Above 0 for a mistake."""
        if self._move == self.better or self._had == LOSS:
            return 0.0
        had = SCORES[self._had] if self._had else self._before.assessment.estimate
        kept = SCORES[self._kept] if self._kept else 1 - self._reply_estimate
        return had - kept - (0 if self.is_proved or self._kept == LOSS else _NOISE[self._ending])

    def story(self) -> str:
        """Names the move, why it was a mistake, and the better one."""
        verdict, certainty = self._verdict()
        return joined(verdict, self._consequence(), better_move(self._before), certainty)

    def _verdict(self) -> tuple[str, str]:
        facts = {"number": self.index + 1, "mark": self.player, "square": square_name(self._move)}
        if self.is_proved:
            win = say("Move {number}, {mark} at {square}, threw away the win.", **facts)
            draw = say("Move {number}, {mark} at {square}, threw away the draw.", **facts)
            certainty = "" if self._before.exact else say("This is proved.")
            return win if self._had == WIN else draw, certainty
        if self._kept == LOSS:
            return (
                say("Move {number}, {mark} at {square}, was a losing move.", **facts),
                say("The loss is proved; the better move is an estimate."),
            )
        if self._had == WIN:
            return (
                say("Move {number}, {mark} at {square}, passed over a win.", **facts),
                say("That win is proved; that none was left is an estimate."),
            )
        return (
            say("Move {number}, {mark} at {square}, looks like the turning point.", **facts),
            say("This is an estimate, not a proof."),
        )

    def _consequence(self) -> str:
        opponent = other(self.player)
        if self._after is None:
            draw, line = say("It ended the game in a draw."), say("It made three in a row.")
            return draw if self._kept == TIE else line
        if self._kept == LOSS and self._after.outcome != WIN:
            return say("After it, {mark} could force a win.", mark=opponent)
        return chance_given(self._after, opponent)
