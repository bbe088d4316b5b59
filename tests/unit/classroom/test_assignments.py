"""Test the built-in assignments, and the reading of a teacher's own file."""

import itertools
import re
import tomllib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.marks import slow
from tests.unit.classroom.solutions import graded, misses, solution
from ttt.classroom.answer_key import games_to_every_end
from ttt.classroom.assignments import BUILT_IN, built_in
from ttt.classroom.assignments.criteria import FUNCTION_JOBS, GAME, STACK, STATE, TITLES
from ttt.classroom.assignments.reading import read_assignment
from ttt.classroom.assignments.table import AssignmentError
from ttt.classroom.checks.scripts import whole_game
from ttt.classroom.reports import feedback_line

NAMES = [slow(name) if name == "bigger_game" else name for name in BUILT_IN]
QUICK = ("winner", "minimax", "squares", "has-won")
WINNER = '[[function]]\nname = "f"\njob = "winner"\n'


@pytest.mark.parametrize("name", NAMES)
def test_the_model_solution_gets_full_points(name):
    result = graded(name, solution(name))
    assert misses(result) == {}
    assert (result.points, result.notes, result.other) == (built_in(name).out_of, [], None)


@pytest.mark.parametrize("name", [name if name in QUICK else slow(name) for name in BUILT_IN])
def test_the_starter_earns_nothing_even_with_a_harmless_edit(name):
    starter = built_in(name).starter
    untouched = graded(name, "# Ada, 7B\n" + starter.replace("\n\n\n", "\n\n"))
    assert (untouched.points, untouched.problem) == (0, None)
    assert feedback_line(untouched).startswith("This is the starter, unchanged")
    assert graded(name, starter + "\nUNUSED = 1\n").points == 0


@pytest.mark.parametrize("name", ["winner", "minimax"])
def test_a_lessons_starter_earns_nothing_with_no_assignment_named(name):
    result = graded("default", built_in(name).starter)
    assert (result.points, result.out_of) == (0, 10)
    assert list(result.counts.values()) in ([(4862, 5478)], [(3669, 4520)])


def test_the_games_reach_every_end_and_finish_each_line_from_each_square():
    games = [whole_game(squares, built_in("squares").typing) for squares in games_to_every_end()]
    ends = [game[-1].after for game in games]
    assert len(ends) == len(set(ends)) == 958
    finishes = {
        (end.result, *end.game.winning_lines(), game[-1].square)
        for game, end in zip(games, ends)
        if end.topic in ("rows", "columns", "diagonals")
    }
    assert len(finishes) == 2 * 8 * 3
    # So a line that is wrongly taken for a win shows, whichever three squares it has.
    unfinished = {entry.after.cells for game in games for entry in game[:-1]}
    trios = {
        (mark, trio)
        for cells in unfinished
        for mark in "XO"
        for trio in itertools.combinations([at for at in range(9) if cells[at] == mark], 3)
    }
    assert len(trios) == 2 * (84 - 8)


