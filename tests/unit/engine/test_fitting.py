"""Test that the scripts that fit the weights score positions as the engine does.

These tests need NumPy.
"""

import itertools

import pytest

from tests.unit.engine.helpers import finished, random_positions
from ttt.engine.search.base import UNIT, WON
from ttt.engine.ultimate import boards, position
from ttt.rules.state import replay

pytestmark = pytest.mark.slow


def test_the_engine_scores_ultimate_as_the_model_that_was_fitted(monkeypatch):
    import numpy as np

    from scripts.fit import ultimate as fit

    games, written = [fit.self_play(30, seed) for seed in range(20)], {}
    for turns in games:
        cells = [turn[0] for turn in turns[:-1]] + [turns[-1][1]]
        assert replay("ultimate", [divmod(cell, 9) for cell in cells]).winner()
    samples = [sample for turns in games for sample in fit.samples_in(turns)]
    model = fit.fitted(samples, 100)
    table = np.array(samples)
    batch = table[:, :9].astype(int), table[:, 9].astype(int), table[:, 10]
    assert model.learn(*batch, 0) < fit.Model().learn(*batch, 0) / 2
    exec(fit.source(model), written)
    for name in ("BOARDS", "FREE_CHOICE", "MOBILITY"):
        monkeypatch.setattr(boards, name, written[name])
    for name in ("EDGE_WEIGHTS", "FREE_GAIN", "FREE_HARM", "SAFE_TAKE"):
        monkeypatch.setattr(position, name, written[name])
    store, gaps = boards.SmallBoards(), []
    tables = fit.COUNTS @ model.boards[fit.KINDS[:, None], fit.ORDERS]
    for game in itertools.chain(*[random_positions("ultimate", seed) for seed in range(3)]):
        played = [row // 3 * 27 + col // 3 * 9 + row % 3 * 3 + col % 3 for row, col in game.moves]
        start = finished(position.position_after(store, played))
        for rating in position.rate(store, start, -WON, WON):
            score, move = divmod(rating, position.MOVES)
            seen = np.zeros(9, int)
            for one in [*played, move]:
                seen[one // 9] = fit.AFTER[seen[one // 9], one % 9]
                seen = fit.FLIPPED[seen]
            views = [tables[fit.NINE, view][None] for view in (seen, fit.FLIPPED[seen])]
            odds = model.scores(*views, seen[None], np.array([move % 9]))[0][0]
            gaps.append(abs(score / UNIT + odds))
    assert len(gaps) > 500
    assert np.mean(gaps) < 0.06


def test_the_engine_scores_gomoku_as_the_model_that_was_fitted():
    import numpy as np

    from scripts.fit import grid as fit
    from ttt.engine.grid import weights
    from ttt.engine.grid.evaluation import estimate

    turns = fit.self_play(50, 1)
    table = np.array([row.split()[2:] for row in weights.PAIRS], int)
    layer = np.vstack(np.hsplit(table, 2))
    first = next(at for at, turn in enumerate(turns) if turn[1] >= 0)
    engines = finished(fit.position_after(fit.layout(), [turn[0] for turn in turns[:first]]))
    neurons = (fit.samples_in(turns)[0].counts @ layer + weights.BIASES).clip(0)
    expected = weights.TEMPO + neurons[::2].sum() - neurons[1::2].sum()
    assert estimate(engines.mine[2], engines.theirs[2]) == pytest.approx(expected, abs=1)
