"""Find forced wins in four in a row, on the engine's bitboards."""

from functools import cache

from scripts.puzzles.generate.plain import PlainWinFinder
from ttt import GameState
from ttt.engine.gravity.bits import bitboards, playable, safe_moves, threats_of


class GravityWinFinder(PlainWinFinder):
    def __init__(self) -> None:
        super().__init__()
        self._wins = cache(self._search)

    def wins(self, game: GameState, moves: int) -> bool:
        crosses, noughts = bitboards(list(game.moves))
        mine, theirs = (noughts, crosses) if len(game.moves) % 2 else (crosses, noughts)
        return game.winner() is None and self._wins(mine, theirs, moves)

    def _search(self, mine: int, theirs: int, moves: int) -> bool:
        filled = mine | theirs
        if threats_of(mine, filled) & playable(filled):
            return True
        for move in _each(safe_moves(filled, threats_of(theirs, filled)) if moves > 1 else 0):
            replies = safe_moves(filled | move, threats_of(mine | move, filled | move))
            if playable(filled | move) and all(
                self._wins(mine | move, theirs | reply, moves - 1) for reply in _each(replies)
            ):
                return True
        return False


def _each(squares: int) -> list[int]:
    return [1 << bit for bit in range(squares.bit_length()) if squares >> bit & 1]
