"""Hypothesis drives a two-player match against a plain model of lists."""

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule

from ttt import DRAW, IllegalMoveError, Move
from ttt.match.match import Match
from ttt.match.save import read_save, write_save

LINES = [{*map(int, line)} for line in ("012", "345", "678", "036", "147", "258", "048", "246")]


def result(cells):
    for mark, taken in (("X", cells[::2]), ("O", cells[1::2])):
        if any(line <= set(taken) for line in LINES):
            return mark
    return DRAW if len(cells) == 9 else None


class TwoPlayers(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.match = Match()
        self.played, self.undone = [], []
        self.cleared = None  # The game that New game took off the board.
        self.results = []

    @rule(cells=st.lists(st.integers(0, 8), min_size=1, max_size=9))
    def move(self, cells):
        for cell in cells:
            if cell in self.played or result(self.played):
                with pytest.raises(IllegalMoveError):
                    self.match.play(Move(*divmod(cell, 3)))
            else:
                self.match.play(Move(*divmod(cell, 3)))
                self.played, self.undone, self.cleared = [*self.played, cell], [], None

    @rule(times=st.integers(1, 4))
    def undo(self, times):
        for _ in range(times):
            assert self.match.undo() == bool(self.played or self.cleared)
            if self.played:
                self.undone.append(self.played.pop())
            elif self.cleared:
                (self.played, self.undone), self.cleared = self.cleared, None
                self.results.pop()

    @rule()
    def redo(self):
        assert self.match.redo() == bool(self.undone)
        if self.undone:
            self.played.append(self.undone.pop())

    @rule()
    def new_game(self):
        self.match.new_game()
        if self.played or self.undone:
            self.results.append(result(self.played))
            self.cleared, self.played, self.undone = (self.played, self.undone), [], []

    @rule()
    def come_back_later(self):
        self.match = read_save(write_save(self.match))

    @invariant()
    def they_agree(self):
        game, results = self.match.game, [*self.results, result(self.played)]
        marks = {cell: "XO"[turn % 2] for turn, cell in enumerate(self.played)}
        assert [mark for row in game.board for mark in row] == [marks.get(n, " ") for n in range(9)]
        assert (game.current_player, game.winner()) == ("XO"[len(marks) % 2], results[-1])
        assert self.match.score() == tuple(map(results.count, ("X", "O", DRAW)))
        assert self.match.can_undo == bool(self.played or self.cleared)
        assert self.match.can_redo == bool(self.undone)


TestTwoPlayers = TwoPlayers.TestCase
TestTwoPlayers.settings = settings(max_examples=60)
