"""Test the bitboards, network, search and opening table of four in a row against minimax."""

import random
import sys
from functools import cache

import pytest

from tests.unit.engine.helpers import SIGNS, counting_engine, finished, last
from tests.unit.rules.test_gravity import dropped
from ttt import DRAW, GameState
from ttt.engine.gravity import bits
from ttt.engine.gravity.network import Network
from ttt.engine.gravity.player import GravitySearch
from ttt.engine.gravity.tree import GravityTree
from ttt.engine.late import opening_after
from ttt.engine.verdict import LOSS, OPPOSITES, TIE, WIN


def calm_game(seed, marks):
    """Return a random game in which nobody allows an immediate win, or None if one is forced."""
    game, chance = GameState("gravity"), random.Random(seed)
    while len(game.moves) < marks:
        options = [game.after(move) for move in game.legal_moves()]
        calm = [one for one in options if not any(one.after(m).winner() for m in one.legal_moves())]
        if not calm:
            return None
        game = chance.choice(calm)
    return game


@cache
def endgames():
    return [game for seed in range(150) if (game := calm_game(seed, 30 + seed % 10))]


def minimax(game, known):
    """Return the mover's score by the rules alone: 100 for a win, less the marks at the end."""
    if game.winner():
        return 0 if game.winner() == DRAW else len(game.moves) - 100
    if game.key() not in known:
        known[game.key()] = max(-minimax(game.after(move), known) for move in game.legal_moves())
    return known[game.key()]


def sign(number):
    return (number > 0) - (number < 0)


def test_no_verdict_in_an_endgame_is_false_and_expert_keeps_the_value():
    engine, outcomes = counting_engine(), set()
    for game in endgames():
        known = {}
        scores = {move: -minimax(game.after(move), known) for move in game.legal_moves()}
        verdicts = last(engine.assess(game, 1)).verdicts
        assert verdicts.keys() == scores.keys(), game
        for move, (outcome, plies) in verdicts.items():
            assert SIGNS[outcome] == sign(scores[move]), (game, move)
            assert not plies or len(game.moves) + plies >= 100 - abs(scores[move]), (game, move)
            outcomes.add(outcome)
        chosen = last(engine.think(game, "expert", 0, 1))
        assert sign(scores[chosen]) == sign(max(scores.values())), game
    assert outcomes == {WIN, TIE, LOSS}


def test_what_following_up_promises_is_true_also_beside_a_threat():
    seen = set()
    for start in endgames():
        known = {}
        for game in [start] + [start.after(move) for move in start.legal_moves()]:
            is_x = game.current_player == "X"
            mine, theirs = bits.bitboards(list(game.moves))[:: 1 if is_x else -1]
            promise = bits.follow_up(mine, theirs, bits.threats_of(theirs, mine | theirs), is_x)
            assert sign(minimax(game, known)) <= 1 - promise, game
            seen.add((is_x, promise))
    assert seen >= {(True, bits.HOLDS), (True, bits.WINS), (False, bits.WINS)}


def static_scores(network, game):
    cells = [7 * row + col for row, col in game.moves]
    search = GravitySearch(game.rules, network, GravityTree(network), cells, False)
    finished(search.prepare())
    return {cell % 7: score for cell, score in search.options}


def test_the_network_judges_a_position_by_its_marks_alone_and_alike_in_a_mirror():
    network = Network()
    scores = static_scores(network, dropped("44533625"))
    assert len(set(scores.values())) > 3
    assert scores == static_scores(network, dropped("53442536"))
    mirrored = static_scores(network, dropped("44355263"))
    assert scores == {6 - col: score for col, score in mirrored.items()}


def test_the_first_moves_have_their_published_results():
    """Check the results of Allis and Allen (1988).

    The middle column wins, its neighbours draw, and the rest lose.
    """
    verdicts = last(counting_engine().assess(GameState("gravity"), 1)).verdicts
    outcomes = [verdicts[5, col].outcome for col in range(7)]
    assert outcomes == [LOSS, LOSS, TIE, WIN, TIE, LOSS, LOSS]


