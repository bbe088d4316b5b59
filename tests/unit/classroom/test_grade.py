"""Test `ttt grade` against an oracle that shares no code with it."""

import functools
import re

import pytest

from tests.unit.classroom.commands import BOTS, FIRST_MOVE
from ttt import GameState
from ttt.classroom import limits

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]
WHO_WON = (BOTS / "who_won.py").read_text("utf-8")


def following(cells):
    if any(cells[a] == cells[b] == cells[c] != " " for a, b, c in LINES):
        return []
    mark = "XO"[cells.count(" ") % 2 == 0]
    return [cells[:at] + mark + cells[at + 1 :] for at in range(9) if cells[at] == " "]


@functools.cache
def value(cells):
    if any(cells[a] == cells[b] == cells[c] != " " for a, b, c in LINES):
        return -1
    return max([-value(one) for one in following(cells)], default=0)


def unfinished():
    found, layer = [], {" " * 9}
    while layer:
        found += filter(following, layer)
        layer = {one for cells in layer for one in following(cells)}
    return found


def test_the_example_bots(teacher):
    files = [BOTS / f"{name}.py" for name in ("who_won", "minimax")]
    assert teacher.table("grade", *files) == [
        ["file", "winner", "choose", "student", "id", "points", "out_of", "feedback"],
        ["who_won", "5478", "", "who_won", "", "10", "10", ""],
        ["minimax", "", "4520", "minimax", "", "10", "10", ""],
    ]
    assert "http" not in teacher.out
    rows = teacher.table("grade", BOTS / "win_and_block.py", BOTS / "random_bot.py", status=3)
    assert 4000 < int(rows[1][2]) < 4520
    assert 2400 < int(rows[2][2]) < 2900
    assert re.findall(r"beaten in (\d) moves", teacher.out) == ["7", "5"]
    assert teacher.table("grade", BOTS / "random_bot.py", status=3)[1] == rows[2]


@pytest.mark.slow
def test_an_uncached_minimax_and_the_playouts_get_their_grades(teacher):
    uncached = (BOTS / "minimax.py").read_text("utf-8").replace("key not in known", "True")
    files = (BOTS / "win_and_block.py", BOTS / "playouts.py", teacher.write("slow", uncached))
    blocker, playouts, slow = (int(row[2]) for row in teacher.table("grade", *files, status=3)[1:])
    assert blocker < playouts < slow == 4520


def test_a_grade_agrees_with_the_oracle_and_its_lost_game_is_real(teacher):
    both = FIRST_MOVE + "def winner(board):\n    return ' '\n"
    kept = sum(-value(following(cells)[0]) == value(cells) for cells in unfinished())
    assert teacher.table("grade", teacher.write("both", both), status=3)[1][:3] == [
        "both",
        "4520",
        str(kept),
    ]
    moves = re.search(r"http://127.0.0.1:8333/#v=2&rules=classic&moves=(\w+)&end=1", teacher.out)[1]
    game = GameState.from_moves(moves)
    assert (game.winner(), len(game.moves)) == ("X", 5)
    assert "As O it" in teacher.out
    while game.undo_last():
        if game.current_player == "O":
            assert GameState.from_moves(moves).moves[len(game.moves)] == game.legal_moves()[0]


def test_a_bot_may_do_as_it_likes_with_its_arguments_and_its_prints(teacher):
    rough = (BOTS / "minimax.py").read_text("utf-8").replace("def choose", "def best")
    rough += WHO_WON.replace("def winner", "def judge")
    rough += """
import dataclasses, os, sys
@dataclasses.dataclass
class Note:
    text: "str"
def winner(board):
    result = judge(board)
    board.clear()
    return result
def choose(game):
    print("é\\x1b[2J", file=sys.stderr), os.write(1, b"{}\\n"), sys.stdout.buffer.write(b"\\xff")
    game.add_move(best(game))
    row, col = game.moves[-1]
    return [(row, col), [row, col], f"{'ABC'[col]}{row + 1}"][row]
if __name__ == "__main__":
    input()
"""
    assert teacher.table("grade", teacher.write("rough", rough))[1][:3] == ["rough", "5478", "4520"]
    assert "\x1b" not in teacher.out + teacher.err


