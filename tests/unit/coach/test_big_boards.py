"""Test hints where the engine proves only some things, by playing their claims out."""

import random
import re

import pytest

from tests.unit.coach.oracle import game_after
from ttt import GameState, Move
from ttt.coach import hint
from ttt.coach.hints import explain
from ttt.coach.threats import threats_in
from ttt.engine.verdict import LOSS, TIE, WIN, Assessment, Verdict
from ttt.rules.grid import lines_through
from ttt.rules.marks import other
from ttt.rules.notation import read_moves
from ttt.rules.ultimate import board_name, board_of
from ttt.words import where_to_play

SQUARE = r"\b[a-s]\d+\b"


def positions(rules, games):
    """Yield every unfinished position of some random games, with a random legal move."""
    chooser = random.Random(7)
    for _ in range(games):
        game = GameState(rules)
        while game.winner() is None:
            move = chooser.choice(game.legal_moves())
            yield game, move
            game.add_move(move)


def marked(board, move, mark):
    copy = [list(row) for row in board]
    copy[move.row][move.col] = mark
    return copy


def empty(board):
    cells = [Move(row, col) for row in range(len(board)) for col in range(len(board[0]))]
    return [cell for cell in cells if board[cell.row][cell.col] == " "]


def finishers(board, mark, run):
    return [cell for cell in empty(board) if lines_through(marked(board, cell, mark), cell, run)]


def forks(board, mark, run):
    """Return the squares that make a fork. `mark` must have no line to finish."""
    return [cell for cell in empty(board) if finishers(marked(board, cell, mark), mark, run)[1:]]


@pytest.mark.parametrize(("rules", "games"), [("4x3-3", 20), ("3x7-5", 2), ("5x5-4", 3)])
def test_threats_match_a_square_by_square_search(rules, games):
    for game, _ in positions(rules, games):
        for mark in "XO":
            lines = finishers(game.board, mark, game.rules.run)
            assert threats_in(game).lines(mark) == lines
            assert lines or threats_in(game).forks(mark) == forks(game.board, mark, game.rules.run)


def test_a_line_does_not_wrap_round_the_edge():
    assert threats_in(game_after("r1a9s1c9a2e9b2", "19x19-5")).lines("X") == []
    assert threats_in(game_after("s16a9s17c9s18e9s19", "19x19-5")).lines("X") == [Move(14, 18)]


def test_a_grid_reason_is_true_whatever_move_the_engine_guessed():
    seen = set()
    for game, guess in positions("5x5-4", 25):
        advice = explain(game, Assessment(guess, {}, 0.5))
        board, me, them = game.board, game.current_player, other(game.current_player)
        after = marked(board, advice.move, me)
        threats, dangers = finishers(after, me, 4), finishers(after, them, 4)
        claims = {
            "win": advice.move in finishers(board, me, 4),
            "lost": dangers,
            "fork": len(threats) > 1,
            "block": advice.move in finishers(board, them, 4),
            "force": read_moves(re.findall(SQUARE, advice.reason)[-1]) == threats,
            "guess": not threats,
        }
        if advice.kind == "stop-fork":
            assert forks(board, them, 4)
            assert not forks(after, them, 4)
        else:
            assert forks(after, me, 4) if advice.kind == "prepare-fork" else claims[advice.kind]
        assert advice.kind in ("win", "lost") or not dangers
        assert ("estimate" in advice.reason) == (advice.kind not in ("win", "lost", "fork"))
        assert not re.search(SQUARE, advice.idea)
        seen.add(advice.kind)
    assert seen == {*claims, "stop-fork", "prepare-fork"}


def test_an_ultimate_reason_is_true_whatever_move_the_engine_guessed():
    seen = set()
    for game, guess in positions("ultimate", 30):
        advice, me = explain(game, Assessment(guess, {}, 0.5)), game.current_player
        board = board_of(guess)
        game.add_move(guess)
        took, where = game.small_boards()[board.row][board.col] == me, where_to_play(game.regions())
        assert (advice.kind == "win") == (game.winner() == me)
        if advice.kind != "win":
            assert (f"to take the {board_name(board)} board" in advice.reason) == took
            sent = re.findall(r"It (?:sends . to|lets . play in) (.*?)\.", advice.reason)
            assert sent == ([where.removeprefix("in ")] if where else [])
            assert "estimate" in advice.reason
        game.undo_last()
        seen.add(advice.kind)
    assert seen == {"win", "take-board", "save-board", "guess"}


@pytest.mark.parametrize("rules", ["gomoku", "ultimate"])
@pytest.mark.parametrize(
    ("verdict", "every_move", "estimate", "kind", "ending"),
    [
        (Verdict(WIN, 7), False, 1, "quiet-win", "Proved: you can win in at most 4 moves, wh"),
        (Verdict(WIN, None), False, 1, "quiet-win", "Proved: you can win, whatever O does."),
        (Verdict(TIE, None), True, 0.5, "hold", "Proved: with best play it leads to a draw."),
        (Verdict(LOSS, 6), True, 0, "lost", "Proved: O can win whatever you do."),
        (Verdict(LOSS, 6), False, 0, "guess", "proved to lose in the end, but no better move"),
        (None, False, 0.9, "guess", "X seems to lead, but that is an estimate."),
        (None, False, 0.1, "guess", "O seems to lead, but that is an estimate."),
    ],
)
def test_proof_and_estimate_are_told_apart(rules, verdict, every_move, estimate, kind, ending):
    game = GameState(rules)
    proved = game.legal_moves() if every_move else [Move(4, 4)] if verdict else []
    advice = explain(game, Assessment(Move(4, 4), dict.fromkeys(proved, verdict), estimate))
    assert advice.kind == kind
    assert ending in advice.reason


def test_a_board_on_which_no_line_can_be_made_is_a_certain_draw():
    advice = hint(game_after("a1b1a2b2a3b3", "3x19-19"))
    assert (advice.kind, advice.idea) == ("hold", "Nobody can force a win. Any square is safe.")
    assert "Proved: with best play it leads to a draw." in advice.reason


def test_in_ultimate_a_hint_speaks_of_the_squares_that_may_be_played():
    ideas = {}
    for game, guess in positions("ultimate", 10):
        legal = game.legal_moves()
        advice = explain(game, Assessment(guess, dict.fromkeys(legal, Verdict(TIE, None)), 0.5))
        if advice.kind == "hold" and len(empty(game.board)) > len(legal):
            ideas.setdefault(len(legal) == 1, set()).add(advice.idea)
    assert ideas == {
        True: {"Only one square may be played."},
        False: {"Nobody can force a win. Any square that may be played is safe."},
    }


@pytest.mark.parametrize(
    ("rules", "moves", "square", "kind"),
    [
        ("gomoku", "c8a1d8c1e8e1g8g1h8i1", "f8", "win"),  # Filling the gap makes six in a row.
        ("gomoku", "h8g8i8a1j8a15k8", "l8", "block"),
    ],
)
def test_the_public_hint_on_a_big_board(rules, moves, square, kind):
    game = game_after(moves, rules)
    advice = hint(game)
    assert ([advice.move], advice.kind) == (read_moves(square), kind)
    assert list(game.moves) == read_moves(moves)
