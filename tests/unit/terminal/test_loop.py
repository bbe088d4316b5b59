"""Test the commands, play against the computer, and what each style shows."""

import random
import re

import pytest

from tests.unit.terminal.playing import X_WINS, run_loop
from ttt import GameState, Move
from ttt.rules.notation import read_moves
from ttt.terminal.loop import COMMANDS
from ttt.terminal.styles import STYLES
from ttt.terminal.styles.drawing import Drawing

DRAWN = "0,0 0,1 0,2 1,1 1,0 1,2 2,1 2,0 2,2"
every_style = pytest.mark.parametrize("style", STYLES)


def script(moves):
    return moves.replace(" ", "\n") + "\n"


def drawn(game):
    return Drawing(game, lambda text, _: text).lines()


@every_style
def test_undo_and_redo(style):
    output, match = run_loop(script("redo b2 a1 undo undo undo redo"), style)
    assert list(match.game.moves) == [Move(1, 1)]
    assert output.count("No moves to undo.") == output.count("No moves to redo.") == 1


@every_style
def test_help_lists_every_command(style):
    output, _ = run_loop("help\n", style)
    assert re.findall(r"^  ([a-z]{4}) ", output, re.M) == [command.name for command in COMMANDS]


@every_style
def test_an_unreadable_line_is_explained_and_costs_no_turn(style):
    output, match = run_loop("1 1\n1.5 2\n0 0\n", style)
    assert "whole numbers" in output
    assert match.game.board[0][0] == "O"


@every_style
def test_a_hint_gives_the_idea_and_then_the_square(style):
    opening = script("c3 b2 b3 hint")
    idea = run_loop(opening, style)[0]
    assert "X is about to win." in idea
    assert "Play " not in idea
    assert "Play a3 (2 0) to block X" in run_loop(opening + "hint\n", style)[0]


@pytest.mark.parametrize("change", ["a3", "undo"])
def test_a_hint_starts_again_in_a_new_position(change):
    output, _ = run_loop(script(f"c3 b2 b3 hint {change} hint"))
    assert output.replace("\n", " ").count("Type hint again") == 2


@pytest.mark.parametrize(
    ("style", "ending"),
    [("default", "Draw. Nobody wins this one."), ("compact", "Draw!"), ("dashes", "Tie game!")],
)
def test_a_draw_is_announced(style, ending):
    assert run_loop(script(DRAWN), style)[0].splitlines()[-1] == ending


@pytest.mark.parametrize(
    ("style", "ending"),
    [
        ("default", "O wins!"),
        ("grid", "Congratulations, O YOU WON!"),
        ("compact", "Player 1 won!"),
        ("dashes", "O Wins!"),
    ],
)
def test_in_misere_the_line_loses(style, ending):
    assert run_loop(X_WINS, style, rules="misere")[0].splitlines()[-1] == ending


@pytest.mark.parametrize(
    ("style", "line"),
    [
        ("grid", "So 0 0 would be the top left, and 0 4 would be the top right."),
        ("dashes", "Row must be between 0 and 3, and column between 0 and 4."),
        ("compact", "____x"),
    ],
)
def test_classroom_styles_follow_the_size_of_the_board(style, line):
    assert line in run_loop("4 0\n3 4\n", style, rules="4x5-4")[0].splitlines()


@pytest.mark.parametrize(
    ("style", "reply"),
    [("default", "O played b2 (1 1)."), ("grid", "O played b2 (1 1)."), ("compact", "played 1 1.")],
)
def test_the_computers_reply_is_announced_once(style, reply):
    assert run_loop("0 0\n", style, opponent="expert")[0].count(reply) == 1


def test_undo_and_redo_go_between_the_players_turns():
    assert len(run_loop(script("a1 undo"), opponent="expert")[1].game.moves) == 0
    assert len(run_loop(script("a1 undo redo"), opponent="expert")[1].game.moves) == 2


def test_the_computers_opening_cannot_be_undone():
    output, match = run_loop("undo\n", opponent="hard", you="O")
    assert "No moves to undo." in output
    assert len(match.game.moves) == 1


def test_a_whole_game_against_the_computer():
    output, match = run_loop(script("a1 b1 c1 a2 b2 c2 a3 b3 c3"), opponent="expert")
    assert match.game.winner() == "O"
    assert output.endswith("O wins!\n")


