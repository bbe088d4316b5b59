"""The scripts that fit the weights judge positions as the engine does. They need NumPy."""

import itertools

import pytest

from tests.unit.engine.helpers import finished, random_positions
from ttt.engine.search.base import PROVED, UNIT, WON
from ttt.engine.ultimate import boards, position

pytestmark = pytest.mark.slow


def test_the_engine_scores_ultimate_as_the_model_that_was_fitted(monkeypatch):
    import numpy as np

    from scripts.fit import ultimate as fit

    model, chance, written = fit.Model(), np.random.default_rng(0), {}
    shapes, targets, wanted = fit.self_play(model, chance)
    errors = [model.learn(shapes[::40], targets[::40], wanted[::40], 0.004) for _ in range(60)]
    assert errors[-1] < errors[0] / 2
    exec(fit.source(model), written)
    monkeypatch.setattr(boards, "BOARDS", written["BOARDS"])
    for name in ("FREE_CHOICE", "FREE_GAIN", "FREE_HARM", "MOBILITY", "SAFE_TAKE"):
        monkeypatch.setattr(position, name, written[name])
    store, tables, gaps = boards.SmallBoards(), model.tables(), []
    for game in itertools.chain(*[random_positions("ultimate", seed) for seed in range(3)]):
        played = [row // 3 * 27 + col // 3 * 9 + row % 3 * 3 + col % 3 for row, col in game.moves]
        for score, move in position.rate(
            store, finished(position.position_after(store, played)), -WON, WON
        ):
            seen = np.zeros(9, int)
            for one in [*played, move]:
                seen[one // 9] = fit.AFTER[seen[one // 9], one % 9]
                seen = fit.FLIPPED[seen]
            views = [tables[fit.NINE, view][None] for view in (seen, fit.FLIPPED[seen])]
            odds = model.scores(*views, seen[None], np.array([move % 9]))[0][0]
            gaps += [abs(score / UNIT + odds)] * (score > -PROVED)
    assert (len(gaps) > 500, np.mean(gaps) < 0.06) == (True, True)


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
