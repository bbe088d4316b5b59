"""Find a victory by continuous threats (VCT), by depth-first proof-number search.

The attacker plays only moves that threaten a win by fours. The defender tries every move that
might stop that, its own fours included, so a win found here is proved.

A node's *proof number* estimates the work left to show that its mover succeeds. Its *disproof
number* estimates the work to show that the mover fails. Success needs one good move, but failure
needs every move to fail:

    proof = the least disproof number of the children      disproof = the sum of their proof numbers

If one three leaves the defender two answers and another leaves five, the search goes down the
first, and stays there until that looks like more work than the second.
"""

from typing import TYPE_CHECKING

from ttt.engine.grid.evaluation import APPEAL_SHIFT, APPEAL_UNIT
from ttt.engine.grid.fours import defences, fives, win_by_fours
from ttt.engine.grid.layout import CELL_MASK
from ttt.engine.grid.lines import CLOSED_THREE, FOUR, SPLIT_TWO
from ttt.engine.search.base import TABLE_SIZE, WON

if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from ttt.engine.grid.position import SearchPosition
    from ttt.engine.search.base import Proving

_NEVER = 1 << 24
# MicroPython's stack ends near 140 calls.
_LONGEST_PROOF = 36
# An attack must at least prepare a four and something more.
_LEAST_THREAT = CLOSED_THREE + SPLIT_TWO
# These are first guesses at the work that a move leaves. The first two are for the defender's
# moves, and the others turn the appeal of an attacker's move into work.
_DEFENCE = 4
_IDLE_FOUR = 12
_WORK_AT_EVENS = 30000
_WORK_BY_ODDS = 0.45


class _Node:
    """A node is a position of the proof tree.

    `score` is the attacker's, and has a meaning only once the attacker is proved to win.
    """

    __slots__ = ("cells", "children", "disproof", "proof", "score")

    def __init__(self, proof: int, disproof: int) -> None:
        self.proof = proof
        self.disproof = disproof
        self.score = WON
        self.cells: Sequence[int] = ()
        self.children: list[_Node] = []

    def settle(self, mover_succeeds: bool, score: int = WON, cell: int = -1) -> None:
        self.proof, self.disproof = (0, _NEVER) if mover_succeeds else (_NEVER, 0)
        self.score, self.cells, self.children = min(self.score, score), (cell,), []


class ProofSearch:
    """A proof search looks for the wins of one attacker.

    It keeps its nodes, so a search that ran out of steps continues from where it stopped.
    """

    def __init__(self) -> None:
        self._nodes: dict[int, _Node] = {}
        self._steps = 0
        # Most moves are never visited. Until a move is, one of these shared nodes stands for it.
        self._attacks: dict[int, _Node] = {}
        self._defence, self._idle_four = _Node(_DEFENCE, 1), _Node(_IDLE_FOUR, 1)
        self._block = _Node(1, _DEFENCE)

    def win(self, position: "SearchPosition", steps: int) -> "Proving":
        """Return a proved win's first move and score, or None after `steps` more positions.

        The mover must have no immediate five.
        """
        if len(self._nodes) >= TABLE_SIZE // 2:
            self._nodes = {}
        root = self._node(position)
        self._steps = min(steps, TABLE_SIZE // 2)
        if steps and root.proof and root.disproof:
            yield from self._grow(root, position, 0, _NEVER, _NEVER)
        return None if root.proof else (root.cells[0], root.score)

    def _node(self, position: "SearchPosition") -> _Node:
        return self._nodes.get(position.key) or self._nodes.setdefault(position.key, _Node(1, 1))

    def _grow(
        self, node: _Node, position: "SearchPosition", ply: int, most_proof: int, most_disproof: int
    ) -> "Iterator[None]":
        """Work below `node` until it is settled, or one of its numbers reaches its limit."""
        self._steps -= 1
        if node.proof and node.disproof and not node.children:
            yield from (
                self._defend(node, position) if ply & 1 else self._attack(node, position, ply)
            )
        while node.children:
            least = second = _NEVER
            total = best = 0
            for index, child in enumerate(node.children):
                total += child.proof
                if child.disproof < least:
                    least, second, best = child.disproof, least, index
                elif child.disproof < second:
                    second = child.disproof
            if not least:
                node.settle(True, node.children[best].score, node.cells[best])
            elif not total:
                node.settle(False, min([child.score for child in node.children]))
            else:
                node.proof, node.disproof = least, min(total, _NEVER - 1)
                if least >= most_proof or node.disproof >= most_disproof or self._steps <= 0:
                    return
                room = most_disproof - node.disproof + node.children[best].proof
                after = position.after(node.cells[best])
                child = node.children[best] = self._node(after)
                yield None
                # The limit is well past the runner-up, or the search would keep switching between
                # the two.
                limit = min(most_proof, second + second // 2 + 1)
                yield from self._grow(child, after, ply + 1, room, limit)

    def _attack(self, node: _Node, position: "SearchPosition", ply: int) -> "Iterator[None]":
        codes, fours, _ = position.mine
        win = (yield from win_by_fours(position)) if fours else None
        dangers = fives(position.theirs)
        if win:
            node.settle(True, win[1], win[0])
        elif len(dangers) > 1 or ply >= _LONGEST_PROOF:
            node.settle(False)
        elif dangers:
            node.cells, node.children = dangers, [self._block]
        else:
            forced = yield from defences(position)
            if forced:
                cells = list(forced[0])
            else:
                cells = [cell for cell, code in enumerate(codes) if code >= _LEAST_THREAT]
            appeals = position.layout.tables.attack
            node.cells = cells
            node.children = [self._unvisited_attack(appeals[codes[cell]]) for cell in cells]
            if not cells:
                node.settle(False)

    def _defend(self, node: _Node, position: "SearchPosition") -> "Iterator[None]":
        blocks = fives(position.theirs)
        if blocks:
            node.cells, node.children = blocks, [self._defence]
            return
        forced = yield from defences(position)
        if not forced:
            node.settle(True)
        elif not forced[0]:
            node.settle(False, -forced[1])
        else:
            codes, node.score = position.mine[0], -forced[1]
            node.cells = [rank & CELL_MASK for rank in position.ranks(forced[0])]
            node.children = [
                self._idle_four if codes[cell] >= FOUR else self._defence for cell in node.cells
            ]

    def _unvisited_attack(self, appeal: int) -> _Node:
        """Return the shared node for an unvisited attack. More appeal means less work to prove."""
        if appeal not in self._attacks:
            odds = (appeal >> APPEAL_SHIFT) / APPEAL_UNIT
            self._attacks[appeal] = _Node(1, 1 + int(_WORK_AT_EVENS * _WORK_BY_ODDS**odds))
        return self._attacks[appeal]
