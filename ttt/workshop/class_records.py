"""Convert the parts of a class to JSON and back. docs/reference/formats.md has the format."""

import json
from dataclasses import asdict, replace
from typing import Any

from ttt.classroom.assignments import BUILT_IN, DEFAULT, built_in
from ttt.classroom.assignments.criteria import TITLES
from ttt.classroom.assignments.model import Assignment
from ttt.classroom.assignments.reading import read_assignment
from ttt.classroom.board_format import as_tuples
from ttt.classroom.checks.results import LostGame, Miss
from ttt.classroom.faults import FaultError, Kind
from ttt.classroom.files import StudentFile
from ttt.classroom.grading import Criterion, Grade
from ttt.classroom.hand_ins.model import HandIn, Person
from ttt.classroom.league import Played
from ttt.classroom.matching import OtherAssignment
from ttt.classroom.roster import League, Row
from ttt.classroom.student import Json
from ttt.rules.notation import write_moves
from ttt.rules.state import GameState

FORMAT = 1
ClassPart = Assignment | League | Row


def write_record(part: ClassPart) -> str:
    if isinstance(part, Assignment):
        record: Json = {"assignment": {"name": part.name, "source": part.source}}
    elif isinstance(part, League):
        games = list(map(_game_json, part.games))
        record = {"league": {"players": part.players, "games": games, "entered": part.entered}}
    else:
        record = {"row": _row_json(part)}
    return json.dumps({"format": FORMAT} | record, separators=(",", ":"))


def read_record(text: str) -> ClassPart:
    """Return the part that `text` holds. Raise ValueError if it is damaged or of a later format."""
    try:
        record = json.loads(text)
        if record["format"] != FORMAT:
            raise ValueError(record["format"])
        if "assignment" in record:
            return _assignment(**record["assignment"])
        return _league(**record["league"]) if "league" in record else _row(**record["row"])
    except (LookupError, TypeError, AttributeError) as error:
        raise ValueError(error) from None


def _assignment(name: str, source: str) -> Assignment:
    """Return the assignment as it was stored, even if the built-in one has changed since."""
    is_built_in = name in (DEFAULT, *BUILT_IN) and built_in(name).source == source
    return built_in(name) if is_built_in else read_assignment(source)


def _game_json(played: Played) -> Json:
    return vars(played) | {"fault": _fault_json(played.fault)}


def _league(players: list[str], games: list[Json], entered: dict[str, str]) -> League:
    played = (replace(Played(**one), fault=_fault(one["fault"])) for one in games)
    return League(tuple(players), tuple(played), entered)


def _row_json(row: Row) -> Json:
    return vars(row) | {
        "person": asdict(row.person),
        "hand_ins": list(map(asdict, row.hand_ins)),
        "grades": {key: _grade_json(grade) for key, grade in row.grades.items()},
    }


def _row(person: Json, name: str, hand_ins: list[Json], choice: str, grades: Json) -> Row:
    if not hand_ins:
        raise ValueError(name)
    return Row(
        Person(**person),
        name,
        tuple(replace(HandIn(**one), file=StudentFile(**one["file"])) for one in hand_ins),
        choice,
        {key: _grade(one) for key, one in grades.items()},
    )


def _grade_json(grade: Grade) -> Json:
    lost, other = grade.lost, grade.other
    return vars(grade) | {
        "problem": _fault_json(grade.problem),
        "other": other and [other.assignment.name, other.sentence],
        "criteria": [vars(one) | {"miss": _miss_json(one.miss)} for one in grade.criteria],
        "lost": lost and [write_moves(lost.game.moves), lost.mark],
    }


def _grade(fields: Json) -> Grade:
    lost, other = fields["lost"], fields["other"]
    criteria = [Criterion(**one | {"miss": _miss(one["miss"])}) for one in fields["criteria"]]
    if unknown := {one.key for one in criteria} - TITLES.keys():
        raise ValueError(unknown)
    return replace(
        Grade(**fields),
        problem=_fault(fields["problem"]),
        other=other and OtherAssignment(built_in(other[0]), other[1]),
        criteria=criteria,
        counts={name: as_tuples(count) for name, count in fields["counts"].items()},
        lost=lost and LostGame(GameState.from_moves(lost[0], "classic"), lost[1]),
    )


def _miss_json(miss: Miss | None) -> Json | None:
    return vars(miss) | {"fault": _fault_json(miss.fault)} if miss else None


def _miss(fields: Json | None) -> Miss | None:
    if not fields:
        return None
    plain = {name: as_tuples(value) for name, value in fields.items()}
    return replace(Miss(**plain), fault=_fault(fields["fault"]))


def _fault_json(fault: FaultError | None) -> list[Any] | None:
    return [fault.kind, fault.reason, fault.line, fault.trace, fault.raised] if fault else None


def _fault(fields: list[Any] | None) -> FaultError | None:
    return FaultError(Kind(fields[0]), *fields[1:]) if fields else None
