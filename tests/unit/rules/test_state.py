"""Test moves, refusals, endings and undo, mostly on the classic board."""

import random
from collections import Counter
from fractions import Fraction

import pytest

from tests.interpreters import INTERPRETERS, run_portable
from tests.marks import slow
from ttt import (
    DRAW,
    GameOverError,
    GameState,
    IllegalMoveError,
    Move,
    MoveStack,
    OccupiedError,
    OutOfRangeError,
    WrongBoardError,
)
from ttt.rules.notation import read_moves, write_moves
from ttt.rules.state import replay


def game_after(squares, rules="classic"):
    return replay(rules, read_moves(squares))


def test_the_whole_tree():
    game, endings, positions = GameState(), Counter(), set()

    def walk():
        positions.add(str(game))
        if game.winner():
            endings[game.winner()] += 1
        for move in game.legal_moves():
            game.add_move(move)
            walk()
            game.undo_last()

    walk()
    assert endings == {"X": 131_184, "O": 77_904, DRAW: 46_080}
    assert (endings.total(), len(positions), len(game.moves)) == (255_168, 5_478, 0)


@pytest.mark.parametrize("interpreters", [["cpython"], slow(INTERPRETERS)], ids=["one", "all"])
def test_every_rule_set_keeps_the_contract_on_every_interpreter(interpreters):
    played = {run_portable(name, "rules_contract.py") for name in interpreters}
    assert len(played) == 1
    assert {"classic", "misere", "gomoku", "gravity", "ultimate", "4x3-3"} <= set(
        played.pop().split()
    )


@pytest.mark.parametrize(
    ("rules", "squares", "winner", "lines"),
    [
        ("classic", "a1 b1 a2 c1 c2 b2 b3 c3 a3", "X", ["a1a2a3"]),
        ("classic", "a1 b1 c1 b2 a2 c2 b3 a3 c3", DRAW, []),
        ("classic", "a1 b1 c1 c2 c3 b3 a3 a2 b2", "X", ["a1b2c3", "c1b2a3"]),
        ("classic", "a1 a2 b1 b2 c3 c2", "O", ["a2b2c2"]),
        ("misere", "a1 a2 b1 b2 c1", "O", ["a1b1c1"]),
        ("gomoku", "c8 a1 d8 c1 e8 e1 g8 g1 h8 i1 f8", "X", ["c8d8e8f8g8h8"]),
        ("gomoku", "n1 h8 o1 h9 a2 h10 b2 h11 c2", None, []),
        ("3x5-4", "a3 a1 b3 b1 c3 c1 e3 d1", "O", ["a1b1c1d1"]),
    ],
    ids=["ninth move", "draw", "two lines", "O", "misere", "six", "no wrapping", "oblong"],
)
def test_endings(rules, squares, winner, lines):
    game = game_after(squares, rules)
    assert (game.winner(), [write_moves(line) for line in game.winning_lines()]) == (winner, lines)
    assert game.last_player_won() == (winner in ("X", "O") and rules != "misere")


@pytest.mark.parametrize(
    ("squares", "move", "error", "message"),
    [
        ("b2", (1, 1), OccupiedError, "Square b2 is already taken by X."),
        ("b2", (-1, 0), OutOfRangeError, "no square at row -1, column 0"),
        ("b2", (0, 3), OutOfRangeError, "rows run from 0 to 2 and columns from 0 to 2."),
        ("b2", (None, 0), OutOfRangeError, "row None"),
        ("a1 a2 b1 b2 c1", (1, 2), GameOverError, "^The game is over.$"),
    ],
)
def test_a_refused_move_says_why_and_costs_no_turn(squares, move, error, message):
    game = game_after(squares)
    with pytest.raises(error, match=message):
        game.add_move(Move(*move))
    assert (game.moves, game.current_player) == (game_after(squares).moves, "O")


def test_the_errors_are_one_family():
    assert issubclass(IllegalMoveError, ValueError)
    for error in (GameOverError, OccupiedError, OutOfRangeError, WrongBoardError):
        assert issubclass(error, IllegalMoveError)


def test_any_pair_of_whole_numbers_is_a_move():
    game = GameState()
    game.add_move([Fraction(2), 1.0])
    assert repr(game.moves) == "MoveStack([Move(row=2, col=1)])"


def test_the_board_as_text():
    assert str(game_after("b1 d3", "3x4-3")) == " |X| | \n-------\n | | | \n-------\n | | |O"


@pytest.mark.parametrize(
    ("squares", "message"),
    [
        ("a1 a1", "Move 2 (a1) is illegal. Square a1 is already taken by X."),
        ("d1", "Move 1 (d1) is illegal. It is off the board."),
    ],
)
def test_a_replay_names_the_illegal_move(squares, message):
    with pytest.raises(ValueError, match="illegal") as refusal:
        game_after(squares)
    assert str(refusal.value) == message


def test_the_stack():
    stack = MoveStack()
    for look in (stack.pop, stack.top):
        with pytest.raises(IndexError, match=r"^the move stack is empty$"):
            look()
    stack.push(Move(0, 1))
    stack.push(Move(2, 2))
    assert (len(stack), list(stack), stack.top()) == (2, [(0, 1), (2, 2)], (2, 2))
    assert stack not in (MoveStack(), list(stack))
    assert (stack.pop(), stack) == ((2, 2), MoveStack([Move(0, 1)]))


@pytest.mark.parametrize("rules", ["classic", "misere", "3x5-4", "5x5-5", "ultimate"])
def test_with_no_open_line_every_game_ends_in_a_draw_and_every_draw_has_none(rules):
    chance, draws = random.Random(rules), 0
    for _ in range(60):
        game, was_closed = GameState(rules), False
        while game.winner() is None:
            was_closed |= not game.has_open_line()
            game.add_move(chance.choice(game.legal_moves()))
        is_draw = game.winner() == DRAW
        assert is_draw or not was_closed, repr(game)
        assert game.has_open_line() == (not is_draw), repr(game)
        draws += is_draw
    assert draws > 0
