"""Test that zips, folders and notebooks become one row for each student."""

import zipfile

import pytest

from tests.unit.classroom.exports import class_of, code, link, names, notebook, upload, zipped
from ttt.classroom import limits
from ttt.classroom.assignments import built_in
from ttt.classroom.gradebook import cautions, grade_lines
from ttt.classroom.grading import Grade
from ttt.classroom.hand_ins.owners import Naming

MAC = {"__MACOSX/._tictactoe.py": b"\0\5\26\7", ".DS_Store": b"\0\0\0\1Bud1"}
GAME = "import logic\nwhile True:\n    logic.play(input())\n"


def lines_of(files, assignment=None):
    return grade_lines(class_of(files, assignment=assignment))


def test_a_zip_from_canvas():
    files = {
        "lovelaceada_1002_55502_tictactoe.py": code(1),
        "chanbo_LATE_1003_55510_tictactoe-1.py": code(3),
        "chanbo_1003_55503_tictactoe.py": code(2),
        "o_neilpat_1004_55504_my_game_2.ipynb": notebook(code(4)),
        "smithsam_1005_55505_essay.docx": b"PK\3\4",
        "smithsam_1006_55506_main.py": GAME,
        "smithsam_1006_55507_logic-2.py": "def play(line): pass",
        "wuli_1007_text.html": f'<p><a href="{link(code(7)).replace("&", "&amp;")}">mine</a></p>',
        "youngkim_1008_55508_game.zip": zipped({"game/main.py": code(8)} | MAC),
    }
    lines = lines_of({"submissions.zip": zipped(files | MAC)})
    assert [(one.row.name, one.id, one.file.text.split("\n")[-2:][0]) for one in lines] == [
        ("lovelaceada", "1002", "    return 1"),
        ("chanbo", "1003", "    return 3"),
        ("o_neilpat", "1004", "    return 4"),
        ("smithsam", "1005", ""),
        ("smithsam", "1006", "    logic.play(input())"),
        ("wuli", "1007", "    return 7"),
        ("youngkim", "1008", "    return 8"),
    ]
    assert lines[1].about == ["1003", "late"]
    assert lines[1].remarks == ["Hand-in 2 of 2 counts: tictactoe-1.py."]
    assert lines[3].outcome == "No Python file was handed in, only essay.docx."
    assert (lines[4].file.beside, lines[4].remarks) == ({"logic": "def play(line): pass"}, [])


@pytest.mark.parametrize("ending", ["file/", "file_/", "file_", "file/src/"])
@pytest.mark.parametrize("above", ["", "Year 7/"])
def test_a_zip_from_moodle(ending, above):
    students = {
        "Ada Lovelace_4711": "tictactoe",
        "Zoë O'Neil_4712": "main",
        "李 明_4713": "a_1_2_b",
    }
    files = {
        f"{above}{who}_assignsubmission_{ending}{name}.py": code() for who, name in students.items()
    }
    lines = lines_of({"CS1-Homework-12.zip": zipped(files)})
    assert [f"{line.row.name}_{line.id}" for line in lines] == list(students)


def test_a_name_in_a_zip_is_utf8_even_if_the_zip_does_not_say_so():
    data = zipped({"Zo?? Li_1_assignsubmission_file/a.py": code()}).replace(b"??", "ë".encode())
    assert names({"all.zip": data}) == ["Zoë Li"]


