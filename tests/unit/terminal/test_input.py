"""Test lines as people type them, and scripts as their editors save them."""

import io
import tracemalloc
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.unit.terminal.playing import X_WINS, run_loop
from ttt import GameState, Move
from ttt.terminal.keyboard import InputError, Keyboard
from ttt.terminal.parsing import parse_line
from ttt.terminal.styles import STYLES


def parse(line, rules="classic"):
    return parse_line(line, GameState(rules), ("undo", "quit", "?"))


@pytest.mark.parametrize(
    "line",
    [
        *("1 2", "1,2", "1, 2", "1;2", "(1, 2)", "[1][2]", '"1 2" ', "  1   2  ", "1\t2", "01 02"),
        *("move 1 2", "MOVE 1 2", "Move(1, 2)", "move: 1,2", "12", "move 12", "move12"),
        *("c2.", "C2!", "c2?", "1 2.", "(1, 2).", "'c2.'", "c2 ...", "c2\u3002", "12."),
        *("c2", "C2", "c 2", "move c2", "1\u00a02", "\u200e1 2\u200b", "\u0661 \u0662"),
        *("\uff11\u3000\uff12", "\uff08\uff11\uff0c\uff12\uff09", "\uff11\uff12", "\uff43\uff12"),
    ],
)
def test_ways_to_type_a_move(line):
    assert parse(line) == Move(1, 2)


@pytest.mark.parametrize("line", ["undo", " UNDO\t", "Undo.", "undo?", "'undo'"])
def test_ways_to_type_a_command(line):
    assert parse(line) == "undo"


def test_a_question_mark_by_itself_is_a_command():
    assert parse(" ? ") == "?"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("Top,\tleft", '"Top, left" is not a move or a command'),
        ("1 two", "not a move or a command"),
        ("move undo", "not a move or a command"),
        ("a1 b2", "not a move or a command"),
        ("1_0 2", "not a move or a command"),
        ("1", "one number"),
        ("-1", "one number"),
        ("012", "one number"),
        ("1 2 0", "3 numbers"),
        ("1.5 2", 'whole numbers such as 1, not "1.5"'),
        ("½ 2", "whole numbers"),
        ("move", "missing"),
        ("...", "not a move or a command"),
        ("undo 2", "by itself"),
        ("\x1b[A1 2", "control character"),
    ],
)
def test_a_refusal_names_its_cause(line, cause):
    with pytest.raises(InputError, match=cause):
        parse(line)


def test_numbers_run_together_only_where_that_is_unambiguous():
    assert parse("99", "10x10-5") == Move(9, 9)
    for line in ("12", "112"):
        with pytest.raises(InputError, match="ambiguous"):
            parse(line, "gomoku")
    assert parse("o15", "gomoku") == parse("14 14", "gomoku") == Move(14, 14)


@pytest.mark.parametrize("line", ["-1 0", "\u22121 0", "0 3", "33", "d1", "a0", "9" * 900 + " 0"])
def test_a_move_off_the_board_costs_no_turn(line):
    output, match = run_loop(f"1 1\n{line}\n")
    assert "off the board, which runs from a1 (0 0) to c3 (2 2)." in output
    assert list(match.game.moves) == [Move(1, 1)]


@pytest.mark.parametrize(
    "script",
    [
        X_WINS.replace("\n", "\r\n").encode(),
        X_WINS.replace("\n", "\r").encode(),
        X_WINS.replace("\n", "\n\n \t\n").encode(),
        X_WINS.rstrip().encode(),
        X_WINS.encode("utf-8-sig"),
        X_WINS.replace("0", "\uff10").encode(),
    ],
)
def test_a_utf8_script_plays_the_same_however_it_was_saved(script):
    output, match = run_loop(script, "grid")
    assert output == run_loop(X_WINS, "grid")[0]
    assert match.game.winner() == "X"


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
def test_a_script_in_another_encoding_is_refused_and_makes_no_move(encoding):
    output, match = run_loop(("\ufeff" + X_WINS.replace("\n", "\r\n")).encode(encoding))
    assert "That line has bytes that are not UTF-8 text." in output
    assert list(match.game.moves) == []


def test_a_script_may_begin_in_any_alphabet():
    output, match = run_loop("\ufeffКрестики\r\nb2\r\n")  # noqa: RUF001
    assert '"Крестики" is not a move' in output
    assert list(match.game.moves) == [Move(1, 1)]


@pytest.mark.parametrize("junk", [b"\xe9 1", b"\xef\xbb\xbf\xff", b"1 \x802", b"\xe3\x81"])
def test_bytes_that_are_not_utf8_spoil_only_their_line(junk):
    output, match = run_loop(junk + b"\n" + X_WINS.encode())
    assert output.count("not UTF-8") == 1
    assert match.game.winner() == "X"


@pytest.mark.parametrize(("length", "moves"), [(1000, 2), (1001, 1), (1002, 1), (2002, 1)])
@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_the_longest_line(length, moves, ending):
    output, match = run_loop("1 1".rjust(length) + ending + "0 0" + ending)
    assert len(match.game.moves) == moves
    assert output.count("limit is 1,000 characters") == 2 - moves


def test_a_huge_line_is_not_held_in_memory(tmp_path):
    script = tmp_path / "script"
    script.write_bytes(b"1" * 5_000_000 + b"\nundo\n")
    with script.open() as stream:
        keyboard = Keyboard(stream)
        tracemalloc.start()
        with pytest.raises(InputError, match="too long"):
            keyboard.read_line()
        line = keyboard.read_line()
        _, peak = tracemalloc.get_traced_memory()
        tracemalloc.stop()
    assert line == "undo"
    assert peak < 1_000_000


def test_a_stream_of_text_with_no_bytes_behind_it():
    assert Keyboard(io.StringIO("1 2\n")).read_line() == "1 2"


FRAGMENTS = [*"0123 ,.()-ac\t\0\x1b\x9b\u202e\uff12²", "move", "undo", "redo", "hint", "help"]
LINES = st.one_of(
    st.binary(max_size=20),
    st.text(max_size=20).map(str.encode),
    st.lists(st.sampled_from(FRAGMENTS), max_size=5).map(lambda parts: "".join(parts).encode()),
).filter(lambda line: b"\n" not in line and b"\r" not in line)


@settings(derandomize=True, database=None, deadline=None, max_examples=500)
@given(LINES, st.sampled_from(list(STYLES)))
def test_only_a_legal_command_changes_the_game(line, style):
    output, match = run_loop(b"1 1\n" * 8 + line + b"\n", style)
    assert {char for char in output if unicodedata.category(char) in ("Cc", "Cf")} == {"\n"}
    # Work out what the line says without using the parser.
    text = unicodedata.normalize("NFKC", line.decode(errors="replace")).lower()
    letters = "".join(filter(str.isalpha, text)).removeprefix("move")
    digits = [int(char) for char in text if char.isdecimal()]
    moves = list(match.game.moves)
    if not moves:
        assert (letters, digits) == ("undo", [])
    elif moves != [Move(1, 1)]:
        first, (row, col) = moves
        said = [row + 1] if letters else [row, col]
        assert first == Move(1, 1)
        assert letters in ("", "abc"[col])
        assert list(filter(None, digits)) == list(filter(None, said))
