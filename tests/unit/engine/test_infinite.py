"""Test the rules, solver, levels and hints of infinite against an independent minimax."""

import random
import time

import pytest

from tests.portable import advisers
from tests.unit.engine import infinite_oracle as oracle
from ttt import DRAW, GameState, Move, OccupiedError
from ttt.coach.comments import in_plain_words
from ttt.coach.hints import explain
from ttt.coach.review import Review
from ttt.engine.engine import Engine
from ttt.engine.infinite.solver import InfiniteSolver
from ttt.rules.notation import read_moves
from ttt.rules.state import replay

ENGINE = Engine(time.time)
OUTCOMES = {1: "win", 0: "draw", -1: "loss"}
# Playing these seven squares over and over never gives either side a line.
ROUND = "a1b1c1a2c2c3b3"


def game_of(moves):
    return replay("infinite", read_moves(moves))


def move_at(cell):
    return Move(*divmod(cell, 3))


def states_of_long_games(seed, count):
    """Yield the positions of random games in which nobody takes a win until the end is near."""
    chance = random.Random(seed)
    for _ in range(count):
        game, state = GameState("infinite"), oracle.START
        while game.winner() is None:
            yield game, state
            cells = oracle.free(state)
            quiet = [cell for cell in cells if not oracle.is_lost(oracle.play(state, cell))]
            cell = chance.choice(quiet if len(game.moves) < 98 else cells)
            game.add_move(move_at(cell))
            state = oracle.play(state, cell)
        assert (game.winner() != DRAW) == oracle.is_lost(state)


def test_the_oldest_mark_goes_before_lines_are_judged():
    game = game_of("a1a2b1b2c3b3")
    assert game.cues() == {Move(0, 0): "fading", Move(1, 0): "oldest"}
    with pytest.raises(OccupiedError, match="only after you move"):
        game.add_move(Move(0, 0))
    game.add_move(Move(0, 2))
    assert (game.winner(), game.board[0]) == (None, [" ", "X", "X"])
    assert game.cues() == {Move(0, 0): "vanished", Move(1, 0): "fading", Move(0, 1): "oldest"}
    game.undo_last()
    assert game.board[0] == ["X", "X", " "]


def test_a_draw_after_100_moves_can_be_undone():
    game = game_of((ROUND * 15)[:200])
    assert (game.winner(), game.winning_lines(), game.legal_moves()) == (DRAW, [], [])
    assert game.undo_last() is True
    assert (game.winner(), len(game.legal_moves())) == (None, 3)


def test_the_solver_agrees_with_the_oracle_everywhere_even_after_it_was_dropped():
    solver = InfiniteSolver()
    dropped = solver.solve()
    for _ in range(300):
        next(dropped)
    dropped.close()
    list(solver.solve())
    assert len(oracle.reachable()) > 70_000
    for state, cells in oracle.reachable().items():
        position = int("0" + "".join(str(cell + 1) for cell in cells[-6:]))
        value, length = oracle.solution().get(state, (0, None))
        assert solver.plies(position) == length
        assert length is None or (value == 1) == (length % 2 == 1)


def test_x_wins_in_13_plies_from_an_edge_only():
    verdicts = list(ENGINE.assess(GameState("infinite"), 0))[-1].verdicts
    wins = {move: verdict.plies for move, verdict in verdicts.items() if verdict.outcome == "win"}
    assert wins == dict.fromkeys(read_moves("b1a2c2b3"), 13)


def test_verdicts_levels_and_hints_hold_up_to_the_last_move():
    kinds = set()
    for game, state in states_of_long_games(seed=1, count=40):
        left = 100 - len(game.moves)
        results = {move_at(one): oracle.result_of(state, one, left) for one in oracle.free(state)}
        best = max(results.values(), key=lambda result: (result[0], -result[0] * result[1]))
        assessment = list(ENGINE.assess(game, 0))[-1]
        assert assessment.verdicts == {
            move: (OUTCOMES[value], length) for move, (value, length) in results.items()
        }
        assert results[list(ENGINE.think(game, "expert", left, 0))[-1]] == best
        for level in ("medium", "hard"):
            result = results[list(ENGINE.think(game, level, left, 0))[-1]]
            assert result == best or (best != (1, 1) and result != (-1, 2))
        hint = explain(game, assessment)
        assert results[hint.move] == best
        check_reason(hint, state, best)
        kinds.add(hint.kind)
    assert kinds == {"win", "block", "force", "unstoppable", "quiet-win", "hold", "lost"}


def check_reason(hint, state, result):
    cell, (mover, waiter) = 3 * hint.move.row + hint.move.col, state
    assert (hint.kind == "win") == (result == (1, 1)), (hint, result)
    assert (hint.kind == "lost") == (result[0] == -1), (hint, result)
    if hint.kind == "block":
        assert oracle.is_lost(oracle.play((waiter, mover), cell))
    if hint.kind in ("force", "unstoppable"):
        [row, col] = read_moves(hint.reason.split(" at ")[1][:2])[0]
        assert {mover[-1], cell, 3 * row + col} in oracle.LINES
        assert (3 * row + col in waiter[-3:-2]) == (hint.kind == "unstoppable")


def test_easy_sometimes_leaves_a_line_open():
    replies = {list(ENGINE.think(game_of("a1b2b1"), "easy", seed, 0))[-1] for seed in range(60)}
    assert replies > {Move(0, 2)}


def test_review_finds_the_move_that_lost():
    review = Review(game_of("a1b2b1a3c1"), "X")
    advisers.result(review.finish(advisers.PlainAdviser()))
    found = review.headline("O")
    assert (found.index, found.better) == (3, Move(0, 2))
    assert "did not stop X’s line" in in_plain_words(found)