@pytest.mark.parametrize(
    ("paths", "expected"),
    [
        ("ada.py bo.py", "ada bo"),
        ("class/ada.py class/bo.py class/notes.docx", "ada bo"),
        ("class/ada/main.py class/bo/game.py class/cy/noughts.py", "ada bo cy"),
        ("class/ada/main.py class/ada/test_main.py class/bo/main.py class/cy/", "ada bo cy"),
        ("class/ada/src/main.py class/bo/essay.pdf class/cy/hw3.py", "ada bo cy"),
        ("year/7A/ada.py year/7A/bo.py year/7B/cy.py year/7B/di.py", "ada bo cy di"),
        ("y/7A/ada/main.py y/7A/bo/main.py y/7B/cy/main.py y/7B/di/main.py", "ada bo cy di"),
        ("ada/tictactoe.py", "ada"),
        ("cs_101_3_ada.py cs_101_3_bo.py", "cs_101_3_ada cs_101_3_bo"),
        ("cse_210_01_ada.py cse_210_02_bo.py", "cse_210_01_ada cse_210_02_bo"),
        ("20261201_1015_a.py 20261201_1016_b.py", "20261201_1015_a 20261201_1016_b"),
        ("y/7A/ada.py y/7A/bo.py y/7A/game.py y/7B/cy.py y/7B/di.py", "ada bo cy di game"),
        ("y/red/all/ada.py y/red/all/bo.py y/blue/cy.py", "ada bo cy"),
        ("y/red/1001.py y/red/1002.py y/blue/1003.py", "1001 1002 1003"),
        ("c/ada/ada.py c/ada/ada_v2.py c/bo/bo.py c/cy/cy.py", "ada bo cy"),
        ("c/ada.py c/bo.py c/late/di.py c/old/ada.py c/__init__.py", "ada bo di"),
        ("cse_210_10_ada.py cse_210_11_bo.py", "cse_210_10_ada cse_210_11_bo"),
        ("ada_1004_1_bot.py bo_1005_2_bot.py", "ada bo"),
        ("ada_2026_12_01.py bo_2026_12_02.py", "ada_2026_12_01 bo_2026_12_02"),
    ],
)
def test_a_folder_or_a_file_is_named_after_its_student(paths, expected):
    files = {path: code() for path in paths.split()}
    assert sorted(names(files)) == sorted(names({"all.zip": zipped(files)})) == expected.split()


@pytest.mark.parametrize(
    "paths",
    [
        ["Ada Byron/one.py", "Ada Byron/two.py", "Bo Li/xo.py", "Bo Li/other.py"],
        ["Ada Byron - game.py", "Ada Byron - game (1).py", "Bo Li.docx", "rubric.docx"],
        ["Period 3/Ada Byron.py", "Period 4/game - Bo Li.py"],
        ["Ada Byron.py", "Bo Li/essay.docx"],
    ],
)
def test_a_full_name_is_a_students(paths):
    files = {f"Homework/{path}": code() for path in paths}
    assert names(files) == names(files, files, {"Bo Li.py": code(2)}) == ["Ada Byron", "Bo Li"]


def test_the_teacher_is_told_how_folders_were_read_and_can_have_it_the_other_way():
    files = {"all.zip": zipped({f"{one}.py": code() for one in ("red/a", "red/b", "blue/c")})}
    roster, found = class_of(), upload(files)
    assert found.sentences() == ["The students are named after their files."]
    intake = roster.add(found.submissions)
    line = grade_lines(roster)[-1]
    roster.set_grade(line.key, line.hand_in.key, Grade("", 10))
    roster.read_again(intake, upload(files, Naming.FOLDERS).submissions)
    lines = grade_lines(roster)
    assert [(one.label, bool(one.grade)) for one in lines] == [("red", False), ("blue", True)]
    folders = {"c/ada/main.py": code(), "c/bo/game.py": code()}
    assert [one.person.name for one in upload(folders, Naming.FILES).submissions] == [
        "main",
        "game",
    ]


def test_a_table_among_the_hand_ins_is_left_out_and_a_note_with_a_link_is_not():
    found = upload({"c/ada.txt": f"Here it is: {link()}", "c/all.csv": f"a,b,{link()}"})
    assert ([one.person.name for one in found.submissions], found.left_out) == (
        ["ada"],
        ["all.csv"],
    )


def test_every_file_that_the_teacher_picks_has_a_row():
    assert names({"bot.py": code(), "test.py": code()}) == ["bot", "test"]


def test_a_coding_comment_in_a_notebook_changes_no_letter():
    [line] = lines_of({"ada.ipynb": notebook("# coding: latin-1\nNAME = 'Zoë'")})
    assert "NAME = 'Zoë'" in line.file.text


