"""Test the grading of a student's classes with undo."""

import pytest

from tests.unit.classroom.solutions import graded, misses, solution

CLASSES = """[drawing]\nblank = "_"\nx = "x"\no = "o"
[stack]\nname = "MoveStack"\nmove = "Move"
[state]\nname = "GameState"\nmove = "Move"
"""


@pytest.mark.parametrize(
    ("edits", "missed", "methods"),
    [
        (("get_size", "getSize", "add_move", "addMove", "undo_last", "undoLast"), [], None),
        (
            ('        self.cells[3 * move.x + move.y] = "_"\n', ""),
            ["undo", "empty_undo"],
            "add_move undo_last display_board_state",
        ),
        (
            ("            return False\n        move", "            return True\n        move"),
            ["empty_undo"],
            "undo_last",
        ),
        (("== 9 else 1", "== 10 else 1"), ["move"], "add_move " * 9),
        (
            ("            return -1", "            self.stack.push(move)\n            return -1"),
            ["taken"],
            "add_move add_move get_current_player",
        ),
        ((", (2, 4, 6))", ")"), ["wins"], "add_move " * 5 + "check_last_player_win"),
        (
            ("self.moves.pop()", "self.moves.pop(0)"),
            ["pop", "undo", "empty_undo"],
            "push push pop top",
        ),
        (
            (
                "    def __init__(self) -> None:\n        self.moves: list[Move] = []",
                "    moves = []",
            ),
            ["push", "move"],
            "push MoveStack get_size",
        ),
    ],
    ids=lambda value: str(value)[:24],
)
def test_a_bug_shows_in_a_shortest_sequence(edits, missed, methods):
    found = misses(graded(CLASSES, solution("compact", *edits)))
    assert list(found) == missed
    for miss in list(found.values())[:1]:
        called = [call.split("(")[0].replace("= ", ".").split(".")[1] for call in miss.calls[1:]]
        assert called == methods.split()


def test_a_teachers_own_class_with_no_move_class():
    task = """[state]\nname = "Game"\nadd = "play"\nundo = "back"
player = "turn"\nprint = ""\nwon = ""
answers = { x = "X", o = "O", added = true, full = true, taken = false }"""
    code = """
class Game:
    def __init__(self): self.moves = []
    def turn(self): return "XO"[len(self.moves) % 2]
    def back(self): return self.moves and self.moves.pop()
    def play(self, *move): return move not in self.moves and not self.moves.append(move)
"""
    result = graded(task, code)
    assert (misses(result), result.out_of) == ({}, 5)


@pytest.mark.parametrize(("module", "path"), [("state", "state"), ("game.state", "game/state")])
def test_the_classes_may_be_in_files_beside_it(teacher, module, path):
    classes, main = solution("compact").split("def play(")
    stack, state = classes.split("class GameState")
    teacher.write("ada/main", f"from {module} import *\ndef play({main}")
    teacher.write("ada/stack", stack)
    teacher.write(f"ada/{path}", f"from stack import *\nclass GameState{state}")
    rows = teacher.table("grade", "--assignment", "compact", teacher.folder / "ada")
    assert [(row[0], row[5]) for row in rows[1:]] == [("main", "30")]


def test_an_error_in_a_file_beside_it_names_that_file():
    result = graded("compact", "import parts", parts="x = 1\ny = 1 / 0")
    assert str(result.problem) == "Line 2 of parts.py: ZeroDivisionError: division by zero"
