"""Test the classic puzzles and their answers against a plain minimax."""

import re

import pytest

from tests.portable.advisers import PlainAdviser, result
from tests.unit.coach import oracle
from tests.unit.coach.oracle import cell_named, finishers, forks, free, put
from ttt import Move, OccupiedError
from ttt.puzzles.classic import COURSE_LENGTH, course_puzzle, judge, puzzle_from
from ttt.rules.notation import read_moves

ORDER = ["win", "block", "fork", "stop-fork"]


@pytest.fixture(scope="module")
def engine():
    return PlainAdviser()


@pytest.fixture(scope="module")
def course(engine):
    return [result(course_puzzle(number, engine)) for number in range(COURSE_LENGTH)]


def views(board):
    for _ in range(4):
        board = "".join(board[cell] for cell in (6, 3, 0, 7, 4, 1, 8, 5, 2))
        yield from (board, board[6:] + board[3:6] + board[:3])


def right_answers(board, kind):
    me, them = oracle.mover(board), oracle.waiter(board)
    if kind == "stop-fork":
        assert forks(board, them)
        return [cell for cell in free(board) if oracle.result_of(board, cell)[0] >= 0]
    return forks(board, me) if kind == "fork" else finishers(board, me if kind == "win" else them)


def check_every_answer(puzzle, engine):
    board = oracle.board_after(puzzle.moves)
    answers = right_answers(board, puzzle.kind)
    assert puzzle.task.startswith(f"{oracle.mover(board)} to move")
    assert 0 < len(answers) < len(free(board))
    for cell in free(board):
        answer = result(judge(puzzle, oracle.move_at(cell), engine))
        assert answer.right == (cell in answers)
        if not answer.right:
            check_explanation(put(board, cell), answer.text)


def check_explanation(board, text):
    mark, action, name = re.search(r"([XO]) the chance to (.*?) ([a-c][1-3])", text).groups()
    reply, value = cell_named(name), oracle.solve(board)[0]
    assert mark == oracle.mover(board)
    assert oracle.result_of(board, reply) == oracle.solve(board)
    assert (action == "win at") == (reply in finishers(board, mark))
    assert action != "make a fork at" or reply in forks(board, mark)
    assert action != "block at" or reply in finishers(board, oracle.waiter(board))
    assert ("hold the draw" in text) == (value == 0), text
    assert ("could still win" in text) == (value < 0), text


def test_the_course_rises_and_gives_each_kind_to_both_marks(course):
    kinds = [puzzle.kind for puzzle in course]
    assert kinds == sorted(kinds, key=ORDER.index)
    assert len({(puzzle.kind, len(puzzle.moves) % 2) for puzzle in course}) == 2 * len(ORDER)


def test_no_two_puzzles_are_alike(course):
    assert len({min(views(oracle.board_after(puzzle.moves))) for puzzle in course}) == 20


def test_the_course_is_judged_rightly_and_can_be_shared(course, engine):
    for puzzle in course:
        check_every_answer(puzzle, engine)
        assert result(puzzle_from(puzzle.moves, engine)) == puzzle


def test_every_position_up_to_symmetry_is_a_fair_puzzle_or_is_refused(engine):
    kinds = set()
    for board, moves in oracle.unfinished().items():
        if board != min(views(board)):
            continue
        try:
            puzzle = result(puzzle_from(moves, engine))
        except ValueError:
            assert finishers(board, oracle.mover(board)) in ([], free(board))
        else:
            check_every_answer(puzzle, engine)
            kinds.add(puzzle.kind)
    assert kinds == set(ORDER)


@pytest.mark.parametrize(
    ("moves", "cause"),
    [
        ("b2b2", r"Move 2 \(b2\) is illegal. Square b2 is already taken"),
        ("b2d4", r"Move 2 \(d4\) is illegal. It is off the board"),
        ("a1a2b1b2c1", "already over"),
        ("a1a2b1b2c1c2", r"Move 6 \(c2\) is illegal"),
        ("", "no win, block or fork"),
        ("a1b2c3c1a3", "lost whatever O does"),
        ("a1b1c1b2a2c2b3a3", "no win, block or fork"),
        ("a1b1a2c1c2b2b3c3", "Every move"),
    ],
)
def test_a_shared_position_that_is_no_puzzle(moves, cause, engine):
    with pytest.raises(ValueError, match=cause):
        result(puzzle_from(read_moves(moves), engine))


@pytest.mark.parametrize("number", [-1, COURSE_LENGTH])
def test_past_the_course(number, engine):
    with pytest.raises(ValueError, match="numbered from 0 to 19"):
        result(course_puzzle(number, engine))


def test_a_taken_square_is_no_answer(engine):
    puzzle = result(puzzle_from(read_moves("c3b2b3"), engine))
    with pytest.raises(OccupiedError):
        result(judge(puzzle, Move(1, 1), engine))
