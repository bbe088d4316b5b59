"""Test classic and misère in every position."""

import pytest

from benchmarks.levels import PLAYERS, odds, score
from tests.unit.engine.helpers import (
    SIGNS,
    MinimaxOracle,
    counting_engine,
    every_position,
    game_after,
    last,
    loses_at_once,
    preference,
    wins_in_hand,
)
from ttt import GameState, Move
from ttt.engine import choose_move
from ttt.engine.engine import Engine
from ttt.engine.small.levels import weighted_choices
from ttt.engine.small.player import marks_of
from ttt.engine.small.solver import Solver
from ttt.engine.verdict import TIE

both_games = pytest.mark.parametrize("rules", ["classic", "misere"])


def possible_moves(solver, level, game):
    marks = marks_of(list(game.moves))
    list(solver.solve(*marks))
    return {Move(*divmod(cell, 3)) for cell, _ in weighted_choices(solver, level, *marks)}


def moves_by_seed(game, level):
    engine = counting_engine()
    return [last(engine.think(game, level, seed, 1)) for seed in range(200)]


@both_games
def test_expert_and_assessments_are_exact_in_every_position(rules):
    engine, solver, minimax, count = (
        counting_engine(),
        Solver(rules == "misere"),
        MinimaxOracle(),
        0,
    )
    for count, game in enumerate(every_position(GameState(rules)), 1):
        truth, best = minimax.verdicts(game), minimax.best(game)
        assessment = last(engine.assess(game, 0))
        assert assessment.verdicts == truth
        assert assessment.estimate == (SIGNS[best.outcome] + 1) / 2
        played = {assessment.best, last(engine.think(game, "expert", count, 0))}
        for move in played | possible_moves(solver, "expert", game):
            assert preference(truth[move]) == preference(best)
    assert count == 4520


@both_games
def test_from_medium_up_wins_are_taken_and_losses_put_off(rules):
    solver = Solver(rules == "misere")
    for game in every_position(GameState(rules)):
        safe = [move for move in game.legal_moves() if not loses_at_once(game, move)]
        wanted = set(wins_in_hand(game) or safe or game.legal_moves())
        for level in ("medium", "hard", "expert"):
            assert possible_moves(solver, level, game) <= wanted


@pytest.mark.parametrize("level", ["medium", "hard", "expert"])
def test_one_of_two_threats_is_still_blocked(level):
    forked = game_after("classic", "a1b1b2c3a3")
    assert set(moves_by_seed(forked, level)) <= {Move(1, 0), Move(0, 2)}


def test_each_level_has_its_own_kind_of_mistake():
    threat, fork = game_after("classic", "a1b2b1"), game_after("classic", "b3b2c2")
    sound = {Move(0, 2), Move(2, 0), Move(2, 2)}
    assert 20 < moves_by_seed(threat, "easy").count(Move(0, 2)) < 120
    slips = [
        sum(move not in sound for move in moves_by_seed(fork, level))
        for level in ("medium", "hard", "expert")
    ]
    assert slips[0] > slips[1] > slips[2] == 0


def test_the_levels_have_the_promised_odds():
    assert (odds("classic", "random", "easy")[0] + odds("classic", "easy", "random")[1]) / 2 >= 0.25
    assert odds("classic", "expert", "random")[0] >= 0.98
    assert odds("classic", "random", "expert")[1] >= 0.89
    assert odds("classic", "expert", "hard")[0] > 0.05
    for opponent in PLAYERS:
        assert score("classic", "hard", opponent) > score("classic", "medium", opponent)


def test_the_odds_of_two_random_players_are_the_known_ones():
    assert odds("classic", "random", "random") == pytest.approx((737 / 1260, 121 / 420))


def test_expert_opens_anywhere():
    assert len(set(moves_by_seed(GameState(), "expert"))) == 9


def test_only_the_centre_draws_misere():
    verdicts = last(counting_engine().assess(GameState("misere"), 1)).verdicts
    assert [move for move, verdict in verdicts.items() if verdict.outcome == TIE] == [Move(1, 1)]
    assert choose_move(GameState("misere")) == Move(1, 1)


def test_an_answer_does_not_depend_on_earlier_or_dropped_requests():
    used, game = counting_engine(), game_after("classic", "b1")
    dropped = used.think(GameState(), "expert", 0, 1)
    for _ in range(30):
        next(dropped)
    for seed in range(20):
        fresh = last(Engine(lambda: 0.0).think(game, "hard", seed, 0))
        assert last(used.think(game, "hard", seed, 1)) == fresh
