"""Test the whole way from an export to the gradebook's CSV and the students' feedback."""

import pytest

from tests.unit.classroom.exports import (
    NO_COLUMNS,
    WIN_CHECK,
    class_of,
    code,
    link,
    notebook,
    zipped,
)
from ttt.classroom.assignments import built_in
from ttt.classroom.feedback import feedback_files
from ttt.classroom.gradebook import grade_lines, grades_csv, summary

GRADE = ("grade", "--assignment", "has-won")


def test_a_zip_becomes_marks_and_feedback(teacher):
    files = {
        "Zoë Byron_1_assignsubmission_file/game.ipynb": notebook("!ls", "show(b)", WIN_CHECK),
        "Bo Li_2_assignsubmission_file/main.py": NO_COLUMNS,
        "Cy Wu_3_assignsubmission_file/main.py": "# Mine\n" + NO_COLUMNS.replace(", ", ","),
        "Di Ng_4_assignsubmission_file/main.py": built_in("has-won").starter,
        "../../=Ed_5_assignsubmission_file/../../main.py": "def win_check(",
    }
    path, folder = teacher.folder / "all.zip", teacher.folder / "a/b/feedback"
    path.write_bytes(zipped(files))
    head, *rows = teacher.table(*GRADE, path, "--feedback", folder, status=3)
    assert ",".join(head) == "file,winner,choose,student,id,points,out_of,feedback"
    full = built_in("has-won").out_of
    students = {row[3]: row[4:] for row in rows}
    assert students["Zoë Byron"] == ["1", str(full), str(full), ""]
    assert students["Bo Li"][3].startswith("A win in a column (win_check): win_check returned")
    assert students["Di Ng"][1::2] == [
        "0",
        "This is the starter, unchanged, so it earns nothing yet.",
    ]
    assert (students["'=Ed"][1], students["'=Ed"][3][:19]) == ("", "Line 1: SyntaxError")
    assert (teacher.folder / "table.csv").read_bytes().startswith(b"\xef\xbb\xbffile,")
    assert teacher.out.count("Same code as") == 2
    assert "Same code as Bo Li." in teacher.out
    assert "Missed most: A win in a column (win_check), by 2 of 3." in teacher.out

    written = {one.name: one for one in teacher.folder.rglob("*.*")}
    assert written.keys() - {one.name for one in folder.iterdir()} == {"all.zip", "table.csv"}
    assert len(written) == len(files) + 2
    feedback = written["Cy Wu (3) feedback.txt"].read_text("utf-8")
    assert "Missed: A win in a column" in feedback
    assert "   1  # Mine" in feedback
    assert "Bo" not in feedback


def test_files_of_moodle_that_the_shell_has_listed_belong_to_their_students(teacher):
    for path in ("Ada_1_assignsubmission_file/main", "Bo_2_assignsubmission_file_/noughts"):
        teacher.write(f"moodle/{path}", "")
    rows = teacher.table("grade", *sorted(teacher.folder.glob("moodle/*/*.py")), status=3)
    assert [(row[0], *row[3:5]) for row in rows[1:]] == [
        ("main", "Ada", "1"),
        ("noughts", "Bo", "2"),
    ]


def test_files_that_are_picked_from_here_and_there_keep_their_own_names(teacher):
    paths = [teacher.write(path, "") for path in ("one/more/ada", "two/bo")]
    assert [row[3] for row in teacher.table("grade", *paths, status=3)[1:]] == ["ada", "bo"]


def test_the_command_asks_for_a_column_in_doubt_and_lets_the_teacher_choose(teacher):
    path = teacher.folder / "form.csv"
    path.write_text(f"Q1;Q2;Link\nLions;Ada;{link(WIN_CHECK)}\nTigers;Ada;{link('')}\n")
    assert teacher.run(*GRADE, path) == 2
    assert "Add --name-column. The columns start with 1: Q1, 2: Q2, 3: Link" in teacher.err
    rows = teacher.table(*GRADE, path, "--name-column", "q2", "--choose", "ada=2", status=3)
    assert [(row[3], row[7]) for row in rows[1:]] == [("Ada", "The file is empty.")]
    assert 'add --choose "Ada=1"' in teacher.out


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["--csv", "form.csv"], "would be overwritten"),
        (["--feedback", "form.csv"], "cannot write to the folder"),
        (["--choose", "Ada=2"], "Ada has hand-ins 1 to 1"),
        (["--choose", "Bo"], "takes a student and a number"),
        (["--id-column", "9"], "there is no column '9'"),
    ],
)
def test_a_wrong_option_loses_nothing(teacher, monkeypatch, words, message):
    monkeypatch.chdir(teacher.folder)
    text = f"Name,Link\nAda,{link()}\n"
    (teacher.folder / "form.csv").write_text(text)
    assert teacher.run("grade", "form.csv", *words) == 2
    assert message in teacher.err
    assert (teacher.folder / "form.csv").read_text() == text


def test_a_table_that_cannot_be_read_is_not_overwritten(teacher):
    path, data = teacher.folder / "form.csv", f"Name,Link\nAda,{link()}\n".encode("utf-16")
    path.write_bytes(data)
    assert teacher.run("grade", path, teacher.write("bo", ""), "--csv", path) == 2
    assert "would be overwritten" in teacher.err
    assert path.read_bytes() == data


def test_a_class_that_is_not_graded_yet_says_so_in_every_row():
    roster = class_of({"ada.py": code(), "bo.py": ""})
    lines = grade_lines(roster)
    rows = grades_csv(lines, roster.assignment).splitlines()[1:]
    assert rows == ["ada,,,ada,,,20,Not graded yet.", "bo,,,bo,,,20,The file is empty."]
    assert summary(lines) == ["Not graded yet: 1 of 2. Cannot be graded: 1 of 2."]


def test_every_student_has_a_file_of_feedback_on_every_system():
    people = ("Sam\t7A", "sam\t7B", "../a:b\t7A", f"{'𠮷' * 60}\t7A")
    roster = class_of("Name\tClass\tLink\n" + "".join(f"{one}\t{link()}\n" for one in people))
    files = [name for name, _ in feedback_files(grade_lines(roster), roster.assignment)]
    assert files[:3] == ["Sam feedback.txt", "sam (2) feedback.txt", "__a_b feedback.txt"]
    assert len(files[3].encode()) < 255
