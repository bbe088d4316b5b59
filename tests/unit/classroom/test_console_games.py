"""Test the grading of whole console games, with the habits and bugs of students' programs."""

import subprocess
import sys

import pytest

from tests.interpreters import ROOT
from tests.unit.classroom.solutions import edited, graded, misses, solution, typed
from ttt.classroom import limits
from ttt.classroom.feedback import findings
from ttt.classroom.reports import feedback_line

START = 'if __name__ == "__main__":\n    main()'
ASK = 'input(f"{player}, choose a square: ").strip()'
WINS, DRAW = 'print(f"{player} wins!")', 'print("It is a draw.")'
TAKEN = 'print("That square is taken.")'
HABITS = {
    "top level": (START, "main()"),
    "play again": (START, "main()\nwhile input('Once more? ') == 'y':\n    main()"),
    "starts again unasked": (START, "while True:\n    main()"),
    "one helper asks everything": (
        ASK,
        "read()",
        START,
        "def read(): return input()\nmain()\nprint('Again?')\nread()",
    ),
    "bare except": (
        START,
        "while True:\n    try:\n        main()\n        break\n    except:\n        print('Oops')",
    ),
    "clears, sleeps and colours": (
        "    for row in LINES[:3]:",
        "    import os, time, colorama, termcolor\n    os.system('cls'), time.sleep(1)\n"
        "    print(colorama.Fore.RED + termcolor.colored('Board', 'blue'))\n"
        "    for row in LINES[:3]:",
    ),
    "pauses": (TAKEN, "input('Taken. Press Enter to continue...')"),
    "exit": (f"{WINS}\n            return", f"{WINS}\n            exit()"),
    "reads stdin": (ASK, "__import__('sys').stdin.readline().strip()"),
    "says nothing": (WINS, "pass", DRAW, "pass"),
    "same words for all": (WINS, "print('Good game!')", DRAW, "print('Good game!')"),
    "no winner": (DRAW, "print('No winner: nobody wins.')"),
    "names the loser": (WINS, "print('OX'[player == 'O'], 'loses')"),
    "another language": (WINS, "print('¡Ganó', player)", DRAW, "print('Empate')"),
    "keeps a score": (
        WINS,
        f"{WINS}; print('Draws: 0')",
        DRAW,
        f"{DRAW}; print('X wins: 0, O wins: 0')",
    ),
    "words by chance": (
        WINS,
        "print(player, __import__('random').choice(['wins', 'has won', 'is the winner']))",
    ),
    "a line of scores": (WINS, f"{WINS}; print('0 tied')", DRAW, f"{DRAW}; print('X has won 0')"),
    "consoles the loser": (WINS, "print('A winner! Better luck,', 'OX'[player == 'O'])"),
    "friendship wins": (DRAW, "print('Friendship wins!')"),
    "a prompt like a pause": ("choose a square: ", "type a square. Press Enter to continue: "),
    "a pause in another language": (TAKEN, "unused = input('Ocupada. Pulsa Intro.')"),
    "keeps a file": (
        "    show(board)\n    for",
        "    open('scores.txt', 'x').close()\n    show(board)\n    for",
    ),
}
BUGS = {
    "a line 1-5-7": (('"357"', '"157"'), ["diagonals", "draw", "ongoing"]),
    "no columns": (('"147", "258", "369", ', ""), ["columns"]),
    "no draw": (('"XOXOXOXOX"', '"XO" * 9'), ["draw"]),
    "a ninth-move win is a draw": (
        (
            "if has_won(board, player):",
            "if has_won(board, player) and any(map(str.isdigit, board.values())):",
        ),
        ["ninth_move"],
    ),
    "a win and then a draw": (
        (WINS, f"{WINS}; any(map(str.isdigit, board.values())) or {DRAW}"),
        ["ninth_move"],
    ),
    "a draw is a win": ((DRAW, WINS), ["draw"]),
    "a draw has an odd winner": ((DRAW, "print(-1, 'wins!')"), ["draw"]),
    "the other player wins": ((WINS, "print('OX'[player == 'O'], 'wins!')"), ["announcement"]),
    "one column names another square's mark": (
        (
            WINS,
            "print('Winner is' + (board['1'] if board['2'] == board['5'] == board['8'] "
            "else ' ' + player))",
        ),
        ["announcement"],
    ),
    "the loser is praised": (
        (WINS, "print('Congratulations', 'OX'[player == 'O'])"),
        ["announcement"],
    ),
    "X always wins": ((WINS, "print('X wins!')"), ["announcement"]),
    "a crash on a taken square": ((TAKEN, "ask()"), ["taken"]),
    "a taken square is played": (("board[square] != square", "False"), ["taken"]),
    "a taken square costs the turn": ((TAKEN, "return 'nowhere'"), ["taken"]),
    "0 is played as 9": (
        (
            "        if square not in",
            "        square = '9' if square == '0' else square\n        if square not in",
        ),
        ["out_of_range"],
    ),
    "O starts": (('"XOXOXOXOX"', '"OXOXOXOXO"'), ["x_starts"]),
    "a coin says who starts": (
        ('"XOXOXOXOX"', '__import__("random").choice(["XOXOXOXOX", "OXOXOXOXO"])'),
        ["x_starts"],
    ),
    "a line is missed if 5 comes last": (
        (
            "board[ask(board, player)] = player",
            "board[last := ask(board, player)] = player",
            "if has_won(board, player):",
            "if has_won(board, player) and not (last == '5' and board['4'] == "
            "board['6'] == player):",
        ),
        ["rows"],
    ),
}


