"""Test that a form's responses and pasted links become one row for each student."""

import csv
import io
from itertools import permutations

import pytest

from tests.unit.classroom.commands import Teacher
from tests.unit.classroom.exports import ADDRESS, WIN_CHECK, class_of, code, link, names, upload
from ttt.classroom.assignments import built_in
from ttt.classroom.gradebook import cautions, grade_lines
from ttt.classroom.hand_ins.responses import Responses
from ttt.classroom.link import CodeLink, write_link

LINK = link()
FORM = {
    "Timestamp": ["12/1/2026 9:15:02", "12/1/2026 9:16:40"],
    "Email Address": ["ada@example.org", "bo@example.org"],
    "What is your name?": ["Lovelace, Ada", "Bo Lí"],
    "Period": ["Period 3", "Period 3"],
    "Score": ["0 / 1", "1 / 1"],
    "Paste your link": [link(code(1)), link(code(2), "xX_bo")],
}
READ = [("Lovelace, Ada", "ada@example.org", code(1)), ("Bo Lí", "bo@example.org", code(2))]


def saved(headings, separator=",", has_headings=True):
    file = io.StringIO()
    rows = [headings, *zip(*map(FORM.get, headings))]
    csv.writer(file, delimiter=separator).writerows(rows[not has_headings :])
    return file.getvalue()


def read(text):
    return [(one.row.name, one.id, one.file.text) for one in grade_lines(class_of(text))]


@pytest.mark.parametrize("has_headings", [True, False])
def test_columns_are_found_in_any_order(has_headings):
    for headings in list(permutations(FORM))[::13]:
        assert read(saved(headings, "\t", has_headings)) == READ, headings


@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize(
    "above", ["", "Homework 3\r\n\r\n", "Homework 3, Year 7|||||\r\n|||||\r\n"]
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_a_table_as_spreadsheets_save_it(separator, above, encoding):
    text = above + saved(FORM, separator).replace("\r\n", "\r\n|||||\r\n", 2) + "\r\n\r\n"
    [table] = upload({"Form.csv": text.replace("|", separator).encode(encoding)}).tables
    assert read(table.text) == READ


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"Ada Byron\t7B\t{LINK}\nBo Li\t7B\t{LINK}", ["Ada Byron", "Bo Li"]),
        (f"Ben\t{link(by='Ada')}", ["Ben"]),
        (f"Lovelace, Ada\t{LINK}", ["Lovelace, Ada"]),
        (f"Lovelace, Ada {LINK}\nLi, Bo {LINK}", ["Lovelace, Ada", "Li, Bo"]),
        (f"First name,Last name,Link\nAda,Lovelace,{LINK}", ["Ada Lovelace"]),
        (f"Your teacher's name,Name,Link\nMs Li,Ada,{LINK}", ["Ada"]),
        (f"Zeitstempel;Vorname;Name;Link\n1.12.2026 9:15;Ada;Byron;{LINK}", ["Ada Byron"]),
        (f"Name\tLink\nAda\t\nBo\t{LINK}\nCy\t{ADDRESS}", ["Ada", "Bo", "Cy"]),
        (f"Name,Class,Link\nSam,7A,{LINK}\nSam,7B,{LINK}", ["Sam", "Sam (7B)"]),
        (f"Name,Student ID,Link\nSam,101,{LINK}\nSam,102,{LINK}", ["Sam (101)", "Sam (102)"]),
        (f"Name,Student ID,Link\nAda,101,{LINK}\nBo,101,{LINK}", ["Ada", "Bo"]),
        (f'"Grace",{LINK}\nAlan: <{LINK}>\n{LINK},Mary', ["Grace", "Alan", "Mary"]),
        (f"{link(by='Zoë')}\n{LINK} {LINK},{LINK}", ["Zoë", "bot", "bot (2)", "bot (3)"]),
        ("Ada:\n#code=eA\n\nAlan\n#code=eQ", ["Ada", "Alan"]),
        ("Links\n#code=eA\nAda\n#code=eQ\nAlan", ["from_link", "from_link (2)"]),
        (f"Name,Email,Link\nAda Li,li@x.org,{LINK}\nBo Li,li@x.org,{LINK}", ["Ada Li", "Bo Li"]),
        (f"Name,Email,Link\nBen Li,li@x.org,{LINK}\nBenjamin L.,li@x.org,{LINK}", ["Ben Li"]),
        (f"Ada Li\tCS101\t{LINK}\nBo Li\tCS101\t{LINK}", ["Ada Li", "Bo Li"]),
        (f"Name,School ID,Link\nSam,101,{LINK}\nSam,102,{LINK}", ["Sam (101)", "Sam (102)"]),
        (f"Li Wei\t{LINK}\nWei Li\t{LINK}\nWei, Li\t{LINK}", ["Li Wei", "Wei Li"]),
        (f"Timestamp,Name,Link\n12/1/2026 9:15,Ada,my link {LINK}", ["Ada"]),
        (f'Name\tNote\tLink\nAda\t"hard\t{LINK}\nBo\t5" long\t{LINK}', ["Ada", "Bo"]),
        (f"Name\tYour link from {ADDRESS}\nAda\t{LINK}", ["Ada"]),
        (f"Name,Link\nAda\0,{LINK}", ["Ada"]),
    ],
    ids=range(24),
)
def test_the_schools_name_comes_first(text, expected):
    assert names(text) == expected


