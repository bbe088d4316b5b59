"""Test which game the page reads a pasted text as, and how the player chooses another."""

import pytest

from tests.portable.devices import FakeDevice
from tests.unit.page.visitor import Visitor


def pasting(text, fragment=""):
    """Paste `text`. Its own line breaks are returns, and a newline precedes the chosen game."""
    return (
        Visitor(fragment, FakeDevice(readings_a_second=30)).press("Menu", "Study").do("paste", text)
    )


@pytest.mark.parametrize(
    ("text", "on_board", "title", "moves"),
    [
        ("h8g6f6g5", "classic", "Gomoku", "h8g6f6g5"),
        ("b2 a1", "gomoku", "Gomoku", "b2a1"),
        ("b2 a1", "ultimate", "Classic", "b2a1"),
        ("d1 d2", "gravity", "Four in a row", "d6d5"),
        ("44", "classic", "Four in a row", "d6d5"),
        ("https://uttt.ai/init?actions=x40o38x20", "classic", "Ultimate", "e5f4i1"),
        ("(;GM[4]SZ[15];B[bb])", "classic", "Gomoku", "b2"),
        ("(;GM[4]SZ[15];B[bb])\nclassic", "classic", "Gomoku", "b2"),
        ("X...\r....\r....\r...O", "4x4-3", "4×4, 3 in a row", "a1d4"),
        ("X--\r---\r--O", "infinite", "Classic", "a1c3"),
        ("b2 a1\nmisere", "classic", "Misère", "b2a1"),
        ("o8\nany", "classic", "Gomoku", "o8"),
    ],
)
def test_the_game_on_the_board_is_tried_first_and_the_page_says_which_it_read(
    text, on_board, title, moves
):
    me = pasting(text, "#rules=" + on_board)
    assert (me.page.bar.rules, me.board, me.page.sheet) == (title, moves, None)
    assert me.card.startswith(f"Read as {title}.")


def test_the_made_up_moves_of_a_board_are_neither_judged_nor_undone():
    me = pasting("| X | O |   |\r|   | X |   |\r|   |   |   |")
    assert me.page.board.marks[1][1] == "X"
    assert me.page.graph is None
    assert me.page.actions.undo is False


def test_another_game_that_fits_takes_the_place_of_the_first_guess():
    me = pasting("d1 d2 c1", "#moves=b2").press("Another game")
    assert [asks for asks in me.controls().values() if "read_as" in asks] == ["read_as gravity"]
    assert (me.press("Four in a row").page.bar.rules, me.board) == ("Four in a row", "d6d5c6")
    me.press("Undo", "More", "Another game", "Gomoku")
    assert (me.page.bar.rules, me.board) == ("Gomoku", "d1d2c1")
    assert (me.press("Close study").page.bar.rules, me.board) == ("Classic", "b2")


def test_a_text_that_only_the_chosen_game_reads_can_be_opened_again():
    assert "ddc</textarea>" in pasting("ddc\ngravity").press("Another game").sheet


def test_only_a_pasted_game_can_be_read_again():
    me = pasting("b2 a1", "#moves=c3").press("Close study", "Menu", "Study", "This game", "More")
    assert "Another game" not in me.controls()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("h8 i9 h8", "That is no game of Gomoku. Move 3 (h8) is illegal."),
        ("h8 i9\nclassic", "That is no game of Classic. Move 1 (h8) is illegal."),
        ("4444444", "no game of Four in a row. Move 7 (4) is illegal. That column is full."),
        ("(;GM[1]SZ[19]C[</textarea>];B[dd])", "Go or another game"),
        ("XX-\r---\r---", "X has 2 marks"),
    ],
)
def test_a_refusal_names_the_likeliest_game_and_keeps_the_text(text, cause):
    me = pasting(text, "#moves=c1")
    assert cause in me.page.sheet.problem
    assert text.split("\n")[0].replace("<", "&lt;") + "</textarea>" in me.sheet
    assert me.board == "c1"
    assert (" selected" in me.sheet) == ("\n" in text)


@pytest.mark.parametrize("text", ["5 1 9 3", "(1,1) (0,0)"])
def test_the_numbers_of_a_small_board_are_not_blamed_on_four_in_a_row(text):
    problem = Visitor().do("paste", text).page.sheet.problem
    assert "such as b2" in problem
    assert "Four in a row" not in problem
