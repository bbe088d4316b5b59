"""Test wins by threes and fours, and the checker that tries every defence to them."""

from collections import Counter

import pytest

import benchmarks.proofs
from benchmarks.proof_checker import ProofChecker
from benchmarks.proofs import check, seeded_positions
from tests.marks import slow
from tests.unit.engine.helpers import counting_engine, game_after, last
from ttt import Move
from ttt.engine.grid import fours, proofs
from ttt.engine.verdict import LOSS, WIN
from ttt.rules.notation import read_moves

# These come from self-play. No run of fours wins any of them.
DEEP_WINS = [
    "f10k11g11i13e9h12e11",
    "e10f9e9i9e8e11f8d8",
    "i7f11i6i8j6h7j7h8",
    "e6e11f5d10e5c9b8e7",
    "g10i6k6h6f9i5e8d7g8i4i7g6f6",
]


@pytest.mark.parametrize("moves", DEEP_WINS)
def test_a_hint_proves_a_win_by_threats_and_expert_plays_it_out_in_time(moves):
    engine, defender, game = counting_engine(20_000), counting_engine(), game_after("gomoku", moves)
    attacker = game.current_player
    steps = engine.assess(game, 1)
    best, verdicts, _ = next(assessment for assessment in steps if assessment.estimate == 1)
    end = len(game.moves) + verdicts[best].plies
    assert verdicts[best].outcome == WIN
    assert verdicts[best].plies > 9
    while game.winner() is None:
        player = engine if game.current_player == attacker else defender
        game.add_move(last(player.think(game, "expert", 0, 0.1)))
    assert game.winner() == attacker
    assert len(game.moves) <= end


def test_expert_sees_a_win_by_threats_coming():
    game = game_after("gomoku", "h8g8i8g9j6o1j7")  # j8 would make two threes.
    for seed in range(3):
        move = last(counting_engine().think(game, "expert", seed, 1))
        assert last(counting_engine().assess(game.after(move), 1)).estimate < 1
    verdicts = last(counting_engine().assess(game.after("o15"), 1)).verdicts
    assert WIN in {verdict.outcome for verdict in verdicts.values()}


def checks(rules, seeds, longest=999):
    engine = counting_engine()
    return (check(game, engine, 1, longest) for game in seeded_positions(rules, seeds))


@pytest.mark.parametrize(
    ("rules", "seeds", "longest"),
    [
        ("9x9-5", [0, 3], 99),
        ("6x7-4", [0, 1], 99),
        slow("gomoku", [0, 1], 99),
        slow("9x9-5", [1, 2, 3], 99),
        slow("15x15-6", [0, 1], 99),
    ],
)
def test_no_proof_is_false(rules, seeds, longest):
    counts = sum(checks(rules, seeds, longest), Counter())
    assert counts["false"] == 0
    assert counts[WIN] > 1
    assert counts[LOSS] > 1


def test_an_engine_that_forgets_a_defence_is_caught(monkeypatch):
    def careless(position):
        found = yield from fours.defences(position)
        return found and (set(sorted(found[0])[1:]), found[1])

    monkeypatch.setattr(proofs, "defences", careless)
    monkeypatch.setattr(benchmarks.proofs, "_ADVICE_SECONDS", 0.2)
    caught = any(counts["false"] for counts in checks("9x9-5", range(9)))
    assert caught, "The checker found no false proof in nine games."


@pytest.mark.parametrize(
    ("moves", "square", "plies", "wins"),
    [
        ("h8a1i8a2j8o1", "k8", 3, True),
        ("h8a1i8a2j8o1", "k8", 2, False),  # The win takes longer.
        ("h8g8i8a2j8o1", "k8", 9, False),  # It can be blocked.
        ("h8a1i8a2j8a3o15a4", "k8", 9, False),  # O wins first.
    ],
)
def test_the_checker(moves, square, plies, wins):
    checker = ProofChecker(game_after("gomoku", moves), lambda game, _: game.legal_moves()[-1])
    assert checker.wins(read_moves(square)[0], plies) == wins


def test_the_checker_on_losses():
    game = game_after("gomoku", "h8g8i8a1j8a3k8")
    checker = ProofChecker(game, lambda game, _: game.legal_moves()[-1])
    assert checker.loses(Move(0, 5), 2) is True
    assert checker.loses(Move(7, 11), 8) is False
