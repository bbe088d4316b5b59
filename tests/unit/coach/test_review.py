import itertools
import random
import re

import pytest

from tests.portable.advisers import PlainAdviser, result
from tests.unit.coach import oracle
from tests.unit.coach.oracle import cell_of, game_after
from ttt import GameState, Move
from ttt.coach.review import review
from ttt.rules.notation import square_name

WORDS = {1: "win", 0: "draw"}


def ticking():
    """A clock that moves only when read, so that no result depends on the machine's speed."""
    ticks = itertools.count()
    return lambda: next(ticks) / 2000


def random_game(rules, chooser):
    game = GameState(rules)
    while game.winner() is None:
        game.add_move(chooser.choice(game.legal_moves()))
    return game


def mistakes(moves, sides, misere):
    for index, move in enumerate(moves):
        board = oracle.board_after(moves[:index])
        kept = oracle.result_of(board, cell_of(move), misere)[0]
        if oracle.mover(board) in sides and kept < oracle.solve(board, misere)[0]:
            yield index


def check_story(found, moves, misere):
    board, played = oracle.board_after(moves[: found.index]), moves[found.index]
    best, after = oracle.solve(board, misere), oracle.put(board, cell_of(played))
    assert oracle.result_of(board, cell_of(found.better), misere) == best
    assert found.text.startswith(
        f"Move {found.index + 1}, {oracle.mover(board)} at {square_name(played)},"
        f" threw away the {WORDS[best[0]]}."
    )
    assert f"Better was {square_name(found.better)}, which " in found.text
    assert ("wins at once" in found.text) == (best == (1, 1))
    assert ("It made three in a row" in found.text) == oracle.has_line(after, oracle.mover(board))
    if not oracle.is_over(after):
        reply = oracle.cell_named(re.search(r"the chance to .*? ([a-c]\d)", found.text)[1])
        value, length = oracle.solve(after, misere)
        assert oracle.result_of(after, reply, misere) == (value, length)
        assert ("hold the draw" in found.text) == (value == 0)
        assert ("to make a fork" in found.text) == (length == 3 and value == 1)


@pytest.mark.parametrize("rules", ["classic", "misere"])
@pytest.mark.parametrize("sides", ["X", "O", "XO"])
def test_the_last_mistake_is_named_and_truly_explained(rules, sides):
    engine, chooser, clean = PlainAdviser(), random.Random(5), 0
    for _ in range(300):
        game = random_game(rules, chooser)
        moves = list(game.moves)
        found = result(review(game, sides, engine, 0))
        assert list(game.moves) == moves
        assert found.index == max(mistakes(moves, sides, rules == "misere"), default=None)
        assert "estimate" not in found.text
        if found.index is None:
            assert found.text.startswith("No mistakes")
            assert found.better is None
            clean += 1
        else:
            check_story(found, moves, rules == "misere")
            assert ("won all the same" in found.text) == (game.winner() == "XO"[found.index % 2])
    assert clean < 150


def test_the_game_may_move_on_while_it_is_reviewed():
    game = game_after("a1b2c3c1a3a2b3")
    steps = review(game, "O", PlainAdviser(), 4)
    game.undo_last()
    assert result(steps).text == (
        "Move 4, O at c1, threw away the draw. It gave X the chance to make a fork at a3."
        " Better was b1, which forces a reply and holds the draw."
    )


@pytest.mark.parametrize(
    ("moves", "sides", "cause"), [("b2", "X", "not over"), ("a1a2b1b2c1", "", "X, O or XO")]
)
def test_a_review_that_cannot_be_made(moves, sides, cause):
    with pytest.raises(ValueError, match=cause):
        review(game_after(moves), sides, PlainAdviser(), 4)


def reviewed(game, sides, seconds):
    clock = ticking()
    engine = PlainAdviser(clock)
    result(engine.assess(GameState(game.rules.name), 0))  # Its tables are built but once.
    start = clock()
    return result(review(game, sides, engine, seconds, clock)), clock() - start


def test_a_proved_mistake_in_gomoku():
    found, _ = reviewed(game_after("h8a1i8a2j8a3k8a4o15a5", "gomoku"), "X", 2)
    assert (found.index, found.better.row) == (8, 7)
    assert "threw away the win. It gave O the chance to win at a5." in found.text
    assert found.text.endswith("This is proved.")


def test_an_open_three_left_alone_is_proved_to_lose_but_the_cure_is_an_estimate():
    found, _ = reviewed(game_after("h8h9i8i10j8a1k8l8g8", "gomoku"), "O", 2)
    assert found.index == 5
    assert found.better in (Move(7, 6), Move(7, 10))
    assert "The loss is proved; the better move is an estimate." in found.text


@pytest.mark.parametrize("rules", ["ultimate", "gomoku", "19x19-6", "4x4-4"])
@pytest.mark.parametrize("seconds", [0, 1])
def test_a_big_review_keeps_to_its_time_and_says_how_sure_it_is(rules, seconds):
    game = random_game(rules, random.Random(2))
    found, spent = reviewed(game, "XO", seconds)
    assert spent < seconds * 7 / 3 + 0.5  # Up to four checks, of a third each.
    assert re.search("This is proved|is an estimate", found.text)
    if found.index is not None:
        moves = list(game.moves)
        assert found.better in game_after(moves[: found.index], rules).legal_moves()
        assert found.better != moves[found.index]
