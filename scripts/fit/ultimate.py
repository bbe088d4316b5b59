"""Play ultimate against itself, then fit ttt/engine/ultimate/weights.py to all the saved games.

    python -m scripts.fit.ultimate --games 10000

Every position is seen from the mover's side. `Model.scores` computes the same score that
ttt/engine/ultimate/position.py updates move by move. That module explains the terms.
"""

import itertools
import random
import textwrap
from functools import cache

import numpy as np
from scipy.special import expit

from scripts.fit.games import ROOT, UNSEARCHED, Array, Turn, collect_samples, labels, take_turn
from ttt.engine.search.base import UNIT, WON
from ttt.engine.small.masks import CELLS, FULL, LINES, cells_in
from ttt.engine.ultimate.boards import (
    GAIN,
    HARM,
    MEASURES,
    ODDS,
    TEMPO,
    WORTH,
    SmallBoards,
    turned_features,
)
from ttt.engine.ultimate.player import UltimateSearch, swap_numbering
from ttt.engine.ultimate.position import FINENESS, MOVES, MOVES_A_STAGE, WEIGHT_BITS
from ttt.engine.ultimate.shapes import FEATURES, WON_BOARD, Shapes
from ttt.engine.ultimate.tree import UltimateTree

SLIPS = 0.03
LONGEST_OPENING = 6
BATCH = 1024
BATCHES = 20_000
LEARNING_RATE = 0.004
# These are the indexes of the weights that belong to no board. MOBILITY and FREE_CHOICE each have
# four, for a count of 0, 1, 2, and 3 or more. The next three have one each. STAGES has one a stage.
MOBILITY, FREE_CHOICE, SAFE_TAKE, FREE_GAIN, FREE_HARM, STAGES = 0, 4, 8, 9, 10, 11
EXTRAS = STAGES + MOVES // MOVES_A_STAGE + 1
# Each unit of prospects adds this much to the weight of the edge.
LIVELINESS = UNIT / (1 << WEIGHT_BITS)


def number_shapes() -> tuple[Array, ...]:
    """Give a number to each shape of a small board, and return four tables by that number.

    The tables have the shape's features, its count of marks, its number as the other side sees it,
    and its number after a move in each cell. The last is -1 where the cell cannot be played.
    """
    shapes = Shapes()
    list(shapes.prepare())
    marks = [pair for pair in itertools.product(range(FULL + 1), repeat=2) if not pair[0] & pair[1]]
    features = [shapes.features(*pair) for pair in marks]
    number = {pair: at for at, pair in enumerate(marks)}
    after = [
        [
            number.get((mine | 1 << cell, theirs), -1) if not mine >> cell & 1 else -1
            for cell in CELLS
        ]
        if found[0] < WON_BOARD
        else [-1] * 9
        for (mine, theirs), found in zip(marks, features)
    ]
    counts = np.array([np.bincount(found, minlength=FEATURES) for found in features], np.float32)
    filled = np.array([(mine | theirs).bit_count() for mine, theirs in marks])
    flipped = np.array([number[pair[::-1]] for pair in marks])
    return counts, filled, flipped, np.array(after)


COUNTS, FILLED, FLIPPED, AFTER = number_shapes()
IS_FREE, IS_WON = AFTER >= 0, COUNTS[:, WON_BOARD] > 0
TAKES = IS_FREE & IS_WON[AFTER]
IS_OPEN, CAN_TAKE = IS_FREE.any(1), TAKES.any(1)
NINE = np.arange(9)
A, B, C = np.array([cells_in(line) for line in LINES]).T
KINDS, ORDERS = map(np.array, zip(*map(turned_features, CELLS)))