def test_every_criterion_has_a_title():
    jobs = [*FUNCTION_JOBS.values(), GAME, STACK, STATE]
    used = {key for job in jobs for key in (*job.usual, *job.others)}
    assert used | {"no_globals", "no_ttt", "input_in_main"} == TITLES.keys()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "function: Nothing is checked"),
        ("titel = 1", "titel: There is no such key here. Did you mean title?"),
        ("instructions = 3\n[game]", "instructions: It should be text in quotes, not a whole num"),
        ("[game]\nmove = “row col”", "not valid TOML.*line 3.*plain quotes"),
        ("[board]\nblank = None", 'not valid TOML.*Write None as "None"'),
        ("[game]\nundo = undo", "not valid TOML.*Put text in quotes"),
        ("[game]\nmove = 'row'", 'game.move: It should be a pattern such as "square"'),
        ("[game]\ncount_from = 1", "game.count_from: A move that is typed as"),
        ("[game]\nsquares = [1, 2]", "game.squares: It should list 9 values, not 2"),
        ("[game]\nwin = '{player.__class__}'", "game.win: {player.__class__} is not known"),
        ("[game]\npoints = { undo = 1 }", "game.points.undo: This criterion needs game.undo"),
        ("[game]\npoints = { rows = 0.5 }", "game.points.rows: It should be a whole number"),
        ("[game]\npoints = { rows = -1 }", "game.points.rows: Give from 1 to 1000 points"),
        ("[game]\npoints = { colums = 1 }", "game.points.colums: .* Did you mean columns?"),
        ("[game]\nlines = { turn = 'Go' }", "game.lines: To fix every line"),
        ("[game]\nstyle = { no_ttt = 1 }", "game.style: .* above the first"),
        ("[[function]]\njob = 'winner'", "function 1.name: This key is missing"),
        (WINNER + "[[function]]\nname = 'os.system(1)'", "function 2.name: .* no Python name"),
        (WINNER.replace("winner", "won"), 'function 1.job: "won" is not known'),
        (WINNER + "arguments = ['b']", r'function 1.arguments: This job takes \["board"\]'),
        (WINNER + "answers = { x = 1 }", "function 1.answers.o: This key is missing"),
        (WINNER + "answers = { x = 1, o = 1 }", "function 1.answers: They are all the same"),
        (WINNER.replace("winner", "print"), r"function 1.job: This job needs a \[drawing\]"),
        ("[board]\nshape = 'dict'\n" + WINNER, "board.keys: This key is missing"),
        ("[board]\nshape = 'string'\nblank = 0\n" + WINNER, "board.blank: In a string, each"),
        ("[board]\nblank = 'X'\n" + WINNER, "board.blank: X, O and the blank must all differ"),
        ("[stack]\nname = 'Stack'", "stack.move: This key is missing"),
        ("x = " + "[" * 5000, "nested too deeply"),
        ("#" * 100_001, "larger than 100,000 bytes"),
    ],
    ids=lambda text: text[-30:],
)
def test_a_wrong_file_is_refused_with_its_key_and_cause(text, message):
    with pytest.raises(AssignmentError, match=message):
        read_assignment(f'title = "T"\n{text}')


@given(st.data())
def test_any_value_under_any_key_is_read_or_refused(data):
    source = built_in(data.draw(st.sampled_from(BUILT_IN))).source
    places = list(re.finditer(r'(?<=\w = )("[^"\n]*"(?!")|\d+|\[[^\]\n]*\]|true|false)', source))
    place = data.draw(st.sampled_from(places))
    values = [
        '""',
        '"None"',
        "0",
        "-7",
        "1.5",
        "true",
        "[]",
        "[[]]",
        "[1, 'a']",
        "{}",
        "1979-05-27",
    ]
    text = source[: place.start()] + data.draw(st.sampled_from(values)) + source[place.end() :]
    try:
        assert read_assignment(text).out_of > 0
    except AssignmentError as error:
        message = str(error)
        first_key = message.split(":")[0].split(".")[0].split(" ")[0]
        assert "TOML" in message or first_key in tomllib.loads(text)


def test_no_code_of_the_teachers_runs(teacher):
    proof = teacher.folder / "ran"
    code = f"open({str(proof)!r}, 'w')"
    path = teacher.folder / "task.toml"
    path.write_text(f'title = "T"\nstarter = """{code}"""\n[game]\nbefore = """{code}"""')
    assert teacher.run("grade", "--assignment", path, teacher.write("ada", "input()")) == 3
    assert not proof.exists()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_the_command_takes_a_file_as_windows_saves_it(teacher, encoding):
    path = teacher.folder / "Zoë’s task.toml"
    text = 'title = "Zoë’s"\n' + WINNER.replace('"f"', '"winner"')
    path.write_bytes(text.replace("\n", "\r\n").encode(encoding))
    rows = teacher.table("grade", "--assignment", path, teacher.write("ada", solution("winner")))
    assert rows[1] == ["ada", "5478", "", "ada", "", "6", "6", ""]


def test_the_command_refuses_a_file_that_is_not_utf8(teacher):
    path = teacher.folder / "task.toml"
    path.write_text(f'title = "T"\n{WINNER}', "utf-16")
    assert teacher.run("grade", "--assignment", path, teacher.write("ada", "")) == 2
    assert "task.toml cannot be used. The file is not UTF-8 text" in teacher.err


@pytest.mark.parametrize(
    ("word", "message"),
    [("chess", "neither a file nor a built-in assignment (winner, "), ("ada.py", "not valid TOML")],
)
def test_the_command_refuses_a_wrong_assignment(teacher, monkeypatch, word, message):
    monkeypatch.chdir(teacher.folder)
    assert teacher.run("grade", "--assignment", word, teacher.write("ada", "import os")) == 2
    assert message in teacher.err