@pytest.mark.parametrize("habit", HABITS)
def test_a_right_game_is_not_marked_down(habit):
    assert misses(graded("squares", solution("squares", *HABITS[habit]))) == {}


@pytest.mark.parametrize("bug", BUGS)
def test_a_bug_costs_its_own_criteria(bug):
    edits, missed = BUGS[bug]
    assert list(misses(graded("squares", solution("squares", *edits)))) == missed


def test_an_early_end_is_not_hidden_by_a_question_that_follows_it():
    code = solution(
        "squares", '"XOXOXOXOX"', '"XOXOXOXO"', START, "main()\nprint(input('Noch einmal? '))"
    )
    assert list(misses(graded("squares", code))) == ["draw", "ninth_move", "ongoing"]


def test_the_transcript_is_the_shortest_and_has_what_was_printed():
    found = misses(
        graded(
            "squares",
            solution("squares", *BUGS["no columns"][0], *BUGS["a taken square is played"][0]),
        )
    )
    assert len(typed(found["columns"])) == 5
    first, second = typed(found["taken"])
    assert (first, found["taken"].got) == (
        second,
        f'After "{first}", which was taken already, the program changed the board.',
    )
    assert (
        found["taken"].transcript[0][0] == "1 | 2 | 3\n4 | 5 | 6\n7 | 8 | 9\nX, choose a square: "
    )


@pytest.mark.parametrize(
    ("edits", "criterion"),
    [((TAKEN, "while True: print('Taken!')"), "taken"), ((DRAW, "while True: pass"), "draw")],
)
def test_a_hang_costs_only_its_own_criterion(monkeypatch, edits, criterion):
    monkeypatch.setattr(limits, "PROGRAM_SECONDS", 1.5)
    found = misses(graded("squares", solution("squares", *edits)))
    assert list(found) == [criterion]
    assert "took more than 1.5 s" in found[criterion].got


@pytest.mark.parametrize(
    "code", ["", "while True: input()", "for _ in range(9): input()", "def main(): input()"]
)
def test_a_program_that_plays_no_game_earns_nothing(code):
    assert graded("squares", code).points == 0


def test_questions_before_the_first_move():
    code = solution("squares", START, "print(input('Name? '), input('Name? '))\nmain()")
    assert 'after "Name?"' in feedback_line(graded("squares", code))
    assert misses(graded("[game]\nbefore = ['Ada', 'Bo']", code)) == {}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "ask"),
    [
        ("move = 'row col'\ncount_from = 1", "square_of(*input().split())"),
        ("move = 'col,row'\ncount_from = 1", "square_of(*input().split(',')[::-1])"),
        ('move = "row\\ncol"\ncount_from = 1', "square_of(input('Row: '), input('Column: '))"),
        ('move = "row\\ncol"\ncount_from = 1', "square_of(until_fit(), until_fit())"),
        (
            "squares = [7, 8, 9, 4, 5, 6, 1, 2, 3]",
            "input().translate(str.maketrans('123789', '789123'))",
        ),
        (
            "squares = ['a1', 'b1', 'c1', 'a2', 'b2', 'c2', 'a3', 'b3', 'c3']",
            "square_of(*input().translate(str.maketrans('abc', '123'))[::-1])",
        ),
    ],
    ids=["from 1", "comma", "two lines", "each line again", "number pad", "names"],
)
def test_a_teachers_own_moves(game, ask):
    helpers = """
def square_of(row, col):
    return str(3 * int(row) + int(col) - 3) if {row, col} <= {*"123"} else "none"
def until_fit():
    while (line := input()) not in ("1", "2", "3"): pass
    return line
main()"""
    code = solution("squares", ASK, ask, START, helpers)
    assert misses(graded(f"[game]\n{game}", code)) == {}
    lax = edited(
        code,
        'print("Type a number from 1 to 9.")',
        "return 'nowhere'",
        ' not in ("1", "2", "3")',
        " == ''",
    )
    assert list(misses(graded(f"[game]\n{game}", lax))) == ["out_of_range"]


