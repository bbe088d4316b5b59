"""Find forced wins by trying every move on a GameState, for games with few legal moves."""

from collections.abc import Hashable, Iterator
from functools import cache

from ttt import GameState, Move
from ttt.rules.marks import EMPTY, other

_LINES = (
    (0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6),
)  # fmt: skip
_NEVER = 99


class PlainWinFinder:
    def __init__(self) -> None:
        self._known: dict[tuple[Hashable, int], bool] = {}

    def wins(self, game: GameState, moves: int) -> bool:
        if game.winner() is not None or self.moves_needed(game) > moves:
            return False
        key = (game.key(), moves)
        if key not in self._known:
            self._known[key] = any(self.winning_moves(game, moves))
        return self._known[key]

    def winning_moves(self, game: GameState, moves: int) -> Iterator[Move]:
        for move in game.legal_moves():
            game.add_move(move)
            is_won = game.last_player_won() or (moves > 1 and self._is_lost(game, moves - 1))
            game.undo_last()
            if is_won:
                yield move

    def defences(self, game: GameState) -> list[Move]:
        return game.legal_moves()

    def choices(self, game: GameState) -> int:
        return len(game.legal_moves())

    def moves_needed(self, game: GameState) -> int:
        """Return a lower bound on the moves that the mover needs, even with the opponent's help."""
        return 1

    def _is_lost(self, game: GameState, moves: int) -> bool:
        for reply in game.legal_moves():
            game.add_move(reply)
            holds = not self.wins(game, moves)
            game.undo_last()
            if holds:
                return False
        return game.winner() is None


class UltimateWinFinder(PlainWinFinder):
    def moves_needed(self, game: GameState) -> int:
        rows, mark = ["".join(row) for row in game.board], game.current_player
        needs = [
            _marks_needed("".join([row[left : left + 3] for row in rows[top : top + 3]]), mark)
            for top in (0, 3, 6)
            for left in (0, 3, 6)
        ]
        return min([needs[one] + needs[two] + needs[three] for one, two, three in _LINES])


@cache
def _marks_needed(board: str, mark: str) -> int:
    lines = ["".join(board[cell] for cell in line) for line in _LINES]
    if other(mark) * 3 in lines:
        return _NEVER
    return min((line.count(EMPTY) for line in lines if other(mark) not in line), default=_NEVER)
