"""Every position of classic, with its result under best play."""

from dataclasses import dataclass

from ttt.rules.marks import DRAW
from ttt.rules.moves import Move
from ttt.rules.state import GameState

WIN, TIE, LOSS = 1, 0, -1


@dataclass(frozen=True, eq=False)
class Solved:
    """`value` is for the player to move. `plies` is how many moves best play takes to the end."""

    game: GameState
    value: int
    plies: int
    following: "dict[Move, Solved]"

    def keeps_value(self, move: Move) -> bool:
        return -self.following[move].value == self.value


def solve_classic() -> list[Solved]:
    """All 5,478, those with the fewest marks first."""
    game = GameState()
    known: dict[object, Solved] = {}

    def solve() -> Solved:
        key = game.key()
        if key not in known:
            following = {}
            for move in game.legal_moves():
                game.add_move(move)
                following[move] = solve()
                game.undo_last()
            known[key] = Solved(game.copy(), *_outcome(game, following), following)
        return known[key]

    solve()
    return sorted(known.values(), key=lambda solved: len(solved.game.moves))


def _outcome(game: GameState, following: dict[Move, Solved]) -> tuple[int, int]:
    if not following:
        return TIE if game.winner() == DRAW else LOSS, 0
    value = max(-one.value for one in following.values())
    lengths = [one.plies + 1 for one in following.values() if -one.value == value]
    return value, min(lengths) if value == WIN else max(lengths)
