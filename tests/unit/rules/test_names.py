"""Test the names of rule sets and of squares, as people type them."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ttt import GameState, Move
from ttt.rules.notation import quoted, read_moves, write_moves


@pytest.mark.parametrize(
    ("typed", "rules"),
    [
        ("classic", ("classic", "grid", 3, 3, 3)),
        (" MISÈRE\n", ("misere", "misere", 3, 3, 3)),
        ("Ultimate", ("ultimate", "ultimate", 9, 9, 3)),
        ("3x3-3", ("classic", "grid", 3, 3, 3)),
        ("15X15-5", ("gomoku", "grid", 15, 15, 5)),
        ("9x9-3", ("9x9-3", "grid", 9, 9, 3)),
        ("4 × 5 – 4", ("4x5-4", "grid", 4, 5, 4)),
        ("\uff13\uff58\uff11\uff19\uff0d\uff11\uff19", ("3x19-19", "grid", 3, 19, 19)),
    ],
)
def test_one_game_has_one_name(typed, rules):
    assert GameState(typed).rules == rules


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("2x3-3", "A board has 3 to 19 rows and 3 to 19 columns, so 2×3 cannot be played."),
        ("3x20-3", "3 to 19 columns"),
        ("4x4-2", "from 3 marks up to the board's longer side (4), so 2 in a row cannot"),
        ("4x5-6", "longer side (5), so 6 in a row"),
        ("chess", '"chess". Choose classic, infinite, ultimate, gomoku, gravity, misere'),
        ("4x4", "no game called"),
        ("x4-4", "no game called"),
        ("4x-4", "no game called"),
        ("4x4x4-4", "no game called"),
        ("4x4-4-4", "no game called"),
        ("9" * 5000 + "x3-3", "no game called"),
        (None, '"None"'),
    ],
    ids=lambda value: str(value)[:12],
)
def test_a_bad_name_is_refused_with_the_limits(name, message):
    with pytest.raises(ValueError, match=r"\.$") as refusal:
        GameState(name)
    assert message in str(refusal.value)


@given(st.lists(st.builds(Move, st.integers(0, 18), st.integers(0, 18))))
def test_moves_survive_writing(moves):
    assert read_moves(write_moves(moves)) == moves


@pytest.mark.parametrize("text", ["c1a10", "C1 A10", ",c1,\u00a0a10.", "c1–a10", "c01+a10"])
def test_squares_run_together_or_apart(text):
    assert read_moves(text) == [Move(0, 2), Move(9, 0)]


@pytest.mark.parametrize(
    ("text", "word"),
    [("b", "b"), ("22", "22"), ("ab2", "ab2"), ("b 2", "b"), ("b2!", "b2!"), ("b²", "b²")],
)
def test_what_is_no_square_is_named(text, word):
    with pytest.raises(ValueError, match=f'^Move 2, "{word}", is not a square such as b2.$'):
        read_moves("a1 " + text)


def test_a_row_has_at_most_nine_digits():
    assert read_moves("a" + "1" * 9) == [Move(111_111_110, 0)]
    with pytest.raises(ValueError, match="not a square"):
        read_moves("a" + "1" * 10)


def test_a_quotation_is_short():
    assert quoted("a" * 24) == '"' + "a" * 24 + '"'
    assert quoted("a" * 25) == '"' + "a" * 24 + '..."'


@pytest.mark.parametrize(
    ("first", "last"),
    [(0x7F, 0x9F), (0x200B, 0x200F), (0x2028, 0x202E), (0x2060, 0x206F), (0xD800, 0xDFFF)],
)
def test_a_quotation_hides_what_could_steer_a_terminal_or_reorder_text(first, last):
    before, after = chr(first - 1), chr(last + 1)
    assert quoted(f"\x1f {before}{chr(first)}{chr(last)}{after}") == f'"? {before}??{after}"'
