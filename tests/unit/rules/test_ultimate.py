"""Test the rules that are special to ultimate."""

import pytest

from ttt import DRAW, GameState, OccupiedError, WrongBoardError
from ttt.rules.notation import read_moves
from ttt.rules.state import replay

CENTRE_WON = "e4 e2 e6 e8 e5"


def count_games(game, plies):
    if plies == 1:
        return len(game.legal_moves())
    total = 0
    for move in game.legal_moves():
        game.add_move(move)
        total += count_games(game, plies - 1)
        game.undo_last()
    return total


def test_move_counts_from_the_start():
    counts = [count_games(GameState("ultimate"), plies) for plies in range(1, 6)]
    assert counts == [81, 720, 6_336, 55_080, 473_256]


def test_being_sent_to_the_board_just_won_frees_the_choice():
    game = replay("ultimate", read_moves(CENTRE_WON))
    assert len(game.legal_moves()) == 70
    assert game.small_boards() == [[" ", " ", " "], [" ", "X", " "], [" ", " ", " "]]
    game.small_boards()[1][1] = " "
    assert len(game.legal_moves()) == 70


@pytest.mark.parametrize(
    ("squares", "move", "error", "message"),
    [
        ("f4", "a1", WrongBoardError, "^This move must be in the top right board: the last move"),
        (CENTRE_WON, "d4", WrongBoardError, "^The centre board is closed.$"),
        ("f4", "f4", OccupiedError, "already taken"),
    ],
)
def test_refusals(squares, move, error, message):
    with pytest.raises(error, match=message):
        replay("ultimate", read_moves(squares)).add_move(read_moves(move)[0])


@pytest.mark.parametrize(
    ("squares", "boards", "winner", "lines"),
    [
        (
            "f5i6g7b2f4g2b5d4a2a4a3a8a6a7c3g9c9h8d5a5c4g1c1g3b7d3b9d8b3d9a9",
            ["X O", "X  ", "X  "],
            "X",
            [((0, 0), (1, 0), (2, 0))],
        ),
        (
            "f9h8f6i7i3g9c9d7b2d6c8h4e2f4h2e5c7i2i6g3a6c5g6h1f3g2a4c2"
            "g4b3e7f1g1a1c1f7c6i5h5e8b4e1d2a5b6d9d1a3a2b1c3",
            ["?XX", "XOX", "XOO"],
            DRAW,
            [],
        ),
    ],
    ids=["three boards in a row", "a drawn board counts for nobody"],
)
def test_endings(squares, boards, winner, lines):
    game = replay("ultimate", read_moves(squares))
    assert ["".join(row) for row in game.small_boards()] == boards
    assert (game.winner(), game.winning_lines()) == (winner, lines)