def test_a_signature_is_shown_beside_the_name():
    lines = grade_lines(class_of(f"Ben\t{link(by='Ada')}\nCy\t{link(by='cy')}"))
    assert [line.about for line in lines] == [["signed Ada"], []]


def test_the_latest_of_a_students_responses_counts_however_the_rows_are_sorted():
    rows = [("1/12/2026 1:05 PM", 3), ("30/11/2026 9:00 AM", 1), ("1/12/2026 11:00 AM", 2)]
    text = "".join(f"{time},Ada,{link(code(number))}\n" for time, number in rows)
    *_, line = grade_lines(class_of(f"Timestamp,Name,Link\n,Absent,\n{text}"))
    assert [one.file.text for one in line.hand_ins] == [code(1), code(2), code(3)]
    assert line.remarks == ["Hand-in 3 of 3 counts: link of 1/12/2026 1:05 PM."]


def test_the_teacher_is_told_where_a_row_may_not_be_one_student():
    roster = class_of(
        f"Sam\t{link(by='sammy')}\nSam\t{link(code(2), 'S2')}",
        f"Name,Student ID,Link\nAda,101,{LINK}\nBo,101,{LINK}",
    )
    assert cautions(roster, grade_lines(roster)) == [
        "Two students may share a row, since its links are signed differently: Sam.",
        "These students have the same id as another: Ada and Bo.",
    ]


def test_the_same_paste_again_adds_nobody():
    for text in (saved(FORM), "#code=eA\n" * 3):
        assert names(text, text) == names(text)


@pytest.mark.parametrize(
    ("text", "role", "column", "first"),
    [
        (f"Lions\tAda\t{LINK}\nTigers\tBo\t{LINK}", "name", 1, "Ada"),
        (f"Q1,Q2,Q3\nLions,Ada,{LINK}\nTigers,Bo,{LINK}", "name", 1, "Ada"),
        (f"Name,Your name,Link\nxX_ada,Ada,{LINK}", "name", 1, "Ada"),
        (f"Name,Link 1,Link 2\nAda,{LINK},{LINK}", "link", 1, "Ada"),
        (f"Name and class,Link\nAda,{LINK}", "name", 0, "Ada"),
        (f"Email,Preferred name,Link\na@x.org,Ada,{LINK}", "name", 1, "Ada"),
        (f"Mark Lee\tabsent\nAda\t{LINK}", "name", 0, "Ada"),
    ],
    ids=range(7),
)
def test_a_doubt_is_left_to_the_teacher(text, role, column, first):
    responses = Responses(text)
    assert list(responses.doubts) == [role]
    chosen = responses.submissions(responses.with_column(responses.reading, role, column))
    assert (chosen[0].person.name, len(chosen[0].hand_ins)) == (first, 1)


def test_a_row_of_headings_alone_is_taken_as_that():
    responses = Responses("\t".join(FORM))
    assert responses.submissions(responses.reading) == []
    assert "a row of headings" in responses.sentences(responses.reading)[0]


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("Ada\nBo", "It has no link"),
        (f'Name,Link\n"Ada,{LINK}\nBo,{LINK}\n', "is not closed"),
        ("#code=eA\n" * 5001, "more than 5,000 rows"),
    ],
    ids=range(3),
)
def test_a_table_that_cannot_be_read_says_why(text, why):
    with pytest.raises(ValueError, match=why):
        Responses(text)


def test_a_table_in_a_windows_code_page_is_read_with_a_warning():
    [table] = upload({"Form.csv": saved(FORM).encode("cp1252")}).tables
    responses = Responses(table.text)
    assert [text for _, _, text in read(table.text)] == [code(1), code(2)]
    assert "Save it as CSV UTF-8." in responses.sentences(responses.reading)[-1]


def test_a_table_in_utf16_is_refused_with_the_way_out():
    assert upload({"Form.csv": saved(FORM).encode("utf-16")}).refusals == [
        "Form.csv cannot be read. It is not UTF-8 text."
        " Save it as UTF-8, which Excel calls CSV UTF-8."
    ]


def test_a_workbook_is_refused_with_the_way_out():
    assert "Save it as CSV" in upload({"Form.xlsx": b"PK\3\4\0"}).refusals[0]


def test_the_command_says_when_the_links_were_made_for_another_assignment(tmp_path, capsys):
    teacher, table, wanted = Teacher(tmp_path, capsys), tmp_path / "form.csv", built_in("has-won")
    table.write_text(f"Ada,{ADDRESS}{write_link(CodeLink(WIN_CHECK, assignment=wanted))}")
    assert teacher.run("grade", table) == 3
    assert f'made for "{wanted.title}". To grade by that, add --assignment has-won' in teacher.err
    assert teacher.run("grade", table, "--assignment", "has-won") == 0
    assert "made for" not in teacher.err