def test_the_default_board_marks_the_last_move_and_then_both_lines():
    _, match = run_loop(script("0,0 0,1 0,2 1,2 2,2 2,1 2,0 1,0 1,1"))
    assert drawn(match.game)[2::2] == [
        "  0 |[X]| O |[X]|  a1 b1 c1",
        "  1 | O |[X]| O |  a2 b2 c2",
        "  2 |[X]| O |[X]|  a3 b3 c3",
    ]
    match.undo()
    assert drawn(match.game)[4] == "  1 |(O)|   | O |  a2 b2 c2"


@pytest.mark.parametrize("rules", ["classic", "3x8-4", "8x8-5", "ultimate", "gomoku", "19x19-5"])
def test_the_labels_and_the_prompt_lead_to_the_square_they_name(rules):
    output, _ = run_loop("2 1\n", rules=rules)
    assert max(map(len, output.splitlines())) < 80
    game = GameState(rules)
    game.add_move(Move(2, 1))
    lines = drawn(game)
    row = next(line for line in lines if "(X)" in line)
    assert len(lines) <= 24
    assert (row.split()[0], lines[0][row.index("X")]) == ("2", "1")
    assert row.rsplit("|", 1)[1].strip().startswith("a3")
    *numbers, name = re.findall(r"such as (\d+) (\d+), or that square's name, (\w+)", output)[-1]
    assert read_moves(name) == [Move(*map(int, numbers))]
    assert read_moves(name)[0] in game.legal_moves()


def test_ultimate_says_where_to_play_and_refuses_elsewhere():
    output, match = run_loop(script("3,4 8,8 1,4 5,4 7,4 4,4"), rules="ultimate")
    assert "O to move in the top middle board" in output
    assert "This move must be in the top middle board: " in output
    assert "took the centre board" in output
    assert "O to move in any open board" in output
    assert "".join(drawn(match.game)).count(" . ") == 70


def test_ultimate_shows_playable_won_and_drawn_boards():
    chooser, seen = random.Random(3), set()
    for _ in range(10):
        game = GameState("ultimate")
        while game.winner() is None:
            game.add_move(chooser.choice(game.legal_moves()))
            rows = [line.split("|", 1)[1] for line in drawn(game) if "|" in line]
            dots = [(row, at) for row in range(9) for at in range(30) if rows[row][at] == "."]
            assert dots == [(row, 3 * col + col // 3 + 1) for row, col in game.legal_moves()]
            for row, col in [(row, col) for row in range(3) for col in range(3)]:
                cover = "".join(line[10 * col : 10 * col + 9] for line in rows[3 * row :][:3])
                result = game.small_boards()[row][col]
                assert ("drawn" in cover, "\\" in cover) == (result == "?", result in "XO")
                assert result not in "XO" or cover[13] == result
                seen.add(result)
    assert seen == set("XO? ")


def test_infinite_shows_and_says_which_mark_goes():
    output, match = run_loop(script("a1 b2 b1 c1 a3 a2 c2"), rules="infinite")
    assert "Your mark at a1 (0 0) goes with this move." in output
    assert "X played c2 (1 2), and a1 (0 0) vanished." in output
    assert "| O | o |(X)|" in "".join(drawn(match.game))


@pytest.mark.parametrize("style", STYLES)
def test_in_four_in_a_row_every_style_takes_a_column(style):
    typed = "4|D|column 3|\uff14|c5|5 0|8|a1|4 4|"
    output, match = run_loop(typed.replace("|", "\n"), style, rules="gravity")
    assert list(match.game.moves) == [(5, 3), (4, 3), (5, 2), (3, 3), (4, 2), (5, 0)]
    assert "they run from 1 to 7" in output
    assert "falls to a5" in output or style == "compact"
    assert "Type one column, from 1 to 7." in output


def test_four_in_a_row_numbers_its_columns_from_1_wherever_it_names_them():
    output = run_loop("4\nhelp\n", rules="gravity")[0]
    assert "      1   2   3   4   5   6   7\n" in output
    assert "X played d6 (column 4)." in output
    assert "a row and a column" not in output
