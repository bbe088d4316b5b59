"""Test how the workshop stores and shows a class, with no browser."""

import json
from dataclasses import replace
from pathlib import Path

from tests.unit.classroom.exports import class_of, code, link
from ttt import GameState
from ttt.classroom.assignments import built_in
from ttt.classroom.checks.results import LostGame, Miss
from ttt.classroom.faults import FaultError, Kind
from ttt.classroom.feedback import feedback_files
from ttt.classroom.gradebook import criteria_used, grade_lines, grades_csv
from ttt.classroom.grading import Criterion, Grade
from ttt.classroom.hand_ins.responses import Responses
from ttt.classroom.league import Played
from ttt.classroom.matching import console_game
from ttt.classroom.roster import League, Roster
from ttt.workshop import tables
from ttt.workshop.class_store import ClassStore
from ttt.workshop.column_picker import picker_html
from ttt.workshop.student_page import student_html

FORMAT_1 = Path(__file__).with_name("class_format_1.json")


def graded_class(word="Ada"):
    """Return a class with every kind of stored part. `word` stands for a student's own words."""
    rows = [
        (word, 1, code(1)),
        (word, 1, f"# {word}\n{code(2)}"),
        ("Bo", 2, code(2)),
        ("Cy", 3, "x"),
    ]
    text = "".join(f"{name}\t{id_}\t{link(text, word + '!')}\n" for name, id_, text in rows)
    roster = class_of(f"Name\tStudent ID\tLink\n{text}")
    fault = FaultError(Kind.ERROR, word, 1, word, "ValueError")
    miss = Miss(word, word, fault, "X O      ", 1, (4,), (word,), ((word, "5"), (word, None)), word)
    criteria = [Criterion("winner", "rows", 1, miss), Criterion("winner", "draw", 1, None)]
    lost = LostGame(GameState.from_moves("a1 b1 a2 b2 a3"), "O")
    first, second, third = lines = grade_lines(roster)
    grade = Grade("", 2, None, None, criteria, {"winner": (5, 5478)}, lost, [word], ["winner"])
    roster.set_grade(first.key, first.hand_in.key, grade)
    roster.set_grade(second.key, second.hand_in.key, Grade("Bo", 10, fault, console_game()))
    games = [
        Played({"X": first.key, "O": second.key}, "classic", "a1", "X", fault),
        Played({"X": third.key, "O": first.key}, "classic", "a1 b1 a2 b2 a3", "X"),
    ]
    entered = {line.key: line.hand_in.key for line in lines}
    roster.set_league(League(tuple(entered), tuple(games), entered))
    return roster


def restored(records):
    roster = Roster()
    store = ClassStore(roster)
    store.apply(records)
    return roster, store


def pages(roster):
    lines = grade_lines(roster)
    labels = {line.key: line.label for line in lines}
    return [
        tables.grade_row_html(lines[0], criteria_used(lines, roster.assignment)),
        student_html(lines[0], "https://example.org/"),
        student_html(lines[1], ""),
        tables.league_html(roster.league, lines),
        tables.games_html(lines[1].key, roster.league.games, labels),
    ]


def test_a_class_comes_back_as_it_was_stored():
    roster = graded_class()
    again, store = restored(dict(reversed(ClassStore(roster).take_changes().items())))
    assert (pages(again), again.assignment) == (pages(roster), roster.assignment)
    assert store.take_changes() == {}


def test_a_class_of_format_1_opens_whole():
    records = {key: json.dumps(one) for key, one in json.loads(FORMAT_1.read_bytes()).items()}
    roster, store = restored(records)
    lines = grade_lines(roster)
    assert (store.unreadable_count, roster.assignment.title) == (0, "Homework 3")
    assert [
        row[: row.rindex(",")] for row in grades_csv(lines, roster.assignment).splitlines()
    ] == [
        "file,winner,choose,student,id,points,out_of",
        "Ada,5,,Ada,1,1,2",
        "Bo,,,Bo,2,,10",
        "Cy,,,Cy,3,,5",
    ]
    assert "The moves: a1 b1 a2 b2 a3" in next(feedback_files(lines, roster.assignment))[1]
    assert [one.points for one in roster.league.standings] == [1, 1, 0]
    assert [len(line.hand_ins) for line in lines] == [2, 1, 1]


def test_only_what_has_changed_is_written_and_a_failed_write_is_tried_again():
    roster = graded_class()
    store, (ada, bo, cy) = ClassStore(roster), roster.rows
    other_tab, other_store = restored(store.take_changes())
    roster.rename(ada, "Ada Byron")
    store.note_failure(store.take_changes())
    roster.remove(bo)
    changes = store.take_changes()
    assert {key: bool(text) for key, text in changes.items()} == {
        f"row:{ada}": True,
        f"row:{bo}": False,
        "league": True,
    }
    other_store.apply(changes)
    assert [row.name for row in other_tab.rows.values()] == ["Ada Byron", "Cy"]
    assert [(one.name, one.points) for one in other_tab.league.standings] == [(cy, 1), (ada, 0)]


def test_a_record_that_cannot_be_read_stays_until_the_class_is_cleared():
    records = ClassStore(graded_class()).take_changes()
    first, second = list(records)[:2]
    records |= {first: records[first].replace('"format":1', '"format":2'), second: "[]"}
    roster, store = restored(records)
    assert (len(roster.rows), store.unreadable_count) == (1, 3)
    assert store.take_changes() == {}
    roster.clear()
    store.discard_unreadable()
    assert (store.take_changes(), store.unreadable_count) == (dict.fromkeys(records, ""), 0)


def test_grades_are_not_shown_without_their_assignment():
    roster, store = restored(ClassStore(graded_class()).take_changes() | {"assignment": "{"})
    assert ([row.grades for row in roster.rows.values()], store.unreadable_count) == ([{}] * 3, 1)


def test_another_assignment_takes_away_the_grades_and_a_new_hand_in_dates_the_league():
    roster = graded_class()
    roster.set_assignment(built_in("grid"))
    first, *_ = lines = grade_lines(roster)
    assert [line.grade for line in lines] == [None] * 3
    assert "since this league" not in tables.league_html(roster.league, lines)
    lines[0] = replace(first, hand_in=first.hand_ins[0])
    assert "since this league" in tables.league_html(roster.league, lines)


def test_a_students_words_stay_text():
    evil = 'a"><img src=x>b'
    responses = Responses(f"{evil}\tName\tLink\n{evil}!\t{evil}\t{link()}")
    for html in (*pages(graded_class(evil)), picker_html(evil, responses, responses.reading)):
        assert "<img" not in html
        assert "&quot;&gt;&lt;img" in html
