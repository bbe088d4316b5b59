"""Alpha-beta for grids. It follows every forced move, and only the most appealing quiet ones."""

from typing import TYPE_CHECKING

from ttt.engine.grid.board import APPEAL_SHIFT, CELL_MASK
from ttt.engine.grid.fours import FourHunter, defences
from ttt.engine.search.base import PROVED, WON

if TYPE_CHECKING:
    from ttt.engine.grid.board import Board
    from ttt.engine.search.base import Scoring

    # Cells that were appealing, and how many moves had been played when they were.
    Pool = tuple[list[int], int]
    # The marks, the depth searched, the lower and upper bounds, and the best cell.
    Memory = tuple[bytes, int, int, int, int]

POOL_SIZE = 26
# Every move tried loses, but not every move was tried.
_DOOMED = -PROVED // 2
# The depth of a memory that rests on no guess.
_EXACT = 1000
_MOST_REMEMBERED = 20_000
# MicroPython's stack ends near 140 calls, and a move takes three.
_LONGEST_LINE = 30
_HUNT_MOVES = 6
_HUNT_STEPS = 12
# Past its depth the search still answers open threes, for this many moves.
_OVERTIME = 2


class Tree:
    """Searches on from the position that `board` has when the tree is made."""

    def __init__(self, board: "Board") -> None:
        self.guesses = 0
        self._board = board
        self._start = len(board.played)
        self._memories: dict[int, Memory] = {}

    def after(self, cell: int, depth: int, alpha: int, beta: int, pool: "Pool") -> "Scoring":
        """The score of a move that does not win at once, with `depth` more to follow it."""
        board = self._board
        board.place(cell)
        yield None
        ply = len(board.played) - self._start
        threats = board.threats()
        (wins, fours), (their_wins, their_fours) = threats
        if wins:
            score = WON - ply - 1
        elif len(their_wins) > 1:
            score = ply + 2 - WON
        elif len(board.played) == board.layout.size:
            score = 0
        elif ply >= _LONGEST_LINE:
            score = self._guess()
        elif their_wins:
            score = yield from self.after(their_wins[0], depth, -beta, -alpha, pool)
        else:
            hunter = FourHunter(board, _HUNT_STEPS, True)
            win = (yield from hunter.hunt(threats, _HUNT_MOVES)) if fours else None
            stops = defences(their_fours)
            if win:
                score = WON - ply - win[1]
            elif depth <= (0 if stops is None else -_OVERTIME):
                score = self._guess()
            else:
                forced = None if stops is None else stops | set(fours)
                score = yield from self._search(forced, depth, -beta, -alpha, pool)
        board.lift()
        return -score

    def _guess(self) -> int:
        """The side to move is about to add to its windows, so they count for more."""
        self.guesses += 1
        side, worth = len(self._board.played) & 1, self._board.worth
        return worth[side] * 3 // 2 - worth[1 - side]

    def _search(
        self, forced: "set[int] | None", depth: int, alpha: int, beta: int, pool: "Pool"
    ) -> "Scoring":
        marks, guesses = bytes(self._board.marks), self.guesses
        # MicroPython hashes bytes coarsely, so a clash replaces an entry and starts no chain.
        slot, favourite = hash(marks), -1
        memory = self._memories.get(slot)
        if memory and memory[0] == marks:
            _, searched, lower, upper, favourite = memory
            if searched >= depth and (lower >= beta or upper <= alpha or lower == upper):
                self.guesses += searched != _EXACT
                return lower if lower >= beta else upper
        cells, best, pool = self._choices(forced, depth, pool)
        if favourite in cells:
            cells.insert(0, cells.pop(cells.index(favourite)))
        floor = alpha
        for rank, cell in enumerate(cells):
            score = WON
            if rank and depth > 1:
                shallow = depth - 1 - (min(rank // 3, 2) if forced is None else 0)
                score = yield from self.after(cell, max(0, shallow), floor, floor + 1, pool)
            if score > floor:
                score = yield from self.after(cell, depth - 1, floor, beta, pool)
            best = max(best, score)
            if score > floor:
                floor, favourite = score, cell
                if score >= beta:
                    break
        if len(self._memories) >= _MOST_REMEMBERED:
            self._memories.clear()
        searched = _EXACT if guesses == self.guesses else depth
        lower, upper = best if best > alpha else -WON, best if best < beta else WON
        self._memories[slot] = (marks, searched, lower, upper, favourite)
        return best

    def _choices(
        self, forced: "set[int] | None", depth: int, pool: "Pool"
    ) -> "tuple[list[int], int, Pool]":
        """The cells to try, the score of the moves left out, and the pool for what follows."""
        board = self._board
        turn = len(board.played)
        if forced is not None:
            cells = [rank & CELL_MASK for rank in board.ranks(forced)]
            return cells, turn - self._start + 4 - WON, pool
        near = set(pool[0])
        for cell in board.played[pool[1] :]:
            near.update(board.layout.around(cell))
        ranks = board.ranks(near)
        pool = ([rank & CELL_MASK for rank in ranks[:POOL_SIZE]], turn)
        # A mark never harms its owner, so a cell in no open window is never the only good move.
        live = len([rank for rank in ranks if rank >> APPEAL_SHIFT])
        cells = pool[0][: min(live, 5 + 2 * depth)]
        if len(ranks) == board.layout.size - turn and len(cells) == live:
            return cells, -WON if live else 0, pool
        self.guesses += 1
        return cells, _DOOMED + turn if cells else 0, pool
