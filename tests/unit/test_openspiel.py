"""Compare our rules with OpenSpiel's, move by move through seeded random games."""

import random

import pytest

from benchmarks.openspiel import OpenSpielGame, mcts_move
from ttt import DRAW, GameState
from ttt.rules.notation import read_moves

pytestmark = pytest.mark.slow  # Only --full installs OpenSpiel.


def play_both(rules, choose):
    """Play the moves that `choose` gives in both programs, and return the result."""
    game = GameState(rules)
    spiel = OpenSpielGame(game.rules)
    while game.winner() is None:
        assert game.legal_moves() == spiel.legal_moves()
        move = choose(game)
        game.add_move(move)
        spiel.add_move(move)
        assert game.winner() == spiel.winner()
    assert spiel.legal_moves() == []
    return game.winner()


@pytest.mark.parametrize(
    ("rules", "games", "results"),
    [
        ("classic", 200, {"X", "O", DRAW}),
        ("misere", 200, {"X", "O", DRAW}),
        ("ultimate", 100, {"X", "O", DRAW}),
        ("gravity", 3000, {"X", "O", DRAW}),
        ("4x4-4", 100, {"X", "O", DRAW}),
        ("3x7-5", 100, {"X", "O", DRAW}),
        ("7x3-5", 100, {"X", "O", DRAW}),
        ("4x3-3", 100, {"X", "O"}),
        ("6x9-4", 40, {"X", "O"}),
        ("gomoku", 12, {"X", "O"}),
        ("19x19-3", 10, {"X", "O"}),
        ("19x19-19", 1, {DRAW}),
    ],
)
def test_random_games_go_the_same_way(rules, games, results):
    chance = random.Random(rules)
    seen = {play_both(rules, lambda game: chance.choice(game.legal_moves())) for _ in range(games)}
    assert seen >= results


def test_six_in_a_row_wins_gomoku_in_both():
    moves = read_moves("c8a1d8c1e8e1g8g1h8i1f8")
    assert play_both("gomoku", lambda game: moves[len(game.moves)]) == "X"


def test_the_bot_of_the_matches_plays_our_game():
    def bot_against_chance(game):
        if game.current_player == "O":
            return mcts_move(game, len(game.moves), 500)
        return random.Random(len(game.moves)).choice(game.legal_moves())

    assert play_both("ultimate", bot_against_chance) == "O"
