"""Test what every request to the engine promises, in every game."""

import gc
import itertools
import subprocess
import sys
from decimal import Decimal
from types import FunctionType, ModuleType

import pytest

from tests.interpreters import INTERPRETERS, ROOT, run_portable
from tests.unit.engine.helpers import (
    counting_engine,
    game_after,
    last,
    loses_at_once,
    random_positions,
    wins_in_hand,
)
from ttt import GameOverError, GameState, Move
from ttt.engine import choose_move
from ttt.engine.engine import Engine
from ttt.engine.gravity import network
from ttt.engine.gravity import tree as gravity_tree
from ttt.engine.grid import lines, proofs
from ttt.engine.search import alphabeta
from ttt.engine.ultimate import boards, shapes, tree
from ttt.levels import LEVELS

RULES = [
    "classic",
    "misere",
    "ultimate",
    "gomoku",
    "gravity",
    "4x4-4",
    "3x19-19",
    "19x3-4",
    "19x19-3",
]
big_games = pytest.mark.parametrize("rules", ["ultimate", "gomoku", "gravity", "19x19-9"])


def early_game(rules):
    """Return a game in its opening. In four in a row, the game is past the opening table."""
    return game_after(rules, "c6c5d6f6e6b6a6g6e5e4" if rules == "gravity" else "e5d4")


@pytest.mark.parametrize("rules", RULES)
def test_every_step_is_a_legal_move_and_the_game_is_untouched(rules):
    engine = counting_engine(40)
    for turn, game in enumerate(itertools.islice(random_positions(rules, 1), 60)):
        before, legal = game.moves, set(game.legal_moves())
        assert set(engine.think(game, LEVELS[turn % 4], turn, 0.2)) <= legal
        for best, verdicts, estimate in engine.assess(game, 0.2):
            assert {best, *verdicts} <= legal
            assert 0 <= estimate <= 1
        assert game.moves == before


@pytest.mark.parametrize("rules", ["ultimate", "gravity", "4x4-4", "5x6-3", "7x7-5", "3x9-4"])
def test_with_no_time_a_win_is_taken_and_a_loss_put_off(rules):
    engine, wins_seen, traps_seen = counting_engine(), 0, 0
    for seed in range(8):
        for game in random_positions(rules, seed):
            wins = wins_in_hand(game)
            wins_seen += bool(wins)
            for level in LEVELS[1:]:
                move = last(engine.think(game, level, seed, 0))
                if wins:
                    assert move in wins
                elif loses_at_once(game, move):
                    assert [
                        other for other in game.legal_moves() if not loses_at_once(game, other)
                    ] == []
            traps_seen += loses_at_once(game, game.legal_moves()[0])
    assert wins_seen
    assert traps_seen


@big_games
@pytest.mark.parametrize("method", ["think", "assess"])
def test_expert_uses_its_time_and_no_more(rules, method):
    ticks = itertools.count()
    engine, game = Engine(lambda: next(ticks) / 2000), early_game(rules)
    list(engine.think(game, "expert", 1, 1) if method == "think" else engine.assess(game, 1))
    assert 1800 < next(ticks) <= 2000


@pytest.mark.parametrize("moves", ["h8i9g8i8g7a1", "h8i9g8i8g7a1f6a2e8a3"])
def test_a_won_game_does_not_look_even_when_the_tables_took_all_the_time(moves):
    assert last(counting_engine(1).assess(game_after("gomoku", moves), 1)).estimate > 0.9


@big_games
@pytest.mark.parametrize("level", LEVELS[:-1])
def test_lower_levels_play_the_same_on_a_slow_machine(rules, level):
    game = early_game(rules)
    slow, fast = counting_engine(1), counting_engine(10**9)
    for seed in range(4):
        assert last(slow.think(game, level, seed, 1)) == last(fast.think(game, level, seed, 1))


@pytest.mark.parametrize("rules", ["classic", "ultimate", "gomoku"])
def test_the_game_may_move_on_and_requests_may_overlap_or_be_dropped(rules):
    game, engine = game_after(rules, "b2"), counting_engine()
    expected = last(counting_engine().think(game, "hard", 3, 1))
    for steps in range(1, 12):
        list(itertools.islice(engine.think(game, "expert", 3, 1), steps))
    first, second = engine.think(game, "hard", 3, 1), engine.assess(game, 0.1)
    game.undo_last()
    moves = [move for move, _ in itertools.zip_longest(first, second) if move]
    assert moves[-1] == expected