@pytest.mark.parametrize(
    ("code", "cells", "message"),
    [
        ("def choose(game)\n    pass", ["", ""], "Line 1: SyntaxError: expected ':'"),
        ("x = 1\nimport nowhere", ["", ""], "Line 2: ModuleNotFoundError: No module named"),
        ("name = input()", ["", ""], "looks like a whole console game.*\n.*--assignment squares"),
        (
            "def Choose(game): pass",
            ["", ""],
            "has no winner or choose. It defines Choose. Check spelling",
        ),
        (b"PK\x03\x04\x14\x00\x00\x00", ["", ""], "not plain text"),
        ("#" * 100_001, ["", ""], "larger than 100,000 bytes"),
        ("def choose(game):\n\n    return 1 / 0", ["", "0"], "Line 3: ZeroDivisionError"),
        ("def choose(game):\n    game.after('z9')", ["", "0"], "Line 2: OutOfRangeError: There is"),
        (
            "\ndef winner():\n    pass",
            ["0", ""],
            r"Line 2: winner must take board: def winner\(board\)",
        ),
        ("def choose(game):\n    pass", ["", "0"], "choose returned None"),
        ("def winner(board):\n    return 'x'", ["0", ""], "winner returned 'x'.\n *Expected \"X\""),
        (
            "import os\ndef winner(board):\n    os._exit(0)",
            ["0", ""],
            "ended 3 times.* 5,475 cases",
        ),
    ],
    ids=lambda given: str(given)[:24],
)
def test_a_broken_file_gets_its_reason_and_its_row(teacher, code, cells, message):
    assert teacher.table("grade", teacher.write("bad", code), status=3)[1][:3] == ["bad", *cells]
    assert re.search(message, teacher.out)
    assert "ttt/" not in teacher.out


def test_a_hang_costs_its_own_position_and_a_slow_file_is_given_up(teacher, monkeypatch):
    monkeypatch.setattr(limits, "ANSWER_SECONDS", 1.5)
    hangs_once = WHO_WON.replace("def winner", "def judge") + (
        "def winner(board):\n    while sum(board, []) == list('    X    '):"
        "\n        pass\n    return judge(board)"
    )
    assert teacher.table("grade", teacher.write("one", hangs_once), status=3)[1][1] == "5477"
    assert "winner took more than 1.5 s" in teacher.out
    monkeypatch.setattr(limits, "GRADING_SECONDS", 0)
    assert teacher.table("grade", BOTS / "who_won.py", status=3)[1][1] == "1"
    assert "the other 5,477 cases count as wrong" in teacher.out


def test_files_as_windows_saves_them(teacher):
    text = ("# Zoë’s\n" + WHO_WON).replace("\n", "\r\n")
    for encoding in ("utf-8", "utf-8-sig"):
        teacher.write(f"class/{encoding}", text.encode(encoding))
    teacher.write("class/declared", f"# coding: cp1252\r\n{text}".encode("cp1252"))
    rows = teacher.table("grade", teacher.folder / "class/*.py")
    assert [row[1] for row in rows[1:]] == ["5478"] * 3


@pytest.mark.parametrize("named", ["ada", "ada/main.py"])
def test_an_imported_file_that_cannot_be_read_is_named_with_the_cause(teacher, named):
    teacher.write("ada/main", "from logic import winner")
    teacher.write("ada/logic", WHO_WON.encode("utf-16"))
    [row] = teacher.table("grade", teacher.folder / named, status=3)[1:]
    assert row[7].startswith("It imports logic, which cannot be read. The file is not UTF-8 text")


def test_a_folder_says_what_is_left_out(teacher):
    for name in ("class/ada", "class/alan/bot", "class/grace"):
        path = teacher.write(name, "")
    path.rename(path.with_suffix(".py.txt"))
    path.with_name("essay.docx").touch()
    rows = teacher.table("grade", path.parent, status=3)[1:]
    assert sorted(row[3] for row in rows) == ["ada", "alan", "grace"]
    assert "Left out, as no student's code: essay.docx." in teacher.err


def test_names_stay_text_and_stay_apart(teacher, monkeypatch):
    for name in ("a/bot", "b/bot", "a/=1+1", "a/x;@y", "a/\x1b[31mZoë", "a/json"):
        teacher.write(name, "raise ValueError('\\x1b[2J')")
    monkeypatch.chdir(teacher.folder / "a")
    names = [row[0] for row in teacher.table("grade", ".", "../b", status=3)[1:]]
    assert names == ["?[31mZoë", "'=1+1", "a/bot", "json", "x;'@y", "b/bot"]
    assert "\x1b" not in teacher.out
    assert teacher.out.count("ValueError") == 6


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["gone.py"], "no Python file at gone.py"),
        (["--csv", "work.py", "work.py"], "work.py would be overwritten"),
        (["work.py", "--csv", "no/where.csv"], "cannot write to no/where.csv"),
    ],
)
def test_wrong_usage_is_refused_before_anything_runs(teacher, monkeypatch, words, message):
    work = teacher.write("work", "open('ran', 'w')")
    monkeypatch.chdir(teacher.folder)
    assert teacher.run("grade", *words) == 2
    assert message in teacher.err
    assert (list(teacher.folder.iterdir()), work.read_text()) == ([work], "open('ran', 'w')")


@pytest.mark.parametrize("command", ["grade", "match", "play"])
def test_the_help_says_that_it_is_no_sandbox(teacher, command):
    teacher.run(command, "--help")
    assert "no sandbox" in " ".join(teacher.out.split())
