"""Test what programs use: copies, keys, names, the constructors and the pictures."""

import copy
import itertools
import re

import pytest

from tests.unit.engine.helpers import every_position, random_positions
from ttt import GameOverError, GameState, Move, OccupiedError, OutOfRangeError
from ttt.rules.notation import write_moves


@pytest.mark.parametrize("twin_of", [GameState.copy, copy.copy, copy.deepcopy])
@pytest.mark.parametrize("rules", ["classic", "infinite", "ultimate"])
def test_a_copy_is_independent(twin_of, rules):
    game = GameState.from_moves("a1 b1" if rules != "ultimate" else "a1 b2", rules)
    before, twin = (repr(game), game.key(), game.legal_moves()), twin_of(game)
    twin.add_move(twin.legal_moves()[0])
    while twin.undo_last():
        pass
    assert (repr(game), game.key(), game.legal_moves()) == before
    assert twin != game
    assert len({game, game.copy()}) == 2


def test_a_subclass_keeps_its_own_in_a_copy():
    class Noted(GameState):
        pass

    game = Noted.from_moves("b2")
    game.notes = [game]
    shallow, deep = copy.copy(game), copy.deepcopy(game)
    assert type(game.after("a1")) is Noted
    assert shallow.notes is game.notes
    assert deep.notes == [deep]


def test_after_refuses_as_add_move_does():
    game = GameState.from_moves("b2")
    with pytest.raises(OccupiedError):
        game.after("b2")
    assert (game.after((0, 0)).moves[-1], game.moves[-1], game.moves[0]) == ((0, 0), (1, 1), (1, 1))
    with pytest.raises(IndexError):
        game.moves[1]


@pytest.mark.parametrize("name", ["c2", "C2", " c2\n", "ｃ２", [1, 2], iter((1, 2))])  # noqa: RUF001
def test_a_square_however_it_is_given(name):
    assert repr(GameState().after(name).moves[-1]) == "Move(row=1, col=2)"


@pytest.mark.parametrize(
    ("move", "error", "message"),
    [
        (("1", "1"), OutOfRangeError, "whole numbers, not str and str"),
        ((0.5, 1), OutOfRangeError, "row 0.5, column 1: they are whole numbers"),
        ("d1", OutOfRangeError, "no square d1: they run from a1 to c3"),
        ("a0", OutOfRangeError, "no square a0"),
        ("11", OutOfRangeError, 'a name such as "b2", not "11"'),
        ("a1b1", OutOfRangeError, 'not "a1b1"'),
        ("", OutOfRangeError, 'not ""'),
        ((1, 1, 1), OutOfRangeError, r"not \"\(1, 1, 1\)"),
        (4, TypeError, "not of type int"),
        (None, TypeError, "not of type NoneType"),
    ],
)
def test_what_is_no_square_says_why(move, error, message):
    with pytest.raises(error, match=message):
        GameState().add_move(move)


def test_the_end_is_checked_before_the_name():
    with pytest.raises(GameOverError):
        GameState.from_moves("a1a2b1b2c1").add_move("nowhere")


def future(game, depth):
    """Return the tree of all that can happen in the next `depth` moves."""
    moves = game.legal_moves() if depth else []
    return game.winner(), [(move, future(game.after(move), depth - 1)) for move in moves]


def test_a_position_has_one_key_whatever_the_order():
    assert len({game.key() for game in every_position(GameState())}) == 4_520
    one, other = GameState.from_moves("a1 b2 c3"), GameState.from_moves("c3 b2 a1")
    assert one.key() == other.key() != GameState.from_moves("a1 b2 c3", "misere").key()


@pytest.mark.parametrize(("rules", "start"), [("infinite", "b1 a1 a2"), ("ultimate", "e4e2e6e8e5")])
def test_equal_keys_mean_the_same_future_and_equal_boards_do_not(rules, start):
    games = [GameState.from_moves(start, rules)]
    for _ in range(5 if rules == "infinite" else 3):
        games = [game.after(move) for game in games for move in game.legal_moves()]
    by_board = {}
    for game in games:
        by_board.setdefault(str(game), []).append(game)
    pairs = [pair for alike in by_board.values() for pair in itertools.pairwise(alike)]
    same = [(one, other) for one, other in pairs if one.key() == other.key()]
    assert 0 < len(same) < len(pairs)
    assert [(one, other) for one, other in same[:50] if future(one, 2) != future(other, 2)] == []


def test_in_infinite_the_moves_left_count():
    circle = "a1 b1 c1 a2 b3 c2 a3 c3 "
    once, twice = (GameState.from_moves(circle * laps, "infinite") for laps in (1, 2))
    assert once.board == twice.board
    assert once.key() != twice.key()


@pytest.mark.parametrize(
    "text",
    [
        "a1a2b1b2c1",
        "\ufeffA1, A2;\tB1\r\nB2\u00a0C1.",
        "1. a1 a2 2. b1 b2 3. c1 1-0",
        "1.a1 1...a2 2.b1 b2? 3.c1# 1–0",
        "1) a1 a2\n2) b1 b2\n3) c1\nX wins.",
        "1 a1 a2 2 b1 b2 3 c1 *",
        "['a1', 'a2', 'b1', 'b2', 'c1']",
        "１． ａ１ a2 b1 b2 c1",  # noqa: RUF001
        "a1-a2 b1-b2 c1 (X won)",
    ],
)
def test_moves_as_people_write_them(text):
    assert write_moves(GameState.from_moves(text).moves) == "a1a2b1b2c1"


