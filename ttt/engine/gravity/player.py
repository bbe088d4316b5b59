"""Set a position of four in a row up for searching, and define how each level plays it."""

import sys
from typing import TYPE_CHECKING

from ttt.engine.gravity.bits import COLUMNS, SQUARES, bit_of, playable, safe_moves
from ttt.engine.gravity.features import ALL_WINDOWS, BITS, STATES, WINDOWS
from ttt.engine.gravity.network import Network
from ttt.engine.gravity.node import after, rate
from ttt.engine.gravity.tree import GravityTree
from ttt.engine.late import opening_after
from ttt.engine.search.alphabeta import PLY
from ttt.engine.search.base import DEEPEST, PROVED, WON, Effort
from ttt.engine.search.player import SearchPlayer
from ttt.engine.verdict import LOSS, OPPOSITES, TIE, WIN
from ttt.rules.moves import Move

if TYPE_CHECKING:
    from collections.abc import Iterator

    from ttt.engine.dice import Dice
    from ttt.engine.search.base import Proving, Scoring
    from ttt.rules.position import Rules

_EFFORTS = {
    "medium": Effort(1, 200, 16_000),
    "hard": Effort(2, 600, 9000),
    "expert": Effort(DEEPEST, 0, 10),
}
_ODDS_UNIT = 1600  # benchmarks/calibration.py fits this.
_OPPONENTS_DEPTH = 8
_EASY_SEES_WIN, _EASY_SEES_THREAT = 55, 15
_EXPERTS_NODES_A_STEP = 1 if sys.implementation.name == "micropython" else 12
# The opening table says who wins, but not how soon. A search this deep finds the quick wins.
_QUICK_DEPTH = 3
# This is the highest guess for a move that cannot be better than a draw. Expert's noise cannot lift
# it to 0.
_SHORT_OF_A_DRAW = -50
# This score lifts the opening table's move above any guess.
_FAVOUR = PROVED // 2


class GravitySearch:
    """This is the Search of four in a row. With `has_openings`, it uses the opening table."""

    others_score: "int | None" = None

    def __init__(
        self,
        rules: "Rules",
        network: Network,
        tree: GravityTree,
        played: list[int],
        has_openings: bool,
    ) -> None:
        self.options: list[tuple[int, int]] = []
        self.others: list[int] = []
        self.tree = tree
        self._rules, self._network, self._has_openings = rules, network, has_openings
        self._played = [Move(*divmod(cell, COLUMNS)) for cell in played]
        self._outcomes: dict[int, str] = {}  # This has the opening table's outcome of each cell.
        self._is_drawn = False

    def prepare(self) -> "Iterator[None]":
        network, vector, turn = self._network, self._network.empty_board(), len(self._played)
        for window in range(len(ALL_WINDOWS)):
            vector += network.vector(WINDOWS + STATES * window)
            yield None
        position = (0, 0, 0, 0, 0, vector, [0] * len(network.lines))
        for move in self._played:
            position = after(network, position, bit_of(move))
            yield None
        self._position = position
        mine, theirs, my_threats, their_threats = position[:4]
        legal, safe = playable(mine | theirs), safe_moves(mine | theirs, their_threats)
        for cell in range(SQUARES):
            square = 1 << _bit_of(cell)
            if square & legal & my_threats:
                self.options.append((cell, WON - turn - 1))
            elif square & safe:
                self.options.append((cell, self._static_score(cell)))
                yield None
            elif square & legal:
                self.options.append((cell, turn + 2 - WON))
        self.options.sort(key=lambda option: (-option[1], option[0]))
        if self._has_openings:
            yield from self._look_up()

    def easy_move(self, dice: "Dice") -> int:
        """Take a win about half the time, seldom block, and prefer columns near the last move."""
        cells, (_, _, mine, theirs, _, _, _) = [cell for cell, _ in self.options], self._position
        for threats, percent in ((mine, _EASY_SEES_WIN), (theirs, _EASY_SEES_THREAT)):
            urgent = [cell for cell in cells if threats >> _bit_of(cell) & 1]
            if urgent and dice.chance(percent):
                return dice.pick(urgent)
        last = self._played[-1].col if self._played else COLUMNS // 2
        return dice.weighted([(cell, 1 + (abs(cell % COLUMNS - last) < 2)) for cell in cells])

    def prove_win(self, depth: int, floor: int) -> "Proving":
        """Look for a quicker win, once a win has been proved."""
        if not PROVED <= floor < WON - len(self._played) - 3:
            return None
        for cell, static_score in self.options:
            if abs(static_score) < PROVED:
                score = yield from self._searched(cell, _QUICK_DEPTH, floor, floor + 1)
                if score > floor:
                    return cell, score
        return None

    def value(self, cell: int, depth: int, alpha: int, beta: int) -> "Scoring":
        outcome = self._outcomes.get(cell)
        if outcome == TIE:
            return 0
        if outcome:
            score = yield from self._searched(cell, _QUICK_DEPTH, -WON, WON)
            # The winner's last move is the 41st or the 42nd.
            slowest = WON - SQUARES + ((len(self._played) % 2 == 0) == (outcome == WIN))
            return score if abs(score) >= PROVED else slowest if outcome == WIN else -slowest
        guesses = self.tree.guesses
        score = yield from self._searched(cell, depth, alpha, beta)
        is_guess = guesses != self.tree.guesses
        return min(score, _SHORT_OF_A_DRAW) if self._is_drawn and is_guess else score

    def _searched(self, cell: int, depth: int, alpha: int, beta: int) -> "Scoring":
        return self.tree.after(self._position, _bit_of(cell), depth * PLY, alpha, beta)

    def _static_score(self, cell: int) -> int:
        if len(self._played) >= SQUARES - 2:
            return 0
        return rate(self._network, self._position, 1 << _bit_of(cell))[0] // BITS

    def _look_up(self) -> "Iterator[None]":
        here = opening_after(self._rules, self._played)
        if not here:
            return
        self._is_drawn = here.outcome == TIE
        for place, (cell, score) in enumerate(self.options):
            move = Move(*divmod(cell, COLUMNS))
            if here.outcome == LOSS or move == here.move:
                self._outcomes[cell] = here.outcome
                if move == here.move and score < PROVED:
                    self.options[place] = cell, _FAVOUR
            elif then := opening_after(self._rules, self._played + [move]):
                self._outcomes[cell] = OPPOSITES[then.outcome]
            yield None


def make_player(rules: "Rules") -> SearchPlayer:
    network = Network()
    experts_tree = GravityTree(network, _EXPERTS_NODES_A_STEP)
    return SearchPlayer(
        COLUMNS,
        lambda tree, played: GravitySearch(rules, network, tree, played, tree is experts_tree),
        _EFFORTS,
        lambda: GravityTree(network),
        experts_tree,
        _ODDS_UNIT,
        _OPPONENTS_DEPTH,
        checks_last_candidate=True,
    )


def _bit_of(cell: int) -> int:
    return bit_of(Move(*divmod(cell, COLUMNS)))