def test_a_very_deep_path_is_read():
    assert names({"all.zip": zipped({"a/" * 1200 + "ada.py": code(), "bo.py": code()})})[0] == "bo"


def test_files_with_no_code_do_not_have_the_same_code():
    lines = lines_of({"a.py": "# Later", "b.py": "# Soon", "c.py": ""})
    assert [line.remarks for line in lines] == [[], [], []]


def test_a_program_that_is_alone_in_its_class_is_not_named_after_the_course():
    files = {f"Computing/Period {number}/main.py": code() for number in (3, 4)}
    assert names(files) == ["main", "main (Period 4)"]


def test_namesakes_in_two_classes_stay_apart():
    files = {f"year/{one}.py": code() for one in ("7A/sam", "7A/bo", "7B/sam", "7B/cy")}
    assert sorted(names(files)) == ["bo", "cy", "sam", "sam (7B)"]


def test_two_students_hand_in_the_same_file():
    lines = grade_lines(class_of({"tictactoe.py": code()}, {"tictactoe.py": code()}))
    assert [one.remarks for one in lines] == [
        ["Same code as tictactoe (2)."],
        ["Same code as tictactoe."],
    ]


def test_a_later_download_adds_only_what_is_new_and_an_older_one_undoes_nothing():
    old = {"ada_101_5001_a.py": code(1), "bo_102_5002_b.py": code(2)}
    new = {"ada_LATE_101_5003_a-1.py": code(3), "bo_102_5002_b.py": code(2), "cy_103_5004_c.py": ""}
    roster = class_of(old)
    said = [roster.add(upload(one).submissions).sentence(roster) for one in (new, old)]
    assert said == [
        "Added 1 student. Another hand-in joins the row of ada. Here already: 1.",
        "Here already: 2.",
    ]
    assert [line.file.text for line in grade_lines(roster)] == [code(3), code(2), ""]
    loose = {"ada.py": code(), "bo.py": code()}
    more = loose | {f"{name}.py": code() for name in ("cy", "di", "ed")}
    assert names(loose, more) == ["ada", "bo", "cy", "di", "ed"]
    assert grade_lines(class_of(new, old))[0].file.text == code(3)


def test_the_file_that_looks_most_like_the_work_counts_until_the_teacher_chooses():
    own = {
        "a.py": code(1),
        "notes.py": "x = 1",
        "old.py": code(2),
        "starter.py": built_in("winner").starter,
        "z.py": "",
    }
    roster = class_of({f"Ada_1_assignsubmission_file/{name}": text for name, text in own.items()})
    [line] = grade_lines(roster)
    assert (line.hand_in.source, len(line.hand_ins)) == ("a.py", 5)
    [old] = [one for one in line.hand_ins if one.source == "old.py"]
    roster.choose(line.key, old.key)
    assert grade_lines(roster)[0].file.text == code(2)
    roster.give(line.key, old, "Bo")
    assert [(one.label, one.file.text) for one in grade_lines(roster)] == [
        ("Ada", code(1)),
        ("Bo", code(2)),
    ]
    roster.give(list(roster.rows)[1], old, "ada")
    assert [(one.label, len(one.hand_ins)) for one in grade_lines(roster)] == [("Ada", 5)]


def test_a_file_counts_before_one_that_it_imports():
    own = {"ada.py": "from logic import winner\ndef choose(game): pass", "logic.py": code()}
    [line] = lines_of({f"Ada_1_assignsubmission_file/{name}": text for name, text in own.items()})
    assert line.hand_in.source == "ada.py"


def test_a_loose_part_of_a_program_is_named_and_a_classmate_cannot_be_imported():
    files = {"ada.py": GAME, "logic.py": "def play(line): pass", "bo.py": "input()"}
    roster = class_of(files, assignment="squares")
    lines = grade_lines(roster)
    assert [(one.label, list(one.file.beside)) for one in lines] == [("ada", ["logic"]), ("bo", [])]
    assert cautions(roster, lines) == ["Graded with the files that import them: logic."]
    lines = lines_of({"ada.py": code(), "bo.py": "from ada import winner"})
    assert [(one.label, one.file.beside) for one in lines] == [("ada", {}), ("bo", {})]