class Model:
    """A model holds the weights, and learns them by gradient descent.

    `boards` is indexed by kind of board, feature and measure. A position is nine shapes and a
    target, which is the board that the mover is sent to.
    """

    def __init__(self) -> None:
        self.weights = np.zeros(3 * FEATURES * len(MEASURES) + EXTRAS, np.float32)
        self.boards, self.extras = self._parts(self.weights)
        self.boards[:, WON_BOARD, ODDS] = 1.2
        # These twelve features are the stages at which a side can still win the board.
        self.boards[:, WON_BOARD - 12 : WON_BOARD, ODDS] = 0.4
        self.extras[STAGES:] = 0.7
        self._mean, self._square = np.zeros_like(self.weights), np.zeros_like(self.weights)
        self._steps = 0

    def scores(self, own: Array, other: Array, shapes: Array, targets: Array) -> tuple[Array, ...]:
        """Return the scores in log odds, and then the values that the gradient needs.

        `own` and `other` are each side's measures of the nine boards.
        """
        rows, opened = np.arange(len(shapes)), IS_OPEN[shapes]
        sent, is_sent = shapes[rows, targets], opened[rows, targets]
        at_target = (targets[:, None] == NINE) & opened
        mine = own[..., ODDS] + own[..., GAIN] * at_target
        theirs = other[..., ODDS] + own[..., HARM] * at_target
        hope, fear = prospects(mine), prospects(theirs)
        extras = np.zeros((len(shapes), EXTRAS), np.float32)
        mobility, reach = (IS_FREE[sent] & opened).sum(1), CAN_TAKE[shapes].sum(1)
        extras[
            rows, np.where(is_sent, MOBILITY + mobility.clip(0, 3), FREE_CHOICE + reach.clip(0, 3))
        ] = 1
        extras[:, SAFE_TAKE] = (TAKES[sent] & opened).any(1)
        edge = (own[..., WORTH] - other[..., WORTH] + own[..., TEMPO] * at_target).sum(1)
        edge += extras @ self.extras
        stage = STAGES + FILLED[shapes].sum(1) // MOVES_A_STAGE
        left = prospects(own[..., ODDS]) + prospects(other[..., ODDS])
        weight = self.extras[stage] + LIVELINESS * left
        extras *= weight[:, None]
        extras[rows, stage] = edge
        extras[:, FREE_GAIN], extras[:, FREE_HARM] = hope * ~is_sent, -fear * ~is_sent
        freedom = extras[:, FREE_GAIN:STAGES] @ self.extras[FREE_GAIN:STAGES]
        score = hope - fear + edge * weight + freedom
        return score, mine, theirs, at_target, extras, edge[:, None], weight[:, None]

    def learn(self, shapes: Array, targets: Array, wanted: Array, rate: float) -> float:
        """Take one step of Adam, and return the mean squared error."""
        views = [COUNTS[view.T] for view in (shapes, FLIPPED[shapes])]
        own, other = [(view @ self.boards[KINDS[:, None], ORDERS]).swapaxes(0, 1) for view in views]
        score, mine, theirs, at_target, extras, edge, weight = self.scores(
            own, other, shapes, targets
        )
        excess, is_free = expit(score) - wanted, ~at_target.any(1, keepdims=True)
        by_own, by_other = np.zeros_like(own), np.zeros_like(other)
        by_own[..., ODDS] = stakes(mine) * (1 + self.extras[FREE_GAIN] * is_free)
        by_other[..., ODDS] = -stakes(theirs) * (1 + self.extras[FREE_HARM] * is_free)
        by_own[..., WORTH], by_other[..., WORTH] = weight, -weight
        by_own[..., TEMPO] = weight * at_target
        by_own[..., GAIN] = by_own[..., ODDS] * at_target
        by_own[..., HARM] = by_other[..., ODDS] * at_target
        by_own[..., ODDS] += LIVELINESS * edge * stakes(own[..., ODDS])
        by_other[..., ODDS] += LIVELINESS * edge * stakes(other[..., ODDS])
        gradient = np.zeros_like(self.weights)
        boards, rest = self._parts(gradient)
        for view, slopes in zip(views, (by_own, by_other)):
            by_feature = view.swapaxes(1, 2) @ (slopes * excess[:, None, None]).swapaxes(0, 1)
            np.add.at(boards, (KINDS[:, None], ORDERS), by_feature)
        rest += excess @ extras
        self._steps += 1
        self._mean += 0.1 * (gradient - self._mean)
        self._square += 0.01 * (gradient**2 - self._square)
        self.weights -= rate * self._mean / (np.sqrt(self._square / (1 - 0.99**self._steps)) + 1e-3)
        return float(np.mean(excess**2))

    @staticmethod
    def _parts(weights: Array) -> tuple[Array, Array]:
        return weights[:-EXTRAS].reshape(3, FEATURES, len(MEASURES)), weights[-EXTRAS:]


def prospects(odds: Array) -> Array:
    return (odds[:, A] * odds[:, B] * odds[:, C]).sum(1)


