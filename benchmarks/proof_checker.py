"""Check a claimed win on a grid by trying every defence. No code is shared with the engine.

The winner's moves come from an `adviser`, which is told how many plies are left. It is not
trusted: bad advice can only fail the check.
"""

from collections.abc import Callable

from ttt import GameState, Move


class ProofChecker:
    """A proof checker tests claims about the moves of one position.

    Each side's marks are the bits of one number, with a spare bit after each row.
    """

    def __init__(self, game: GameState, adviser: Callable[[GameState, int], Move]) -> None:
        self.defences_tried = 0
        self._game, self._adviser = game.copy(), adviser
        self._width, self._run = game.rules.cols + 1, game.rules.run
        cells = [Move(row, col) for row in range(game.rules.rows) for col in range(game.rules.cols)]
        self._moves = {self._bit(move): move for move in cells}
        self._board = sum(self._moves)
        # These runs of fours have won before. Most defences lose to one, which saves asking for
        # advice.
        self._known: list[list[int]] = []
        self._proved: dict[tuple[int, int], int] = {}

    def wins(self, move: Move, plies: int) -> bool:
        """Say whether `move` wins within `plies` moves of both sides, itself included."""
        mine, theirs = self._marks()
        return self._wins_by(self._bit(move), mine, theirs, plies, [])

    def loses(self, move: Move, plies: int) -> bool:
        """Say whether `move` loses within `plies` moves of both sides, itself included."""
        mine, theirs = self._marks()
        if self._fives(mine, theirs) & self._bit(move):
            return False
        return self._wins_after(self._bit(move), theirs, mine, plies - 1, [])

    def _wins_by(self, cell: int, mine: int, theirs: int, plies: int, fours: list[int]) -> bool:
        """Say whether playing `cell` wins in time against every reply.

        `fours` are the winner's moves since the defender last had a choice.
        """
        if self._fives(mine, theirs) & cell:
            return plies >= 1
        mine |= cell
        free = self._board & ~(mine | theirs)
        if plies < 3 or not free or self._fives(theirs, mine):
            return False
        fours = [*fours, cell] if self._fives(mine, theirs) else []
        if self._fives(mine, theirs).bit_count() > 1:
            self._known.insert(0, fours)
        self._game.add_move(self._moves[cell])
        replies = [reply for reply in self._moves if reply & free]
        is_won = all(self._wins_after(reply, mine, theirs, plies - 2, fours) for reply in replies)
        self._game.undo_last()
        return is_won

    def _wins_after(self, reply: int, mine: int, theirs: int, plies: int, fours: list[int]) -> bool:
        self.defences_tried += 1
        theirs |= reply
        if self._fives(mine, theirs):
            return plies >= 1
        if self._proved.get((mine, theirs), plies + 1) <= plies:
            return True
        if any(self._forces(line, mine, theirs, plies) for line in self._known[:6]):
            return True
        self._game.add_move(self._moves[reply])
        is_won = self._game.winner() is None and self._wins_by(
            self._bit(self._adviser(self._game, plies)), mine, theirs, plies, fours
        )
        self._game.undo_last()
        if is_won:
            self._proved[mine, theirs] = plies
        return is_won

    def _forces(self, line: list[int], mine: int, theirs: int, plies: int) -> bool:
        """Say whether each move of `line` threatens a five, until a move threatens two at once."""
        for cell in line[: (plies - 1) // 2]:
            fives = self._fives(mine | cell, theirs)
            if cell & (mine | theirs) or not fives or self._fives(theirs, mine | cell):
                return False
            if fives.bit_count() > 1:
                return True
            mine, theirs = mine | cell, theirs | fives
        return False

    def _fives(self, own: int, others: int) -> int:
        """Return the empty cells that would complete a line for `own`."""
        cells = 0
        for step in (1, self._width - 1, self._width, self._width + 1):
            # Item n has the cells with n marks of `own` in a row on that side.
            before, behind = [-1], [-1]
            for count in range(1, self._run):
                before.append(before[-1] & own << count * step)
                behind.append(behind[-1] & own >> count * step)
            for one, other in zip(before, reversed(behind)):
                cells |= one & other
        return cells & self._board & ~(own | others)

    def _marks(self) -> tuple[int, int]:
        mine = theirs = 0
        for move in self._game.moves:
            mine, theirs = theirs, mine | self._bit(move)
        return mine, theirs

    def _bit(self, move: Move) -> int:
        return 1 << move.row * self._width + move.col
