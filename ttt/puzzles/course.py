"""Plan the course of classic puzzles, and generate the positions that they are picked from."""

from typing import TYPE_CHECKING

from ttt.coach.reasons.common import BLOCK, FORK, STOP_FORK, WIN_NOW
from ttt.engine.dice import Dice
from ttt.rules.marks import player_of
from ttt.rules.state import GameState
from ttt.sentences import say

if TYPE_CHECKING:
    from collections.abc import Iterator

    from ttt.rules.moves import Move

    Shape = list[tuple[int, int, str]]

# The plan has each puzzle's kind, and how many marks are on its board. An odd number is O's turn. A
# search for more puzzles than exist would never end, and only one puzzle stops a fork after four
# marks.
PLAN = [
    (kind, marks)
    for kind, counts in (
        (WIN_NOW, (4, 5, 4, 5, 6)),
        (BLOCK, (3, 4, 5, 4, 5)),
        (FORK, (4, 5, 4, 5, 4)),
        (STOP_FORK, (5, 4, 5, 3, 3)),
    )
    for marks in counts
]
KINDS = (WIN_NOW, BLOCK, FORK, STOP_FORK)
# These give each kind's task in a few words.
BRIEFS = {
    WIN_NOW: say("Win in 1 move"),
    BLOCK: say("Block the line"),
    FORK: say("Make a fork"),
    STOP_FORK: say("Stop a fork"),
}


def candidates(marks: int, seed: int) -> "Iterator[GameState]":
    """Yield random games for ever, each with `marks` moves or fewer if it ends sooner.

    A seed gives the same games on every interpreter.
    """
    dice = Dice(seed, marks)
    while True:
        game = GameState()
        free = game.legal_moves()
        while len(game.moves) < marks and game.winner() is None:
            game.add_move(free.pop(dice.below(len(free))))
        yield game


def shape(moves: "tuple[Move, ...]") -> "Shape":
    """Return a value that is equal for two positions if one is the other turned or mirrored."""
    marks = [(row, col, player_of(index)) for index, (row, col) in enumerate(moves)]
    views = []
    for _ in range(4):
        marks = [(col, 2 - row, mark) for row, col, mark in marks]
        views += [sorted(marks), sorted([(col, row, mark) for row, col, mark in marks])]
    return min(views)
