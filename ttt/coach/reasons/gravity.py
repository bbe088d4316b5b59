"""Explain a move in four in a row, where a winning square counts only once it is playable."""

from typing import TYPE_CHECKING

from ttt.coach.reasons.common import BUILD, FORK, STOP_FORK, UNDER, Advice, Hint, move_to_advise
from ttt.coach.threats import threats_in
from ttt.rules.marks import other
from ttt.rules.moves import Move
from ttt.rules.notation import square_name
from ttt.sentences import joined, say

if TYPE_CHECKING:
    from ttt.engine.verdict import Assessment
    from ttt.rules.state import GameState

# A hint calls the game lost only within this many plies of the end. Before that, advice helps more.
_NEAR_LOSS = 6


class ColumnThreats:
    """This class knows which squares can be played, and which would complete a line."""

    def __init__(self, game: "GameState") -> None:
        self._threats, self.moves = threats_in(game), game.legal_moves()

    def after(self, move: Move, mark: str) -> "ColumnThreats":
        later = object.__new__(ColumnThreats)
        later._threats = self._threats.after(move, mark)
        later.moves = [one for one in self.moves if one != move] + [_above(move)] * (move.row > 0)
        return later

    def winning_squares(self, mark: str) -> list[Move]:
        """Return the squares that would complete a line of `mark`, playable or not."""
        return self._threats.lines(mark)

    def wins(self, mark: str) -> list[Move]:
        """Return the moves with which `mark` would win at once."""
        return [square for square in self.winning_squares(mark) if square in self.moves]

    def under(self, mark: str) -> list[Move]:
        """Return the moves that would let `mark` win on top of them."""
        squares = self.winning_squares(mark)
        return sorted([move for move in self.moves if _above(move) in squares])

    def double_threat(self, move: Move, mark: str) -> list[Move]:
        """Return the two squares on which `move` threatens to win, or [] if there are not two.

        Either both can be played, or one lies on top of the other. A move that lets the opponent
        win first makes no double threat.
        """
        later = self.after(move, mark)
        wins, squares = later.wins(mark), later.winning_squares(mark)
        both = (wins + [_above(one) for one in wins if _above(one) in squares])[:2]
        return both if len(both) == 2 and not later.wins(other(mark)) else []

    def double_threats(self, mark: str) -> list[Move]:
        return sorted([move for move in self.moves if self.double_threat(move, mark)])


def gravity_hint(game: "GameState", assessment: "Assessment") -> Hint:
    board = ColumnThreats(game)
    wins, dangers = board.wins(game.current_player), board.wins(other(game.current_player))
    move = move_to_advise(assessment, wins or dangers)
    advice = Advice(game, assessment, move)
    if wins:
        return advice.win_now(say("You can win now! Find the column that makes four in a row."))
    if dangers and board.after(move, advice.player).wins(advice.opponent):
        return advice.lost(
            say("Block at {square} all the same, and hope for a slip.", **advice.facts)
        )
    both = board.double_threat(move, advice.player)
    if both:
        return _double_threat(advice, both)
    if dangers:
        return advice.block()
    if advice.loses and advice.verdict and (advice.verdict.plies or 0) <= _NEAR_LOSS:
        return advice.plain()
    return _planning(advice, board)


def _double_threat(advice: Advice, both: list[Move]) -> Hint:
    facts = dict(advice.facts, one=square_name(both[0]), other=square_name(both[1]))
    then = say("You can then win at {one} or {other}, and {opponent} cannot stop both.", **facts)
    if both[0].col == both[1].col:
        then = say("{opponent} must block at {one}, and then you win on top of it.", **facts)
    action = say("Play {square} to make a double threat.", **facts)
    idea = say("One column gives you two ways to win. Can you find it?")
    return Hint(advice.move, joined(action, then), idea, FORK)


def _planning(advice: Advice, board: ColumnThreats) -> Hint:
    """Return the hint for a position in which nobody can win with the next move."""
    me, them, facts = advice.player, advice.opponent, advice.facts
    later = board.after(advice.move, me)
    if later.wins(me):  # This comes first, since it only puts off any double threat of theirs.
        return advice.force(later.wins(me)[0])
    feared = [] if advice.wins else board.double_threats(them)
    if feared and not later.double_threats(them):
        idea = say("Watch out! {them} is setting a trap: two ways to win at once.", them=them)
        reason = say(
            "Play {square} to stop a double threat: {opponent} could make one at {trap}.",
            trap=square_name(feared[0]),
            **facts,
        )
        if advice.move in feared:
            reason = say("Play {square} before {opponent} does, to stop a double threat.", **facts)
        return advice.hint(STOP_FORK, idea, reason)
    unsafe = board.under(them)
    if unsafe and advice.move not in unsafe:
        idea = say("Careful! Do not play just under a square where {opponent} would win.", **facts)
        reason = say(
            "Try {square}. Keep away from {under}: {opponent} would win on top of it.",
            under=square_name(unsafe[0]),
            **facts,
        )
        return advice.hint(UNDER, idea, reason)
    fresh = [one for one in later.winning_squares(me) if one not in board.winning_squares(me)]
    if fresh:
        idea = say("Make three in a line, with room for a fourth higher up.")
        reason = say(
            "Play {square} to make a threat: you win if your mark lands on {threat}.",
            threat=square_name(fresh[-1]),
            **facts,
        )
        return advice.hint(BUILD, idea, reason)
    return advice.plain()


def _above(move: Move) -> Move:
    return Move(move.row - 1, move.col)
