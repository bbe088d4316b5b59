"""Test that the puzzle checker finds faults, and agrees with an exhaustive search."""

import random

import pytest

from scripts.puzzles.check.claims import REFEREES, FalseClaimError, check
from scripts.puzzles.check.gomoku import GomokuReferee
from scripts.puzzles.generate.__main__ import module_text
from scripts.puzzles.generate.choosing import PLANS, find_puzzles
from tests.interpreters import ROOT
from tests.unit.test_architecture import imports_of
from ttt import GameState
from ttt.coach.threats import threats_in
from ttt.puzzles.catalog import FORCED
from ttt.puzzles.forced import ForcedWin
from ttt.rules.state import replay

OPEN_THREE = "h8a1i8a3j8a5 = "
each_set = pytest.mark.parametrize("puzzles", FORCED, ids=lambda puzzles: puzzles.name)


def test_a_sound_puzzle_passes():
    check(ForcedWin("gomoku", OPEN_THREE + "g8f8k8 k8g8l8"))


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        (OPEN_THREE + "g8f8k8", "At the start, k8 also wins in 2"),
        (OPEN_THREE + "g8f8k8 k8o1l8", "After k8o1, g8 also wins in 1"),
        (OPEN_THREE + "g8f8k8 k8g8l8 f8o1g8", "At the start, f8 does not win in 2"),
        (OPEN_THREE + "g8f8k8 k8g8l8 k8l8g8", "k8 has more than one defence"),
        (OPEN_THREE + "g8f8k8 k8g8m8", "k8g8m8 does not end in a win in 2"),
        (OPEN_THREE + "g8f8k8 k8h8l8", "k8h8l8 cannot be played"),
        (OPEN_THREE + "f8g8k8o1l8", "At the start, g8 wins sooner than in 3"),
        # The defender has a four, and would win first.
        ("h8a1i8a2j8a3o1a4 = g8f8k8 k8g8l8", "g8 does not win in 2"),
    ],
)
def test_a_false_claim_is_named(text, fault):
    with pytest.raises(FalseClaimError, match=fault):
        check(ForcedWin("gomoku", text))


@each_set
def test_a_stored_puzzle_fails_without_any_one_of_its_lines(puzzles):
    number = next(one for one in puzzles.numbers if len(puzzles.forced_win(one).lines) > 1)
    for index in range(len(puzzles.forced_win(number).lines)):
        puzzle = puzzles.forced_win(number)
        del puzzle.lines[index]
        with pytest.raises(FalseClaimError, match="also wins"):
            check(puzzle)


@each_set
def test_a_defence_that_is_not_a_longest_one_fails(puzzles):
    referee = REFEREES[puzzles.name]()
    for puzzle in map(puzzles.forced_win, puzzles.groups()[2][1]):
        first = puzzle.lines[0][0]
        for reply in replay(puzzle.rules, [*puzzle.opening, first]).legal_moves():
            if referee.winning_moves([*puzzle.opening, first, reply], 1):
                puzzle.lines = [[first, reply, *line[2:]] for line in puzzle.lines]
                if all(is_won(puzzle, line) for line in puzzle.lines):
                    with pytest.raises(FalseClaimError, match="wins sooner than in 2"):
                        check(puzzle)
                    return
    pytest.fail("No puzzle had a weaker defence to try.")


def is_won(puzzle, line):
    try:
        return replay(puzzle.rules, puzzle.opening + line).last_player_won()
    except ValueError:
        return False


def wins_by(game, move, moves):
    """Say whether `move` wins within `moves`, by trying every move of both sides."""
    game.add_move(move)
    is_won = game.last_player_won()
    if game.winner() is None and moves > 1:
        is_won = all(loses_by(game, reply, moves - 1) for reply in game.legal_moves())
    game.undo_last()
    return is_won


def loses_by(game, reply, moves):
    game.add_move(reply)
    is_lost = any(wins_by(game, move, moves) for move in game.legal_moves())
    game.undo_last()
    return is_lost


@pytest.mark.parametrize(
    ("rules", "new_referee", "played", "longest"),
    [
        ("infinite", REFEREES["infinite"], 7, 4),
        ("ultimate", REFEREES["ultimate"], 56, 3),
        ("7x7-5", lambda: GomokuReferee(7), 32, 3),
    ],
)
def test_a_referee_agrees_with_trying_everything(rules, new_referee, played, longest):
    chance, lengths = random.Random(2), set()
    for _ in range(60):
        game, referee = random_position(rules, played, chance), new_referee()
        for moves in range(1, longest + 1):
            winning = {move for move in game.legal_moves() if wins_by(game, move, moves)}
            assert referee.winning_moves(list(game.moves), moves) == winning
            if winning:
                lengths.add(moves)
                break
    assert lengths == set(range(1, longest + 1))


def random_position(rules, played, chance):
    """Return a random unfinished game of `played` moves.

    On a grid, nobody makes a four before the last two moves, or most games would be won at once.
    """
    game = GameState(rules)
    while len(game.moves) < played:
        is_quiet = game.rules.family == "grid" and len(game.moves) < played - 2
        options = map(game.after, chance.sample(game.legal_moves(), len(game.legal_moves())))
        going_on = (
            after
            for after in options
            if after.winner() is None
            if not (is_quiet and threats_in(after).lines(game.current_player))
        )
        game = next(going_on, GameState(rules))
    return game


def test_the_checker_imports_neither_the_generator_nor_the_engine():
    names = [name for path in ROOT.glob("scripts/puzzles/check/*.py") for name in imports_of(path)]
    ours = {".".join(name.split(".")[:3]) for name in names if name.startswith(("ttt", "scripts"))}
    assert {name for name in ours if not name.startswith("ttt.rules.")} == {
        "scripts.puzzles.check",
        "ttt.puzzles.catalog",
        "ttt.puzzles.forced",
    }


@pytest.mark.parametrize("rules", PLANS)
def test_what_the_generator_writes_is_read_back_and_proved(rules, monkeypatch):
    monkeypatch.setattr("scripts.puzzles.generate.choosing.LENGTHS", (1, 3))
    module = {}
    exec(module_text(rules, list(find_puzzles(PLANS[rules]._replace(each=1)))), module)
    puzzles = [ForcedWin(rules, text) for text in module["PUZZLES"].split("\n\n")]
    assert [puzzle.length for puzzle in puzzles] == [1, 1, 3, 3]
    for puzzle in puzzles:
        check(puzzle)
