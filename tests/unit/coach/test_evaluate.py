"""Test who leads, and the best lines of play."""

import pytest

from tests.unit.engine.helpers import (
    MinimaxOracle,
    counting_engine,
    every_position,
    game_after,
    last,
    preference,
    random_positions,
)
from ttt import GameState, Move
from ttt.coach import evaluate
from ttt.coach.evaluation import evaluation_of
from ttt.engine.findings import Findings
from ttt.engine.verdict import LOSS, SCORES, WIN, Assessment, Line, Survey, Verdict
from ttt.rules.notation import write_moves
from ttt.rules.state import replay


def played_out(game, line):
    return replay(game.rules.name, list(game.moves) + line)


@pytest.mark.parametrize("rules", ["classic", "misere"])
def test_on_3x3_the_score_is_the_truth_and_the_lines_are_the_best_played_to_the_end(rules):
    engine, minimax = counting_engine(), MinimaxOracle()
    for game in every_position(game_after(rules, "a1b2")):
        truth, (score, lines) = minimax.verdicts(game), evaluation_of(game, engine, 1)
        own = SCORES[minimax.best(game).outcome]
        assert score == (own if game.current_player == "X" else 1 - own)
        ranked = sorted(truth.values(), key=preference, reverse=True)
        assert [truth[line[0]] for line in lines] == ranked[:3]
        assert [len(line) for line in lines] == [verdict.plies for verdict in ranked[:3]]


@pytest.mark.parametrize(
    "rules", ["ultimate", "gomoku", "gravity", "infinite", "4x4-4", "3x9-3", "19x19-6"]
)
@pytest.mark.parametrize("seconds", [0, 0.1])
def test_there_are_always_three_different_legal_lines_the_best_first(rules, seconds):
    engine = counting_engine()
    for game in random_positions(rules, 3):
        if len(game.moves) % 7 < 2 and len(game.moves) < 60:
            before, found = list(game.moves), last(engine.survey(game, seconds))
            firsts = [line.moves[0] for line in found.lines]
            estimates = [line.estimate for line in found.lines]
            assert len(set(firsts)) == min(3, len(game.legal_moves()))
            assert (firsts[0], list(game.moves)) == (found.assessment.best, before)
            assert estimates == sorted(estimates, reverse=True)
            for first, line in zip(firsts, found.lines):
                assert len(played_out(game, line.moves).moves) > len(before)
                assert line.estimate not in (0, 1) or first in found.assessment.verdicts


@pytest.mark.parametrize(
    ("rules", "moves", "winner"),
    [
        ("gomoku", "h8h9i8i10j8a1", "X"),
        ("gomoku", "a1h8h9i8i10j8a3k8", "O"),
        ("5x5-4", "c3a1", "X"),
        ("infinite", "", "X"),
    ],
)
def test_a_proved_line_ends_in_the_win(rules, moves, winner):
    game = game_after(rules, moves)
    score, lines = evaluation_of(game, counting_engine(), 2)
    assert (score, played_out(game, lines[0]).winner()) == (winner == "X", winner)


def test_the_score_is_xs_whoever_is_to_move_and_an_estimate_is_never_certain():
    engine = counting_engine()
    for moves, low, high in (("h8a1i9", 0.8, 0.99), ("a1h8o1i9", 0.01, 0.2)):
        assert low < evaluation_of(game_after("gomoku", moves), engine, 0.2).score < high


def test_on_a_board_too_cramped_to_win_on_a_lead_is_small():
    assert 0.5 < evaluation_of(game_after("7x7-5", "d4a1"), counting_engine(), 0.2).score < 0.6


def test_gomoku_starts_in_the_middle():
    assert evaluation_of(GameState("gomoku"), counting_engine(), 1).lines[0][0] == Move(7, 7)


@pytest.mark.parametrize(
    ("moves", "score"), [("a1a2b1b2c1", 1), ("a1a2b1b2c3c2", 0), ("b2a1c1a3a2c2b1b3c3", 0.5)]
)
def test_a_finished_game_has_its_result_and_no_lines(moves, score):
    assert evaluate(GameState.from_moves(moves)) == (score, [])


@pytest.mark.parametrize("seconds", [-1, "1", float("nan"), float("inf")])
def test_a_bad_time_is_refused(seconds):
    with pytest.raises(ValueError, match="thinking time"):
        evaluate(GameState("gomoku"), seconds)


def test_lines_give_way_to_what_a_longer_search_or_a_proof_has_shown():
    a1, a2, a3, a4 = [Move(row, 0) for row in range(4)]
    known, game = Findings(), game_after("gomoku", "h8")
    known.add(game, 1, Assessment(a4, {a1: Verdict(LOSS, 6)}, 0.4))
    lines = [Line([a1, a2], 0.6), Line([a2, a1], 0.5), Line([a3, a1], 0.3)]
    found = known.add_survey(game, 0.2, Survey(Assessment(a1, {}, 0.6), lines))
    assert [(write_moves(moves), score) for moves, score in found.lines] == [
        ("a4", 0.4),
        ("a2a1", 0.4),
        ("a3a1", 0.3),
    ]
    won = Survey(Assessment(a3, {a3: Verdict(WIN, 3)}, 1), [Line([a3, a1, a2], 1)])
    assert known.add_survey(game, 0.2, won).lines == won.lines
