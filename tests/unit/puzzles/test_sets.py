"""Test the stored forced wins, their numbers and names, and the puzzle of the day."""

import hashlib
import random
from collections import Counter

import pytest

from scripts.puzzles.check.claims import check
from scripts.puzzles.generate.choosing import shape
from tests.interpreters import PAGE_PYTHONS, run_portable
from tests.portable.advisers import PlainAdviser, result
from ttt.puzzles.catalog import (
    CLASSIC,
    FORCED,
    SETS,
    daily_number,
    number_named,
    set_named,
    set_of,
    win_in,
)
from ttt.puzzles.classic import course_puzzle
from ttt.rules.notation import write_moves
from ttt.rules.state import GameState, replay

each_set = pytest.mark.parametrize("puzzles", FORCED, ids=lambda puzzles: puzzles.name)


def opening_of(puzzles, number):
    if puzzles is CLASSIC:
        return result(course_puzzle(number, PlainAdviser())).moves
    return puzzles.forced_win(number).opening


@pytest.mark.parametrize(
    ("name", "numbers", "digest"),
    [
        ("classic", range(20), "c6d5c76936c2a9be"),
        ("infinite", range(1000, 1040), "1d9c3f3e0552d4e5"),
        ("ultimate", range(2000, 2100), "bc60791d468442ba"),
        ("gomoku", range(3000, 3100), "cd52f76c608338e2"),
        ("gravity", range(4000, 4060), "0b3954ccef04d79a"),
    ],
)
def test_a_number_in_a_save_or_a_link_keeps_its_position(name, numbers, digest):
    puzzles = set_named(name)
    positions = " ".join(write_moves(opening_of(puzzles, number)) for number in numbers)
    assert puzzles.numbers == numbers
    assert hashlib.sha256(positions.encode()).hexdigest()[:16] == digest


@each_set
def test_a_set_rises_from_one_move_to_five_with_both_marks_and_one_way_to_begin(puzzles):
    assert [heading for heading, _ in puzzles.groups()] == [win_in(n) for n in range(1, 6)]
    assert [one for _, group in puzzles.groups() for one in group] == list(puzzles.numbers)
    for length, (_, group) in enumerate(puzzles.groups(), 1):
        wins = [puzzles.forced_win(number) for number in group]
        assert {(win.length, len(win.next_moves([]))) for win in wins} == {(length, 1)}
        assert Counter(len(win.opening) % 2 for win in wins) == {0: len(wins) / 2, 1: len(wins) / 2}


@each_set
def test_no_puzzle_is_a_copy_of_another(puzzles):
    games = [replay(puzzles.name, opening_of(puzzles, number)) for number in puzzles.numbers]
    assert len(set(map(shape, games))) == len(games)


def test_a_shape_is_the_same_mirrored_turned_or_shifted_and_for_nothing_else():
    def of(moves):
        return shape(GameState.from_moves(moves, "gomoku"))

    assert of("a1b1b3") == of("c1b1b3") == of("a1a2c2") == of("h8i8i10") != of("a1b1b2")


@each_set
def test_a_sample_is_proved(puzzles):
    chance = random.Random(1)
    for _, group in puzzles.groups()[:4]:
        for number in chance.sample(group, 2):
            check(puzzles.forced_win(number))


@pytest.mark.slow
@each_set
def test_all_are_proved_but_for_most_of_the_longest(puzzles):
    """Leave most of the longest wins to `python -m scripts.puzzles.check`, which proves all."""
    *shorter, (_, longest) = puzzles.groups()
    for number in [one for _, group in shorter for one in group] + list(longest[::8]):
        check(puzzles.forced_win(number))


def test_every_puzzle_is_found_by_its_name_and_its_number():
    for puzzles in SETS:
        for number in puzzles.numbers:
            assert (number_named(puzzles.name_of(number), []), set_of(number)) == (number, puzzles)


def test_the_next_unsolved_puzzle_goes_round_its_own_set():
    infinite = set_named("infinite")
    solved = [number for number in infinite.numbers if number not in (1002, 1030)]
    following = [infinite.next_unsolved(solved, after) for after in (None, 1002, 1010, 1030)]
    assert following == [1002, 1030, 1030, 1002]
    assert infinite.next_unsolved([*solved, 1002], 1030) is None


def test_daily_puzzles_vary_and_none_comes_again_for_half_a_year():
    numbers = [daily_number(20_000 + day) for day in range(400)]
    for start in range(200):
        assert len(set(numbers[start : start + 192])) == 192
        fortnight = [set_of(one).forced_win(one) for one in numbers[start : start + 14]]
        assert len({win.rules for win in fortnight}) == 3
        assert len({win.length for win in fortnight}) >= 3
        assert min(win.length for win in fortnight) > 1


@pytest.mark.parametrize("interpreter", PAGE_PYTHONS)
def test_puzzles_are_the_same_everywhere(interpreter):
    expected = run_portable("cpython", "puzzle_tour.py")
    assert "stop a fork" in expected
    assert "Solved!" in expected
    assert run_portable(interpreter, "puzzle_tour.py") == expected
