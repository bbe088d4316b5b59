"""Test that the seeded random numbers are evenly spread."""

from collections import Counter

from ttt.engine.dice import Dice


def test_neighbouring_seeds_are_unrelated():
    rolls = [Dice(seed).below(3) for seed in range(-4500, 4501)]
    pairs = Counter(zip(rolls, rolls[1:]))
    assert len(pairs) == 9
    assert {pair: count for pair, count in pairs.items() if not 880 < count < 1120} == {}


def test_the_streams_of_one_seed_are_unrelated():
    same = sum(Dice(seed, 2).below(4) == Dice(seed, 4).below(4) for seed in range(4000))
    assert 900 < same < 1100


def test_weights_are_followed():
    dice = Dice(10**40)
    counts = Counter(dice.weighted([(7, 1), (8, 0), (9, 3)]) for _ in range(4000))
    assert set(counts) == {7, 9}
    assert 900 < counts[7] < 1100
