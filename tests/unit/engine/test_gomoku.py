"""Test threats on the big board, judged by the rules alone."""

import itertools
import random

import pytest

from benchmarks.pattern_player import pattern_move
from tests.unit.engine.helpers import (
    counting_engine,
    finished,
    game_after,
    last,
    random_positions,
    wins_in_hand,
)
from ttt import GameState, Move
from ttt.engine.grid.fours import fives
from ttt.engine.grid.layout import Layout
from ttt.engine.grid.position import position_after
from ttt.engine.search.neurons import scorer, vector_of, zero
from ttt.engine.verdict import WIN
from ttt.rules.notation import square_name

# These come from self-play. The number counts the mover's own moves in the shortest win by
# continuous fours.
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
    engine, game = counting_engine(10_000), game_after("gomoku", moves)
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


@pytest.mark.parametrize("rules", ["gomoku", "19x19-9", "7x3-3", "6x8-4"])
def test_a_position_reached_move_by_move_is_the_one_set_up_at_once(rules):
    layout = Layout(GameState(rules).rules)
    position, played = finished(position_after(layout, [])), []
    for game in itertools.islice(random_positions(rules, 3), 1, 70):
        played.append(game.moves[-1].row * game.rules.cols + game.moves[-1].col)
        position, fresh = position.after(played[-1]), finished(position_after(layout, played))
        assert (position.key, position.lines) == (fresh.key, fresh.lines)
        for one, other in ((position.mine, fresh.mine), (position.theirs, fresh.theirs)):
            assert (one[0], sorted(one[1]), one[2]) == other
        wins = {Move(*divmod(cell, game.rules.cols)) for cell in fives(position.mine)}
        assert wins == set(wins_in_hand(game))


def test_a_vector_scores_as_its_neurons_would_one_by_one():
    chance, score = random.Random(1), scorer(5, 20)
    for _ in range(200):
        parts = [[chance.randint(-9000, 9000) for _ in range(7)] for _ in range(3)]
        neurons = [max(0, sum(column)) for column in zip(*parts)][:5]
        vector = zero(5, 20) + sum(vector_of(part, 20) for part in parts)
        assert score(vector) == sum(neurons[::2]) - sum(neurons[1::2])