def test_a_notebook_loses_its_commands_and_keeps_its_python():
    cells = (
        "!pip install colorama\n%matplotlib inline\nimport logic",
        "%%writefile logic.py\nSIZE = 3",
        "%%bash\nls -l",
        'pip list\n!pip install \\\n  rich\n%time name = "(Bo"\nHI = ("Hi %s"\n    %name)\n!ls',
        'HELP = """\n!stays\n"""\nif (7\n    % 2\n    != 0):\n    !clear',
    )
    [line] = lines_of({"Ada.ipynb": notebook(*cells)})
    found = {}
    exec(line.file.text.replace("import logic", ""), found)
    assert found["HI"] == "Hi (Bo"
    assert (line.label, found["HELP"], list(line.file.beside)) == ("Ada", "\n!stays\n", ["logic"])


@pytest.mark.parametrize(
    ("name", "content", "why"),
    [
        ("a.py", " \n", "The file is empty."),
        ("a.py", b"PK\3\4\0\0", "not plain text"),
        ("a.py", code().encode("utf-16"), "not UTF-8 text"),
        ("a.py", f"{code()}# Zoë".encode("cp1252"), "not UTF-8 text"),
        ("a.py", "# coding: homework\n", '"coding:" comment is wrong'),
        ("a.py", "# coding: hex\n", '"coding:" comment is wrong'),
        ("a.txt", link().encode("utf-16"), "a.txt cannot be read. It is not UTF-8 text."),
        ("a.zip", zipped({"Zo??.py": ""}).replace(b"??", b"\x89e"), "name in the zip is not UTF-8"),
        ("a.py", "#" * 100_001, "larger than 100,000 bytes"),
        ("a.ipynb", notebook(code())[:-9], "The notebook is damaged."),
        ("a.ipynb", "[" * 100_000, "The notebook is damaged."),
        ("a.ipynb", notebook(), "The file is empty."),
        ("a.zip", zipped({"a.py": code()})[:-9], "The zip is damaged"),
        ("a.zip", zipped({"a.py": code()}, zipfile.ZIP_BZIP2), "unusual compression"),
        ("a.zip", zipped({"b.zip": zipped({"c.zip": zipped({})})}), "More than 3 zips"),
        ("a.txt", link()[:-20], "It was cut short."),
        ("", "", "Nothing was handed in."),
    ],
    ids=range(17),
)
def test_a_student_whose_work_cannot_be_read_has_a_row_with_the_reason(name, content, why):
    files = {f"Ada_1_assignsubmission_file/{name}": content, "Bo_2_assignsubmission_file/b.py": "x"}
    ada, bo = lines_of({"all.zip": zipped(files)})
    assert (ada.label, bo.outcome) == ("Ada", "Not graded yet.")
    assert why in ada.outcome


@pytest.mark.parametrize(
    ("limit", "value", "why"),
    [
        ("ZIP_FILES", 2, "The zip holds more than 2 files."),
        ("UNPACKED_MEGABYTES", 2, "The zip unpacks to more than 2 MB."),
        ("ZIP_MEGABYTES", 1, "The file is larger than 1 MB."),
    ],
)
def test_a_zip_past_a_limit_is_refused_whole(monkeypatch, limit, value, why):
    data = zipped({f"{name}.png": bytes(10**6) for name in "abc"}, zipfile.ZIP_STORED)
    monkeypatch.setattr(limits, limit, value)
    found = upload({"all.zip": data})
    assert (found.submissions, found.refusals) == ([], [f"all.zip cannot be read. {why}"])


def test_a_class_past_the_limit_is_refused_whole(monkeypatch):
    monkeypatch.setattr(limits, "STUDENTS", 2)
    roster = class_of({"ada.py": code()})
    with pytest.raises(ValueError, match="at most 2 students"):
        roster.add(upload({"bo.py": "", "cy.py": ""}).submissions)
    assert len(roster.rows) == 1
