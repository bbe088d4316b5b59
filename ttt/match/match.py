"""Play one game on the board, with undo and redo, and keep its Record up to date."""

from ttt.match.fields import require
from ttt.match.record import PLAYED, VIEWED, Record
from ttt.match.seats import COMPUTER
from ttt.rules.errors import IllegalMoveError
from ttt.rules.marks import player_of
from ttt.rules.moves import Move
from ttt.rules.notation import read_moves, square_name
from ttt.rules.state import replay
from ttt.sentences import say


class NotYourTurnError(IllegalMoveError):
    """The move belongs to the computer or to the friend."""


class Match:
    """A match replays `record` and plays on. An impossible record raises ValueError.

    >>> from ttt.match.record import new_record
    >>> match = Match(new_record(opponent="easy"))
    >>> match.play(Move(1, 1))
    >>> match.wants_reply
    True
    >>> match.reply(Move(0, 0))
    >>> match.undo(), len(match.game.moves), match.record.moves
    (True, 0, 'b2a1')
    """

    def __init__(self, record: Record) -> None:
        self.record = record
        self.line = read_moves(record.moves)
        self.game = replay(record.rules, self.line)  # This is the position on the board.
        require(max(record.shown, record.sent) <= len(self.line) == record.length, "moves")
        require(record.result in ("", self.game.winner() or record.result_by_resigning), "result")
        if record.replaced:
            replay(record.rules, read_moves(record.replaced))
        self._show(record.shown, record.undone)

    @property
    def is_outdated(self) -> bool:
        """Say whether other code has changed the record's moves, as a remote friend's news does."""
        return self._seen != (self.record.moves, self.record.shown, self.record.resigned)

    @property
    def at_end(self) -> bool:
        return self.record.shown == len(self.line)

    @property
    def winner(self) -> str | None:
        """Return `game.winner()`, or at the last move the result of a resignation."""
        return self.game.winner() or (self.at_end and self.record.result_by_resigning) or None

    @property
    def is_looking_back(self) -> bool:
        """Say whether an earlier position is only being viewed, so the later moves must stay."""
        return not (self.at_end or self.record.undone)

    @property
    def can_branch(self) -> bool:
        """Say whether other moves may be tried in a copy. An unfinished remote game forbids it."""
        return bool(self.record.result) or not self.record.is_far

    @property
    def is_begun(self) -> bool:
        """Say whether this is a game to keep, and not just an untouched board."""
        return len(self.line) > self.record.opening or bool(self.record.stored)

    @property
    def is_players_turn(self) -> bool:
        """Say whether somebody at this screen may move, even if only in a copy of the game."""
        record = self.record
        if self.winner or self._is_invited:
            return False
        if record.is_far and self.is_looking_back:
            return bool(record.result)
        return self._is_own(record.shown)

    @property
    def wants_reply(self) -> bool:
        """Say whether the computer should move now. It never does while there are later moves."""
        record = self.record
        is_playing = record.second.kind == COMPUTER and record.origin != VIEWED
        return is_playing and self.at_end and not record.result and not self._is_own(record.shown)

    @property
    def can_undo(self) -> bool:
        return self._earlier_turn(self.is_looking_back) is not None

    def check_turn(self) -> None:
        """Raise NotYourTurnError if the board allows a move but the player may not make it."""
        if self.game.winner() is not None or self.is_players_turn:
            return
        is_unseated = self.record.is_unseated
        if self.winner:
            why = say("The game is over.")
        elif self._is_invited:
            why = say("Press Continue here first.") if is_unseated else say("Press Join first.")
        elif not self.at_end:
            why = say("You cannot move from this earlier position. Redo goes forward.")
        elif self.record.is_live:
            why = say("It is your friend's turn.")
        elif self.record.is_far:
            why = say("It is your friend's turn. Send them the link, then open their answer.")
        elif self.wants_reply:
            why = say("Wait a moment: it is the computer's turn.")
        else:
            why = say("It is the computer's turn. Practise from here to have it move.")
        raise NotYourTurnError(why)

    def play(self, move: Move) -> None:
        """Make the player's move, in place of any later ones.

        Raises an IllegalMoveError, and then changes nothing.
        """
        self.check_turn()
        self.reply(move)

    def reply(self, move: Move) -> None:
        """Make a move without checking whose turn it is."""
        self.game.add_move(move)
        self.line[self.record.shown :] = [self.game.moves.top()]
        self.record.play(square_name(self.line[-1]))
        self._show(len(self.line))

    def undo(self, only_look: bool = False) -> bool:
        """Go back to the player's previous turn, and return False if there is none.

        With `only_look`, or while looking back, the later moves are not taken back.
        """
        only_look = only_look or self.is_looking_back or self.record.origin == VIEWED
        turn = self._earlier_turn(only_look)
        if turn is not None:
            self._show(turn, by_undo=not only_look)
        return turn is not None

    def redo(self) -> bool:
        """Go on to the player's next turn or the last move. Return False if already at the end."""
        if self.at_end:
            return False
        count = self.record.shown + 1
        count = count if self._is_own(count) else min(count + 1, len(self.line))
        self._show(count, self.record.undone)
        return True

    def look_at(self, count: int) -> None:
        """Show the position after `count` moves, or the nearest that there is."""
        self._show(min(max(self.record.placed, count), len(self.line)))

    def _show(self, count: int, by_undo: bool = False) -> None:
        record, game, made = self.record, self.game, len(self.game.moves)
        for _ in range(made - count):
            game.undo_last()
        for move in self.line[made:count]:
            game.add_move(move)
        record.show(count, game.winner(), by_undo)
        self._seen = record.moves, count, record.resigned

    @property
    def _is_invited(self) -> bool:
        record = self.record
        return record.is_live and bool(record.live) and not record.is_joined

    def _is_own(self, count: int) -> bool:
        """Say whether the move after `count` moves is made at this screen."""
        record = self.record
        has_other = record.second.kind == COMPUTER or record.is_far
        return not has_other or player_of(count) == record.you

    def _earlier_turn(self, only_look: bool) -> int | None:
        record = self.record
        floor = record.undo_floor if record.origin == PLAYED and not only_look else 0
        for count in (record.shown - 1, record.shown - 2):
            if count >= max(floor, record.placed) and self._is_own(count):
                return count
        return None
