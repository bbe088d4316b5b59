"""Test the grading of functions, with students' bugs and files as students write them."""

import pytest

from tests.unit.classroom.solutions import graded, misses, solution
from ttt.classroom.reports import feedback_line

FUNCTION = '[[function]]\nname = "{}"\njob = "{}"\n'
ANY_BOARD = """
def judge(board):
    cells = [{cell} for at in range(9)]
    for a, b, c in ("012", "345", "678", "036", "147", "258", "048", "246"):
        if cells[int(a)] == cells[int(b)] == cells[int(c)] != {blank!r}:
            return cells[int(a)]
    return None if {blank!r} in cells else "tie"
"""
KEYS = [f"{row}-{col}" for row in ("top", "mid", "low") for col in "LMR"]


@pytest.mark.parametrize(
    ("name", "edits", "missed"),
    [
        ("has-won", ("(3, 5, 7)", "(1, 5, 7)"), ["diagonals", "own_mark", "ongoing"]),
        ("has-won", ("(1, 4, 7), (2, 5, 8), (3, 6, 9), ", ""), ["columns"]),
        ("has-won", ("== mark", '!= " "'), ["own_mark"]),
        ("victory-for", ("falling or ", ""), ["diagonals"]),
        ("winner", ('None if any(" " in row for row in board) else "?"', "None"), ["draw"]),
        (
            "winner",
            ("    columns =", '    if " " not in sum(board, []): return "?"\n    columns ='),
            ["ninth_move"],
        ),
        ("gamestate", ("other in lines", "other in lines and last in lines"), ["after_the_end"]),
        ("gamestate", ('ValueError("The', 'TypeError("The'), ["turn_order"]),
        (
            "dashes",
            ("board[row] = [", "board[:] = 3 * [[", '"-", "-", "-"]\n', '"-"] * 3]\n'),
            None,
        ),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bug_costs_its_own_criteria(name, edits, missed):
    found = misses(graded(name, solution(name, *edits)))
    if missed is None:  # One row that stands three times spoils the game too.
        assert "one and the same list" in found["empty"].got
    else:
        assert list(found) == missed


def test_the_usual_slips_in_cs50():
    code = solution(
        "cs50",
        *("if action not in actions(board):", "if board[action[0]][action[1]] is not None:"),
        *(
            "return {(i, j) for",
            "return [(i, j) for",
            "board[i][j] is None}",
            "board[i][j] is None]",
        ),
        *(
            "        return None\n    best",
            "        return None\n    if board[1][1] is None:\n        return 1, 1\n    best",
        ),
    )
    found = misses(graded("cs50", code))
    assert list(found) == ["set", "out_of_range", "takes_wins", "blocks", "best"]
    empty = [[None] * 3] * 3
    assert found["out_of_range"].calls == (f"result({empty}, (-1, 0))",)
    assert found["blocks"].got == "As O, minimax played (1, 1), which lets X win at once."
    assert found["blocks"].cells.count(" ") == 6


def test_a_result_that_changes_its_argument():
    code = (
        "def result(board, move):\n"
        "    board[move[0]][move[1]] = 'OX'[str(board).count(\"' '\") % 2]\n    return board"
    )
    check = FUNCTION.format("result", "after_move") + "points = { move = 1, unchanged = 1 }"
    assert list(misses(graded(check, code))) == ["unchanged"]


@pytest.mark.parametrize(
    "body", ["pass", "return False", "return True", 'return "?"', "raise NotImplementedError"]
)
@pytest.mark.parametrize(
    ("name", "head"), [("default", "winner(board)"), ("has-won", "win_check(b, m)")]
)
def test_a_function_that_does_nothing_earns_nothing(name, head, body):
    result = graded(name, f"def {head}:\n    {body}")
    assert (result.points, result.out_of, result.problem) == (0, 10, None)


def test_empty_functions_earn_nothing_beside_one_that_is_done():
    done = solution("cs50").split("def player")[0]
    heads = (
        "player(b)",
        "actions(b)",
        "result(b, a)",
        "winner(b)",
        "terminal(b)",
        "utility(b)",
        "minimax(b)",
    )
    result = graded("cs50", done + "".join(f"def {head}: pass\n" for head in heads))
    assert [one.key for one in result.criteria if one.points] == ["empty", "no_ttt"]


@pytest.mark.parametrize(
    ("board", "cell", "blank", "marks"),
    [
        (f"shape = 'dict'\nkeys = {KEYS}", f"board[{KEYS}[at]]", " ", "'XO'"),
        ("shape = 'dict'\nkeys = [7, 8, 9, 4, 5, 6, 1, 2, 3]", "board[at + 1]", " ", "'XO'"),
        (
            f"shape = 'dict'\nkeys = {[list(divmod(n, 3)) for n in range(9)]}",
            "board[divmod(at, 3)]",
            " ",
            "'XO'",
        ),
        ("shape = 'string'\nblank = '.'", "board.upper()[at]", ".", "'XO'"),
        ("blank = 0\nx = 1\no = 2", "board[at // 3][at % 3]", 0, "(1, 2)"),
    ],
    ids=["named keys", "number pad", "pairs", "string", "numbers"],
)
def test_a_teachers_own_board(board, cell, blank, marks):
    x, o = eval(marks)
    answers = f"answers = {{ x = {x!r}, o = {o!r}, draw = 'tie', ongoing = 'None' }}"
    task = f"[board]\n{board}\n{FUNCTION.format('judge', 'winner')}{answers}"
    code = ANY_BOARD.format(cell=cell, blank=blank)
    assert misses(graded(task, code)) == {}
    assert list(misses(graded(task, code.replace(', "246"', "")))) == ["diagonals"]


def test_arguments_in_the_courses_order_and_a_name_in_camel_case():
    task = "[board]\nshape = 'list'\nkeys = [1, 2, 3, 4, 5, 6, 7, 8, 9]\n"
    task += FUNCTION.format("win_check", "has_won") + "arguments = ['mark', 'board']"
    code = solution("has-won", "win_check(board: list[str], mark: str)", "winCheck(mark, board)")
    assert misses(graded(task, code)) == {}


@pytest.mark.parametrize(
    "game",
    [
        "while True:\n    move = int(input('Move? '))",
        "while True:\n    try:\n        move = int(input())\n    except:\n        print('Again')",
        "while True:\n    try:\n        input()\n    finally:\n        continue",
        "name = input()\nprint('Hello', name)\ngreeting = name.upper()",
        "import os, sys, time\nos.system('cls')\ntime.sleep(100)\nsys.exit()",
        "from IPython.display import clear_output\nclear_output()\nquit()",
    ],
    ids=lambda game: game[-24:],
)
def test_a_game_at_the_top_level_is_left_and_later_functions_are_still_defined(game):
    assert misses(graded("has-won", f"{game}\n{solution('has-won')}\n{game}")) == {}


def test_a_function_whose_name_is_taken_at_the_top_level():
    code = solution("winner") + "board = [[' '] * 3] * 3\nwinner = winner(board)\n"
    result = graded("default", code)
    line = code.count("\n")
    assert (result.points, result.counts) == (10, {"winner": (5478, 5478)})
    assert result.notes[0].startswith(f"Line {line} gives the name winner to something else")


def test_what_was_printed_belongs_to_the_board_that_is_shown():
    code = solution(
        "winner", "    columns =", "    print(board)\n    columns =", " + diagonals:", ":"
    )
    (miss,) = misses(graded("default", code)).values()
    assert miss.cells == "XOO X   X"
    assert miss.calls == (f"winner({miss.printed})",)
    assert (miss.got, miss.expected) == (
        "winner returned None.",
        'Expected "X", since X has three on a diagonal.',
    )


def test_a_right_function_that_prints_a_lot_is_right():
    code = solution(
        "has-won",
        "    return any",
        "    print('=' * 200_000 * (board[1:6] == list('XXXOO')))\n    return any",
    )
    assert misses(graded("has-won", code)) == {}


@pytest.mark.parametrize(
    ("assignment", "code", "fits"),
    [
        ("default", solution("cs50"), "cs50"),
        (
            "default",
            "def actions(b): ...\ndef minimax(b): ...\ndef winner"
            + solution("cs50")
            .split("def winner")[1]
            .split("def terminal")[0]
            .replace("Board", "list"),
            "cs50",
        ),
        ("default", solution("has-won"), "has-won"),
        ("default", solution("squares"), "squares"),
        ("default", solution("squares", "has_won", "winner"), "squares"),
        ("default", solution("dashes"), "dashes"),
        ("grid", solution("cs50"), "cs50"),
        ("cs50", solution("compact"), "compact"),
        ("squares", solution("gamestate"), "gamestate"),
    ],
    ids=lambda text: text[:12],
)
def test_a_file_for_another_assignment_is_told_which_and_not_accused(assignment, code, fits):
    result = graded(assignment, code)
    assert (result.other.assignment.name, result.criteria, result.counts) == (fits, [], {})
    assert fits in feedback_line(result)


def test_helpers_with_another_courses_names_change_nothing():
    helpers = "def actions(b): ...\ndef minimax(b): ...\ndef result(b): ...\n"
    result = graded("default", helpers + solution("winner", " + diagonals:", ":"))
    assert list(misses(result)) == ["diagonals"]


@pytest.mark.parametrize(
    ("code", "missed"),
    [
        ("LINES = [[0, 1], [2]]\nsize = 3\ndef f(): return LINES, size", []),
        ("board = []\ndef f(board): return [board for _ in board]\nf(board)", []),
        ("def main(): return input()\ndef play(): return input()\nif 0: play()", []),
        ("lines = [" + "(0, 1, 2), " * 8 + "]\ndef f(): return lines", []),
        ("turn = 0\ndef f():\n    global turn", ["no_globals"]),
        ("board = [' '] * 9\ndef f(): return board[0]", ["no_globals"]),
        ("BOARD = [' '] * 9\ndef f(): BOARD[0] = 'X'", ["no_globals"]),
        ("if __name__ == '__main__':\n    turn = 1\ndef f(): return turn", ["no_globals"]),
        ("B = [0]\ndef put(b): b[0] = 1\ndef main(): put(B)", ["no_globals"]),
        ("def play(): return input()\nwhile 0:\n    try: play()\n    except: pass", []),
        ("def f():\n    from ttt.engine import choose_move", ["no_ttt"]),
        ("def f(): return __import__('ttt')", ["no_ttt"]),
        ("def ask(): return input()\ndef main(): ask()", ["input_in_main"]),
    ],
    ids=lambda value: str(value)[:30],
)
def test_rules_of_style(code, missed):
    task = "style = { no_globals = 1, no_ttt = 1, input_in_main = 1 }\n"
    found = misses(
        graded(
            task + FUNCTION.format("new", "new_board"),
            f"{code}\ndef new(): return [[' '] * 3 for _ in 'abc']",
        )
    )
    assert list(found) == missed
    assert [miss for miss in found.values() if not miss.fault.line] == []


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("has-won", "def win_check(board, mark): return mark in board"),
        ("has-won", "def win_check(board, mark): return board.count(mark) > 2"),
        ("default", "def winner(board): return 'XO'[sum(board, []).count(' ') % 2]"),
    ],
)
def test_a_function_that_guesses_at_wins_earns_nothing(name, code):
    assert graded(name, code).points == 0


def test_a_teacher_may_give_points_to_wins_alone_and_have_a_long_answer():
    words = "Nobody has won, so please do play this game again."
    task = FUNCTION.format("winner", "winner") + "points = { rows = 1, draw = 1 }\n"
    task += f"answers = {{ x = true, o = true, draw = '{words}' }}"
    assert misses(graded(task, solution("winner", '"?"', repr(words)))) == {}
    task = "[board]\nshape = 'list'\nkeys = [1, 2, 3, 4, 5, 6, 7, 8, 9]\n"
    task += FUNCTION.format("win_check", "has_won") + "points = { wins = 1 }"
    assert misses(graded(task, solution("has-won"))) == {}


def test_a_minimax_that_leaves_its_move_on_the_board():
    leave = "    move = best(actions(board), key=lambda action: value(result(board, action)))\n"
    leave += "    board[move[0]][move[1]] = player(board)\n    return move\n"
    code = solution("cs50").rpartition("    return best(")[0] + leave
    assert list(misses(graded("cs50", code))) == ["minimax unchanged"]
