"""Test the Hint button."""

import random
import re
import time

import pytest

from tests.unit.page.visitor import Visitor
from ttt import GameState
from ttt.coach.hints import explain
from ttt.coach.simple_hints import for_a_child
from ttt.engine.engine import Engine
from ttt.rules.notation import read_moves


def test_a_hint_gives_the_idea_and_then_the_square():
    me = Visitor("#moves=c3b2b3").press("Hint")
    assert (me.cells("noted"), me.cells("advised")) == ("b3c3", "")
    assert me.card == "Watch out! X has two in a line."
    assert "bottom left" in me.press("Show the square").card
    assert (me.cells("noted"), me.cells("advised")) == ("", "a3")
    assert "suggested" in me.page.board.spoken(read_moves("a3"))[0]
    assert (me.play("a3").card, me.cells("advised")) == ("", "")


def test_a_hint_ends_with_its_game_even_where_the_next_looks_the_same():
    me = Visitor().play("a1").press("Undo", "Hint", "Show the square", "New game")
    assert (me.card, me.cells("advised")) == ("", "")


@pytest.mark.parametrize("rules", ["classic", "misere", "infinite"])
def test_hints_on_3x3_name_no_square_and_light_only_marks_in_line_with_the_move(rules):
    chance, engine, kinds = random.Random(1), Engine(time.time), set()
    for _ in range(150):
        game = GameState(rules)
        while game.winner() is None:
            hint = explain(game, list(engine.assess(game, 0))[-1])
            plain, marks = for_a_child(game, hint)
            assert not re.search(r"\b[abc][123]\b|fork|force", plain.idea + plain.reason)
            assert len(marks) >= {"win": 2, "block": 2, "fork": 2, "force": 1}.get(hint.kind, 0)
            owner = "XO"[(len(game.moves) + (hint.kind == "block")) % 2]
            assert {game.board[row][col] for row, col in marks} <= {owner}
            kinds.add(hint.kind)
            game.add_move(chance.choice(game.legal_moves()))
    assert len(kinds) >= 4