def test_a_teachers_own_words_and_drawing():
    task = (
        "[drawing]\nblank = '{square}'\nbetween_cells = ' | '\n[game]\n"
        "win = '{player} wins'\ndraw = 'draw'"
    )
    assert misses(graded(task, solution("squares"))) == {}
    found = misses(graded(task, solution("squares", "a draw.", "a drawing.", '" | "', '"|"')))
    assert list(found) == ["drawing", "results"]
    assert found["drawing"].wanted == "1 | 2 | 3\n4 | 5 | 6\n7 | 8 | 9"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "edits", "missed"),
    [
        (
            "grid",
            ("join(row) for row in board))", 'join(row) + "  " for row in board), "\\n\\n")'),
            [],
        ),
        (
            "grid",
            (
                'print("So 0 0 would be the top left, and 0 2 would be the top right.")\n'
                "        words = input()",
                'words = input("So 0 0 would be the top left, and 0 2 would be the top right. ")',
                "take_turn",
                "takeTurn",
            ),
            [],
        ),
        ("grid", (START, "main()\ninput('Another game? ')"), []),
        ("compact", ("input()", "input('> ')"), []),
        ("grid", ("Please try again.", "Try again."), ["wording"]),
        ("grid", ("YOU WON", "you won"), ["results"]),
        ("grid", ("-----", "---"), ["display drawing", "the game drawing"]),
        (
            "dashes",
            (
                "Enter a row and a column for",
                "Your go,",
                "Tie game!",
                "It's a tie.",
                "That space is taken.",
                "No.",
            ),
            [],
        ),
        (
            "dashes",
            (
                'board[row] = ["-", "-", "-"]',
                'board.append(["-"] * 3)',
                '[["", "", ""], ["", "", ""], ["", "", ""]]',
                "[]",
            ),
            [],
        ),
        ("dashes", ("Wins!", "won"), ["results"]),
        ("dashes", ('print(f"{game_over(board)} W', 'exit(f"{game_over(board)} W'), []),
        ("dashes", (START, "main()\nprint('X: 1, O: 0, Tie: 0')"), []),
        ("compact", ('print("It is a draw.")', "pass"), ["results"]),
        (
            "dashes",
            ("if game_over(board) else", "if free_squares(board) else"),
            ["the game ninth_move"],
        ),
        ("compact", ("It is a draw.", "Nobody won!"), []),
        ("compact", ("No moves to undo.", "Nothing to undo."), ["wording"]),
        (
            "compact",
            ("if game.undo_last():", "if game.undo_last() and (game.undo_last() or True):"),
            ["the game undo"],
        ),
    ],
    ids=lambda value: str(value)[:24],
)
def test_output_is_compared_only_as_far_as_it_is_fixed(name, edits, missed):
    assert list(misses(graded(name, solution(name, *edits)))) == missed


@pytest.mark.parametrize(
    "path",
    sorted((ROOT / "tests/unit/terminal/transcripts").glob("*.txt")),
    ids=lambda path: path.stem,
)
def test_the_model_solutions_print_the_classroom_transcripts(path):
    lines = path.read_text("utf-8").splitlines()
    name = path.stem.split("-")[0]
    keys = "".join(line[2:] + "\n" for line in lines if line.startswith("> "))
    code = solution(name).replace(': ").split()', ':\\n").split()')
    printed = subprocess.check_output([sys.executable, "-c", code], input=keys, encoding="utf-8")
    assert printed.splitlines() == [line for line in lines if not line.startswith("> ")]


def test_a_teachers_own_words_are_never_doubted_and_undo_may_be_a_number():
    undo = "        if square == '0':\n            continue\n        if square not in"
    code = solution("squares", DRAW, "print('9 wins')", "        if square not in", undo)
    found = misses(graded("[game]\ndraw = '9 wins'\nundo = '0'", code))
    assert list(found) == ["undo"]


def test_a_game_that_needs_a_missing_package_gets_no_grade_and_not_nought():
    result = graded("squares", "import nowhere\n" + solution("squares"))
    assert (str(result.problem)[:27], result.criteria) == ("Line 1: ModuleNotFoundError", [])


def test_a_forgotten_int_gets_no_advice_about_names():
    miss = misses(graded("squares", "board = [0] * 9\nboard[input('Square? ') - 1] = 'X'"))["rows"]
    assert miss.fault.raised == "TypeError"
    assert "such as a name" not in miss.expected


def test_a_rule_of_style_that_does_not_count_yet_is_not_shown_as_broken():
    idle, cheat = (graded("squares", f"import {name}") for name in ("math", "ttt"))
    cells = [{one.key: one.cell for one in grade.criteria}["no_ttt"] for grade in (idle, cheat)]
    assert cells == ["-", "0"]
    assert "Not counted yet: No import of ttt" in "\n".join(findings(idle))
    assert "Missed: No import of ttt" in "\n".join(findings(cheat))
