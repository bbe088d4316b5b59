"""Test what makes a grade the same on every machine: time limits, sets and random numbers."""

import itertools
import sys

import pytest

from tests.unit.classroom.commands import BOTS
from tests.unit.classroom.solutions import graded, misses, solution
from ttt.classroom import limits, time_limit
from ttt.classroom.runner.sets import SortedSet

BY_CHANCE = """
import random, secrets, time
own = random.Random()
def choose(game):
    moves = game.legal_moves()
    random.seed(), random.seed(time.time())
    total = sum(one.randrange(9) for one in (own, random, secrets.SystemRandom()))
    return moves[total % len(moves)]
"""


@pytest.mark.parametrize(("slowness", "seconds"), [(1, 3), (5, 15)])
def test_a_limit_grows_with_the_devices_slowness(monkeypatch, slowness, seconds):
    monkeypatch.setattr(time_limit, "measure_slowness", lambda: slowness)
    limit = time_limit.TimeLimit(3)
    ticks = next(count for count in itertools.count(1) if limit.spend(0.25) or limit.is_over)
    assert ticks / 4 == seconds


def test_slowness_is_the_time_of_real_work(monkeypatch):
    clock = itertools.count(step=0.0006)
    monkeypatch.setattr(time_limit.time, "perf_counter", lambda: next(clock))
    assert time_limit.measure_slowness() == pytest.approx(4, rel=0.02)


@pytest.mark.slow
def test_a_file_that_is_slow_to_load_on_a_slow_device_gets_its_grade(monkeypatch):
    code = "import threading\nthreading.Event().wait(3)\n" + solution("has-won")
    monkeypatch.setattr(limits, "LOAD_SECONDS", 1.5)
    monkeypatch.setattr(time_limit, "measure_slowness", lambda: 20)
    assert misses(graded("has-won", code)) == {}
    monkeypatch.setattr(time_limit, "measure_slowness", lambda: 1)
    assert "took more than 1.5 s" in str(graded("has-won", code).problem)


def test_chance_from_any_generator_falls_the_same_way_each_time():
    first, second = (graded("default", BY_CHANCE) for _ in range(2))
    assert first.counts == second.counts
    assert 2400 < first.counts["choose"][0] < 2900


@pytest.mark.parametrize(
    "free", ["{m for m in names}", "set(names)", "{*names} - {'z9'}", "set().union(names)"]
)
def test_a_set_gives_its_items_in_sorted_order(free):
    bot = (
        "def choose(game):\n    names = ['abc'[m.col] + '123'[m.row] for m in "
        "game.legal_moves()]\n    return "
    )
    assert (
        graded("default", f"{bot}({free}).pop()").counts
        == graded("default", f"{bot}min(names)").counts
    )


def test_a_sorted_set_is_a_set_to_a_student():
    mixed = SortedSet([(1, 1), None, "a"])
    assert (mixed, list(mixed), str(SortedSet())) == (
        {(1, 1), None, "a"},
        ["a", (1, 1), None],
        "set()",
    )
    assert isinstance({}.keys() - set(), SortedSet)
    with pytest.raises(KeyError, match="empty set"):
        SortedSet().pop()
    with pytest.raises(RuntimeError, match="changed size"):
        [mixed.remove(item) for item in mixed]


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux holds a process to the limit")
def test_a_list_that_grows_for_ever_meets_the_limit_on_memory():
    code = "def choose(game):\n    moves = game.legal_moves()\n    for m in moves: moves += moves"
    miss = misses(graded("default", code))["legal"]
    assert miss.got.startswith("Line 3: It needed more than 500 MB of memory")


def test_runaway_recursion_gets_a_hint_and_its_line():
    code = (
        "import functools\n@functools.cache\ndef f(n):\n    return f(n + 1)\n"
        "def winner(b):\n    return f(0)"
    )
    task = "[[function]]\nname = 'winner'\njob = 'winner'\npoints = { draw = 1 }"
    assert misses(graded(task, code))["draw"].got.startswith(
        "Line 4: RecursionError. A function keeps"
    )


@pytest.mark.slow
def test_a_league_gives_a_search_its_time_and_an_endless_loop_none(teacher, monkeypatch):
    monkeypatch.setattr("ttt.classroom.players.MOVE_SECONDS", 1.0)
    monkeypatch.setattr(limits, "ANSWER_SECONDS", 1.5)
    monkeypatch.setattr(time_limit, "measure_slowness", lambda: 1)
    think = "    game.moves or __import__('threading').Event().wait(2.5)\n    return min("
    searcher = teacher.write(
        "searcher", (BOTS / "minimax.py").read_text("utf-8").replace("    return min(", think)
    )
    looper = teacher.write("looper", "def choose(game):\n    while True: pass")
    assert teacher.table("match", searcher, looper)[1:] == [
        ["searcher", "2", "0", "0", "0"],
        ["looper", "0", "0", "2", "2"],
    ]
    assert "took more than 1 s" in teacher.out
