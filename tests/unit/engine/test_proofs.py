"""Test assessments of the unsolved games against plain minimax, where that can finish."""

import random

import pytest

from tests.unit.engine.helpers import (
    SIGNS,
    MinimaxOracle,
    counting_engine,
    every_position,
    game_after,
    last,
    loses_at_once,
    wins_in_hand,
)
from ttt import DRAW, GameState, Move
from ttt.engine.grid import player, tree
from ttt.engine.verdict import LOSS, TIE, WIN, Verdict
from ttt.rules import catalog
from ttt.rules.grid import GridPosition, MiserePosition
from ttt.rules.position import Rules


def open_cells(game):
    boards = game.small_boards()
    return sum(
        mark == " " and (not boards or boards[row // 3][col // 3] == " ")
        for row, marks in enumerate(game.board)
        for col, mark in enumerate(marks)
    )


def endgames(rules, cells, count):
    """Yield positions with at most `cells` to play on, from random games that avoid ending."""
    chance = random.Random(rules)
    while count:
        game = GameState(rules)
        while game.winner() is None and open_cells(game) > cells:
            moves = game.legal_moves()
            chance.shuffle(moves)
            for move in moves:
                game.add_move(move)
                if game.winner() is None or move == moves[-1]:
                    break
                game.undo_last()
        if game.winner() is None:
            count -= 1
            yield game


def check_claims(engine, minimax, game, seconds):
    """Check that no step of an assessment claims too much, and return the last assessment."""
    truth, best = minimax.verdicts(game), minimax.best(game)
    for assessment in engine.assess(game, seconds):
        for move, (outcome, plies) in assessment.verdicts.items():
            assert outcome == truth[move].outcome
            assert plies is None or plies >= truth[move].plies
        if assessment.estimate in (0, 1):
            assert assessment.estimate == (SIGNS[best.outcome] + 1) / 2
    return assessment


def check_assessments(engine, minimax, game):
    """Check that every move is proved when there is enough time, and return the outcomes."""
    truth, best = minimax.verdicts(game), minimax.best(game)
    assessment = check_claims(engine, minimax, game, 100)
    assert set(assessment.verdicts) == set(truth)
    assert truth[assessment.best].outcome == best.outcome
    assert truth[last(engine.think(game, "expert", 1, 100))].outcome == best.outcome
    return {verdict.outcome for verdict in truth.values()}


def check_endgames(rules, cells, count):
    engine, minimax, outcomes = counting_engine(), MinimaxOracle(), set()
    for game in endgames(rules, cells, count):
        outcomes |= check_assessments(engine, minimax, game)
    return outcomes


@pytest.mark.parametrize("rules", ["4x3-3", "4x4-4", "3x6-4", "5x5-4", "6x6-5", "ultimate"])
def test_verdicts_match_minimax(rules):
    assert check_endgames(rules, 7, 25) == {WIN, TIE, LOSS}


@pytest.mark.slow
@pytest.mark.parametrize("rules", ["4x4-4", "4x5-4", "6x6-5", "ultimate"])
def test_verdicts_match_minimax_in_longer_endgames(rules):
    assert check_endgames(rules, 9, 25) == {WIN, TIE, LOSS}


@pytest.mark.parametrize("rules", ["4x3-3", "5x5-4", "6x6-5"])
@pytest.mark.parametrize("width", [1, 2])
def test_a_search_that_leaves_moves_out_claims_no_more(rules, width, monkeypatch):
    """Narrow the search, so that it leaves out moves in an endgame as it does in gomoku."""
    monkeypatch.setattr(player, "MOST_OPTIONS", width)
    monkeypatch.setattr(tree, "width_at", lambda depth: width)
    engine, minimax = counting_engine(), MinimaxOracle()
    assert sum(
        len(check_claims(engine, minimax, game, 0.5).verdicts) for game in endgames(rules, 7, 25)
    )


@pytest.mark.slow
def test_4x3_is_perfect_in_every_position_even_with_no_time():
    engine, minimax = counting_engine(), MinimaxOracle()
    for seed, game in enumerate(every_position(GameState("4x3-3"))):
        move = last(engine.think(game, "expert", seed, 0))
        assert minimax.verdicts(game)[move].outcome == minimax.best(game).outcome


def worst_result(engine, game, side, seed):
    """Return expert's worst result as `side`, with no time to think, against every defence."""
    if game.winner() is not None:
        return 0 if game.winner() == DRAW else 1 if game.winner() == side else -1
    ours = game.current_player == side
    results = []
    for move in [last(engine.think(game, "expert", seed, 0))] if ours else game.legal_moves():
        game.add_move(move)
        results.append(worst_result(engine, game, side, seed))
        game.undo_last()
    return min(results)


@pytest.mark.parametrize("rules", ["4x3-3", "3x4-3", "4x4-3"])
def test_the_first_player_beats_every_defence(rules):
    for seed in range(3):
        assert worst_result(counting_engine(), GameState(rules), "X", seed) == 1


def test_4x4_4_is_drawn_against_itself():
    engine = counting_engine()
    for seed in range(4):
        game = GameState("4x4-4")
        while game.winner() is None:
            game.add_move(last(engine.think(game, "expert", seed, 0)))
        assert game.winner() == DRAW


@pytest.mark.parametrize("rules", ["ultimate", "gomoku"])
def test_an_opening_is_only_estimated(rules):
    _, verdicts, estimate = last(counting_engine().assess(game_after(rules, "e5"), 1))
    assert verdicts == {}
    assert 0.1 < estimate < 0.9


def test_every_move_but_the_block_is_a_proved_loss_at_once():
    game = game_after("gomoku", "h8g8i8a1j8a3k8")
    best, verdicts, _ = last(counting_engine().assess(game, 0))
    assert best == Move(7, 11)
    assert verdicts == {move: Verdict(LOSS, 2) for move in game.legal_moves() if move != best}


class StackingPosition(GridPosition):
    """In this made-up family, marks pile up from the bottom row, and a line wins."""

    def legal_moves(self):
        below = [*self.cells[1:], ["#"] * self.rules.cols]
        return [move for move in super().legal_moves() if below[move.row][move.col] != " "]


@pytest.fixture(params=[StackingPosition, MiserePosition])
def new_rules(request, monkeypatch):
    monkeypatch.setattr(catalog, "NAMED", (*catalog.NAMED, Rules("new", "new", 3, 4, 3)))
    monkeypatch.setitem(catalog._FAMILIES, "new", request.param)
    return "new"


def test_a_new_rule_family_gets_an_opponent(new_rules):
    assert check_endgames(new_rules, 5, 25) >= {WIN, LOSS}
    engine = counting_engine()
    for game in endgames(new_rules, 6, 20):
        assert last(engine.think(game, "easy", 0, 0)) in game.legal_moves()
        safe = [move for move in game.legal_moves() if not loses_at_once(game, move)]
        for level in ("medium", "hard", "expert"):
            move = last(engine.think(game, level, 0, 0))
            assert move in (wins_in_hand(game) or safe or game.legal_moves())