def test_the_opening_table_agrees_with_itself_up_to_eight_marks():
    rules = GameState("gravity").rules
    for seed in range(120):
        game = calm_game(seed, seed % 8)
        if not game:
            continue
        here, outcomes = opening_after(rules, list(game.moves)), {}
        for move in game.legal_moves():
            then = opening_after(rules, [*game.moves, move])
            outcomes[move] = OPPOSITES[then.outcome] if then else LOSS  # It allows a win at once.
        assert here.outcome == max(outcomes.values(), key=SIGNS.get), game
        assert here.move is None if here.outcome == LOSS else outcomes[here.move] == here.outcome


def test_a_quick_win_comes_before_the_tables_slow_one():
    game = dropped("4455")
    move = last(counting_engine().think(game, "expert", 0, 1))
    assert move.col in (2, 5)
    assert last(counting_engine().assess(game, 1)).verdicts[5, 2] == (WIN, 3)


def test_expert_plays_on_without_the_table(monkeypatch):
    monkeypatch.setitem(sys.modules, "ttt.engine.openings.gravity", None)
    game = dropped("445")
    assert opening_after(game.rules, list(game.moves)) is None
    assert last(counting_engine().think(game, "expert", 0, 0.2)).col in (2, 5)


@pytest.mark.slow  # Only --full installs NumPy and Numba.
def test_the_scripts_solve_fit_and_score_as_the_engine_does():
    from scripts.gravity import fit, model, openings
    from scripts.gravity.solver import GravitySolver
    from ttt.engine.gravity.weights import ROWS
    from ttt.engine.openings.gravity import look_up

    solver, weights, network = GravitySolver(16), model.read_weights(ROWS), Network()
    for game in endgames()[:30]:
        mine, theirs = bits.bitboards(list(game.moves))[:: -1 if len(game.moves) % 2 else 1]
        assert solver.value(mine, theirs) - 1 == sign(minimax(game, {})), game
    game = dropped("44533625")
    for col, score in static_scores(network, game).items():
        later = game.after(game.landing((0, col)))
        odds = model.score(weights, *bits.bitboards(list(later.moves)))
        assert score / 1000 == pytest.approx(odds, abs=0.01)
    samples = fit.solved_samples(2000, 24, 0, 1, solver)
    fitted = model.read_weights(fit.rows_of(*fit.fitted(samples, 30)))
    assert model.add_gradient(fitted, samples, fitted * 0) > 0.75 * len(samples)
    start = calm_game(3, 14)
    position = bits.bitboards(list(start.moves))
    levels = openings.levels_from(position, 2)
    answers = {one: openings.solved(solver, one) for one in levels[-1]}
    table = openings.table_text(openings.backed_up(weights, levels, answers)).encode()
    for game in [start] + [start.after(move) for move in start.legal_moves()]:
        mine, theirs = bits.bitboards(list(game.moves))[:: -1 if len(game.moves) % 2 else 1]
        found = look_up(list(game.moves), table)
        assert (SIGNS[found.outcome] if found else 1) == solver.value(mine, theirs) - 1


def test_in_a_lost_opening_the_advice_is_still_the_move_that_looks_best():
    game = dropped("444")
    scores = static_scores(Network(), game)
    assert scores[last(counting_engine().assess(game, 1)).best.col] == max(scores.values())


@pytest.mark.parametrize(
    ("columns", "blocks"), [("473", {1, 4}), ("574", {1, 2, 5}), ("426", {2, 4, 6})]
)
def test_in_a_lost_opening_expert_still_stops_a_double_threat(columns, blocks):
    game = dropped(columns)
    assert opening_after(game.rules, list(game.moves)).outcome == LOSS
    assert last(counting_engine().think(game, "expert", 0, 1)).col in blocks
