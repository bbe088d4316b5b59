"""Threats on the big board, judged by the rules alone."""

import pytest

from benchmarks.pattern_player import pattern_move
from tests.unit.engine.helpers import counting_engine, game_after, last, wins_in_hand
from ttt import Move
from ttt.engine.verdict import WIN
from ttt.rules.notation import square_name

# From self-play: the shortest win by continuous fours takes this many of the mover's own moves.
LONG_WINS = [
    (7, "g7e5k9e6e7f6f7d7g6f5g4g8h5e8"),
    (7, "f7j8f10f9c10h7e10d10d9e8i7g10d7h8i8g7i9"),
    (7, "k9j7k6i9k11k7j8i7i8h7l7h5g7j5l10l9k8h8"),
    (7, "i7j10i9l8h8k9i11i10g9j6h10j12j8k7i5k8m9k12k10"),
    (8, "h8h6i11i7j8k8g11h11i9h10j10g7j9j7h7k9"),
    (8, "h9f9j5h7i8e10g8g10i10f7j8f8k12j11f10h11i12i11k11"),
]
OPEN_THREES = [
    ("g8a1h8o1i8", {"f8", "j8"}),
    ("g7a1h8o1j10", {"f6", "i9", "k11"}),
    ("h2a15h3o15h4", {"h1", "h5", "h6"}),
]


@pytest.mark.parametrize(("own_moves", "moves"), LONG_WINS)
def test_expert_wins_by_continuous_fours(own_moves, moves):
    engine, game = counting_engine(), game_after("gomoku", moves)
    attacker = game.current_player
    best, verdicts, estimate = last(engine.assess(game, 1))
    assert (verdicts[best].outcome, estimate) == (WIN, 1)
    for _ in range(own_moves):
        game.add_move(last(engine.think(game, "expert", 0, 1)))
        if game.winner():
            break
        assert not wins_in_hand(game)
        game.add_move(last(engine.think(game, "medium", 0, 1)))
    assert game.winner() == attacker


@pytest.mark.parametrize(("moves", "answers"), OPEN_THREES)
@pytest.mark.parametrize("seconds", [0, 0.2])
def test_an_open_three_is_answered(moves, answers, seconds):
    game = game_after("gomoku", moves)
    for level in ("medium", "hard", "expert"):
        assert square_name(last(counting_engine().think(game, level, 1, seconds))) in answers


def test_a_gap_that_makes_six_is_a_win():
    game = game_after("gomoku", "c8a1d8c1e8e1g8g1h8i1")
    assert last(counting_engine().think(game, "medium", 0, 0)) == Move(7, 5)


@pytest.mark.parametrize(
    ("moves", "answers"),
    [
        *OPEN_THREES,
        ("h8g8i8a1j8a3k8", {"l8"}),
        ("h8a1i8a2j8a3k8a4", {"g8", "l8"}),
        ("h8a1i8o1j6a15j7o15", {"j8"}),
    ],
)
def test_the_baseline_of_the_matches_is_sound(moves, answers):
    assert square_name(pattern_move(game_after("gomoku", moves), 0)) in answers