def test_a_game_may_be_empty_resigned_or_drawn():
    assert len(GameState.from_moves("").moves) == 0
    assert len(GameState.from_moves("1. h8 o15 2. 0-1", "gomoku").moves) == 2
    for result in ("1/2-1/2", "½-½", "Draw"):
        assert GameState.from_moves(f"a1b1c1b2a2c2b3a3c3 {result}").winner() == "?"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1. b2 b2", "Move 2 (b2) is illegal. Square b2 is already taken by X."),
        ("b2 middle", 'Move 2, "middle", is not a square'),
        ("1 1", 'Move 1, "1", is not a square'),
        ("b2 d4", "It is off the board."),
        ("a1a2b1b2c1 0-1", "The result at the end is not the one"),
        ("a1" * 6000, "may have 10000 characters"),
        (None, "not of type NoneType"),
    ],
    ids=lambda text: str(text)[:20],
)
def test_bad_moves_say_why(text, message):
    with pytest.raises(ValueError, match=re.escape(message)):
        GameState.from_moves(text)


@pytest.mark.parametrize(
    "rows",
    [
        ["X O", " X ", "   "],
        ["x-o", "_x.", "---"],
        [["X", " ", "O"], ["", "x", None], ("-", "_", ".")],
        ["X - O", "- X -", "- - -"],
        "X-O\r\n-X-\r\n---\r\n",
        "\n    X.O\n    .X.\n    ...\n    ",
        "X| |O\n-----\n |X| \n-----\n | | ",
    ],
)
def test_a_board_as_people_write_it(rows):
    assert GameState.from_board(rows).key() == GameState.from_moves("a1 c1 b2").key()


@pytest.mark.parametrize("rules", ["classic", "misere"])
def test_just_the_boards_that_play_can_reach_are_accepted(rules):
    accepted = 0
    for cells in map("".join, itertools.product("XO ", repeat=9)):
        rows = [cells[:3], cells[3:6], cells[6:]]
        try:
            game = GameState.from_board(rows, rules)
        except ValueError:
            continue
        accepted += 1
        assert game.board == [list(row) for row in rows]
    assert accepted == 5_478


@pytest.mark.parametrize("rules", ["gomoku", "3x9-3", "6x6-4"])
def test_the_boards_of_random_games_are_reached(rules):
    for seed in range(20):
        *_, game = map(GameState.copy, random_positions(rules, seed))
        for end in map(game.after, game.legal_moves()[:8]):
            assert GameState.from_board(end.board, rules).key() == end.key()


@pytest.mark.parametrize(
    ("rows", "rules", "message"),
    [
        (["XX-", "---", "---"], "classic", "X has 2 marks and O has 0"),
        (["XXX", "OOO", "---"], "classic", "Both X and O have a line"),
        (["XXX", "OO-", "O--"], "classic", "O has moved after X made a line"),
        (["XXXXXX-", "OO-OO--", "-----O-"], "3x7-3", "No one move completes all of X's lines"),
        (["X--", "---"], "classic", "has 3 rows, not 2"),
        (["X--", "--", "---"], "classic", "Row 2 should have 3 squares, and has 2"),
        (["X--", "-0-", "---"], "classic", 'Square b2 holds "0"'),
        ([1, 2, 3], "classic", "A board is a list of rows"),
        (["---"] * 3, "infinite", "the order of the moves matters"),
        (["---"] * 3, "ultimate", "Use from_moves"),
        (["---"] * 3, "chess", "no game called"),
    ],
)
def test_an_impossible_board_says_why(rows, rules, message):
    with pytest.raises(ValueError, match=message):
        GameState.from_board(rows, rules)


def test_a_repr_makes_the_game_again_and_ultimate_shows_its_borders():
    assert repr(GameState().after("b2")) == "GameState.from_moves('b2', rules='classic')"
    game = GameState.from_moves("e5 d4", "ultimate")
    assert eval(repr(game)).key() == game.key()
    assert repr(game).splitlines()[4:8] == [
        "# 3 . . . | . . . | . . .",
        "#   ------+-------+------",
        "# 4 . . . | O . . | . . .",
        "# 5 . . . | . X . | . . .",
    ]
    assert str(game).splitlines()[6] == " | | |O| | | | | "


def test_a_notebook_gets_a_table_with_borders_between_small_boards():
    html = GameState.from_moves("e5", "ultimate")._repr_html_()
    cells = re.findall(r'<td style="([^"]*)">(.?)</td>', html)
    assert [Move(*divmod(at, 9)) for at, (_, mark) in enumerate(cells) if mark] == [(4, 4)]
    assert {at % 9 for at, (style, _) in enumerate(cells) if "border-left" in style} == {3, 6}
    assert {at // 9 for at, (style, _) in enumerate(cells) if "border-top" in style} == {3, 6}
    assert "ultimate: O to move" in html
