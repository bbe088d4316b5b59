"""Test four in a row, in which marks fall."""

import pytest

from ttt import DRAW, GameState, IllegalMoveError, Move, OccupiedError, OutOfRangeError


def dropped(columns):
    game = GameState("gravity")
    for column in columns:
        game.add_move(game.landing((0, int(column) - 1)))
    return game


def test_the_legal_moves_are_the_lowest_free_squares_in_row_order():
    moves = dropped("444444113").legal_moves()
    assert moves == [(3, 0), (4, 2), (5, 1), (5, 4), (5, 5), (5, 6)]


@pytest.mark.parametrize(
    ("move", "kind", "message"),
    [
        ("c5", IllegalMoveError, "falls to c6"),
        ((0, 0), IllegalMoveError, "falls to a5"),
        ("a6", OccupiedError, "a6 is already taken by X"),
        ("d1", OccupiedError, "column is full"),
        ("h6", OutOfRangeError, "a1 to g6"),
    ],
)
def test_a_refused_move_says_why_and_changes_nothing(move, kind, message):
    game = dropped("4444441")
    with pytest.raises(kind, match=message):
        game.add_move(move)
    assert game.key() == dropped("4444441").key()


@pytest.mark.parametrize(
    ("columns", "winner", "length"),
    [
        ("1212121", "X", 4),
        ("17273757", "O", 4),
        ("12233434474", "X", 4),
        ("76655454414", "X", 4),
        ("1122335566774", "X", 7),
        ("111111222222333333544444455555666666777777", DRAW, 0),
    ],
)
def test_four_or_more_in_a_line_win(columns, winner, length):
    game = dropped(columns)
    assert (game.winner(), max(map(len, game.winning_lines()), default=0)) == (winner, length)
    assert game.undo_last()
    assert (game.winner(), game.key()) == (None, dropped(columns[:-1]).key())


def test_in_other_games_a_mark_stays_where_it_is_put():
    game = GameState("6x7-4")
    assert game.marks_fall is False
    assert game.landing("d1") == Move(0, 3)