def stakes(odds: Array) -> Array:
    """Return the derivative of the prospects with respect to the odds of each board."""
    partners = ((A, B, C), (B, A, C), (C, A, B))
    return np.asarray(sum((odds[:, b] * odds[:, c]) @ (a[:, None] == NINE) for a, b, c in partners))


@cache
def store() -> SmallBoards:
    return SmallBoards()


def self_play(steps: int, seed: int) -> list[Turn]:
    """Play a game from a few random moves, until the mover can win at once or it is drawn."""
    chance, tree = random.Random(seed), UltimateTree(store())
    opening = chance.randint(1, LONGEST_OPENING)
    turns: list[Turn] = []
    while not turns or turns[-1][2] != WON - len(turns):
        search = UltimateSearch(store(), tree, [turn[0] for turn in turns])
        list(search.prepare())
        if not search.options:
            break
        if len(turns) < opening:
            turns.append((chance.choice(search.options)[0], UNSEARCHED, 0))
        else:
            turns.append(take_turn(search, steps, SLIPS, chance))
    return turns


def samples_in(turns: list[Turn]) -> list[Array]:
    """Return nine shapes, a target and a label for each searched position with no win at once."""
    shapes, target, samples = np.zeros(9, int), 0, []
    for turn, ((cell, best, score), label) in enumerate(zip(turns, labels(turns)), 1):
        if best != UNSEARCHED and score != WON - turn:
            samples.append(np.array([*shapes, target, label], np.float32))
        board, target = divmod(swap_numbering(cell), 9)
        shapes[board] = AFTER[shapes[board], target]
        shapes = FLIPPED[shapes]
    return samples


def fitted(samples: list[Array], batches: int) -> Model:
    model, chance, table, errors = Model(), np.random.default_rng(0), np.array(samples), []
    for done in range(batches):
        batch = table[chance.integers(len(table), size=BATCH)]
        shapes, targets = batch[:, :9].astype(int), batch[:, 9].astype(int)
        rate = LEARNING_RATE * (1 - done / batches)
        errors.append(model.learn(shapes, targets, batch[:, 10], rate))
    print(f"{len(table)} positions, with an error of {np.mean(errors[-100:]) ** 0.5:.3f}")
    return model


def source(model: Model) -> str:
    """Return the text of weights.py."""
    units = np.full(len(MEASURES), (UNIT << FINENESS) ** (1 / 3))
    units[[WORTH, TEMPO]] = UNIT
    text = '"""These are the weights for ultimate. scripts/fit/ultimate.py writes this file."""\n\n'
    text += "# BOARDS is indexed by kind of board (corner, edge, centre), "
    text += "by measure, and then by feature.\n"
    text += "# Its rows are text, because text compiles faster than numbers.\nBOARDS = (\n"
    for kind in (model.boards * units).round().astype(int):
        text += "    (\n"
        for row in kind.T:
            lines = textwrap.wrap(" ".join(map(str, row)), 88, drop_whitespace=False)
            text += "\n".join(f'        "{line}"' for line in lines) + ",\n"
        text += "    ),\n"
    extras = (model.extras * UNIT).round().astype(int).tolist()
    mobility, free = extras[MOBILITY:FREE_CHOICE], extras[FREE_CHOICE:SAFE_TAKE]
    return f"""{text})
# MOBILITY is indexed by how many free cells of the target board lead to an open board.
# SAFE_TAKE is added if one of those cells also takes the target board.
MOBILITY = {(*mobility, *mobility[-1:] * 6)}
SAFE_TAKE = {extras[SAFE_TAKE]}
# These apply when a side may choose any board. FREE_CHOICE is indexed by how many boards it can
# take at once. FREE_GAIN and FREE_HARM are percentages added to its prospects and the other side's.
FREE_CHOICE = {(*free, *free[-1:] * 6)}
FREE_GAIN = {round(100 * model.extras[FREE_GAIN])}
FREE_HARM = {round(100 * model.extras[FREE_HARM])}
# EDGE_WEIGHTS is indexed by the stage of the game.
EDGE_WEIGHTS = {tuple(round(float(one) * (1 << WEIGHT_BITS)) for one in model.extras[STAGES:])}
"""


def main() -> None:
    model = fitted(collect_samples(__doc__, "ultimate", self_play, samples_in), BATCHES)
    (ROOT / "ttt/engine/ultimate/weights.py").write_text(source(model))


if __name__ == "__main__":
    main()