@pytest.mark.parametrize(
    ("rules", "limits"),
    [
        ("gomoku", [(lines, "TABLE_SIZE")]),
        ("gravity", [(network, "TABLE_SIZE"), (gravity_tree, "_MOST_NODES")]),
        ("ultimate", [(shapes, "TABLE_SIZE"), (tree, "TABLE_SIZE"), (boards, "_MOST_BOARDS")]),
    ],
)
def test_a_full_store_is_emptied_without_harm(rules, limits, monkeypatch):
    game = early_game(rules)
    expected = last(counting_engine().think(game, "medium", 1, 1))
    estimate = last(counting_engine().assess(game, 0.01)).estimate
    for module, name in limits:
        monkeypatch.setattr(module, name, 10)
    assert last(counting_engine().think(game, "medium", 1, 1)) == expected
    assert last(counting_engine().assess(game, 0.01)).estimate == pytest.approx(estimate, abs=0.05)


def objects_held_by(engine):
    seen, waiting = {}, [engine]
    while waiting:
        one = waiting.pop()
        if id(one) not in seen and not isinstance(one, (type, ModuleType, int)):
            seen[id(one)] = one
            is_function = isinstance(one, FunctionType)
            waiting += (one.__closure__ or ()) if is_function else gc.get_referents(one)
    return len(seen)


@pytest.mark.parametrize("rules", ["gomoku", "ultimate"])
def test_what_the_engine_keeps_is_bounded(rules, monkeypatch):
    for module in (alphabeta, lines, proofs, shapes, tree):
        monkeypatch.setattr(module, "TABLE_SIZE", 20)
    monkeypatch.setattr(boards, "_MOST_BOARDS", 20)
    engine, held = counting_engine(), []
    for game in itertools.islice(random_positions(rules, 1), 1, 30):
        last(engine.think(game, "expert", 1, 0.2))
        held.append(objects_held_by(engine))
    assert max(held) < held[0] + 1500


@pytest.mark.parametrize("rules", ["gomoku", "19x19-5", "9x9-5"])
def test_an_empty_board_is_opened_in_the_centre(rules):
    game = GameState(rules)
    centre = Move(game.rules.rows // 2, game.rules.cols // 2)
    assert last(counting_engine().assess(game, 1)).best == centre


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"level": "genius"}, 'no level called "genius". Choose easy, medium, hard, expert'),
        ({"level": None}, "no level called"),
        ({"seed": "7"}, 'seed must be a whole number, not the str "7"'),
        ({"seed": 1.5}, "not the float"),
        *[({"seconds": bad}, "thinking time") for bad in (-1, "1", 1e999, float("nan"))],
    ],
)
def test_bad_arguments_are_named(arguments, message):
    with pytest.raises(ValueError, match=message):
        choose_move(GameState(), **arguments)


class Wrapped:
    """This number is neither an int nor a float, like NumPy's integers."""

    def __index__(self):
        return 3


def test_arguments_as_people_give_them():
    game = game_after("classic", "b2")
    assert choose_move(game, " Medium", Wrapped(), None) == choose_move(game, "medium", 3)
    assert choose_move(game, "Unbeatable", 1, 10**400) == choose_move(game, "expert", 1)
    big = GameState("ultimate")
    assert choose_move(big, "Expert", seconds=Decimal("0.01")) in big.legal_moves()
    for seconds, kind in ((None, "NoneType"), (10**400, "int"), (10**5000, "int")):
        with pytest.raises(ValueError, match=f"thinking time.*{kind}"):
            choose_move(big, seconds=seconds)


def test_first_calls_from_many_threads():
    script = """if True:
        import sys
        from concurrent.futures import ThreadPoolExecutor
        from ttt import GameState
        from ttt.engine import choose_move
        sys.setswitchinterval(1e-6)
        games = map(GameState, ["classic", "ultimate", "gomoku", "infinite"] * 2)
        print(len(list(ThreadPoolExecutor(8).map(choose_move, games, ["medium"] * 8))))
    """
    for _ in range(3):
        assert subprocess.check_output([sys.executable, "-c", script], cwd=ROOT).strip() == b"8"


def test_a_finished_game_is_refused_at_the_call():
    game, engine = game_after("classic", "a1a2b1b2c1"), counting_engine()
    with pytest.raises(GameOverError):
        engine.think(game, "easy", 0, 1)
    with pytest.raises(GameOverError):
        engine.assess(game, 1)


def test_choose_move_varies_without_a_seed():
    moves = {choose_move(GameState(), "medium") for _ in range(60)}
    assert len(moves) > 1
    assert {type(move) for move in moves} == {Move}


@pytest.mark.slow
def test_all_interpreters_agree():
    outputs = {run_portable(interpreter, "engine_tour.py") for interpreter in INTERPRETERS}
    assert len(outputs) == 1
    assert len(outputs.pop().splitlines()) == 17
