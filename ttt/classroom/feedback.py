"""Write a grade as plain text, for the terminal and for each student's feedback file."""

import io
import re
import textwrap
import zipfile
from collections.abc import Iterable, Iterator, Sequence

from ttt.classroom import reports
from ttt.classroom.assignments.model import Assignment
from ttt.classroom.checks.results import Miss
from ttt.classroom.gradebook import NOT_GRADED, GradeLine
from ttt.classroom.grading import Grade
from ttt.classroom.hand_ins.uploads import FEEDBACK_ENDING
from ttt.classroom.text import harmless, unused_name
from ttt.rules.notation import write_moves

_WHOLE_PARTS = 3  # Of a long transcript, only the last turns are shown with their output.
_NOT_IN_A_FILE_NAME = re.compile(r'[<>:"/\\|?*]|^[. ]+')
_MOST_NAME_BYTES = 200


def findings(grade: Grade) -> Iterator[str]:
    """Yield the notes on a grade, and each missed criterion with its simplest failing case."""
    if grade.other and not grade.problem:
        yield grade.other.sentence
    yield from grade.notes
    yield from reports.count_sentences(grade)
    for criteria, miss in reports.missed_groups(grade):
        label = "Not counted yet" if criteria[0].is_withheld else "Missed"
        yield f"{label}: {reports.heading(criteria)}"
        yield indented(_evidence(miss))
    if grade.lost:
        yield reports.loss_sentence(grade.lost)


def feedback_files(lines: Sequence[GradeLine], assignment: Assignment) -> Iterator[tuple[str, str]]:
    """Yield the name and the text of each student's feedback file.

    Every operating system accepts the names. No text mentions a classmate.
    """
    taken: list[str] = []
    for line in lines:
        name = f"{line.row.name} ({line.id})" if line.id else line.row.name
        name = _NOT_IN_A_FILE_NAME.sub("_", name)
        name = name.encode()[:_MOST_NAME_BYTES].decode(errors="ignore")
        # To Windows and macOS, "Ada" and "ada" are one file.
        taken.append(unused_name(name.lower(), taken))
        name += taken[-1][len(name.lower()) :]
        yield name + FEEDBACK_ENDING, "\n\n".join(_sections(line, assignment)) + "\n"


def feedback_zip(lines: Sequence[GradeLine], assignment: Assignment) -> bytes:
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in feedback_files(lines, assignment):
            archive.writestr(name, text.encode(errors="replace"))
    return data.getvalue()


def indented(lines: Iterable[str]) -> str:
    return textwrap.indent("\n".join(lines), "  ")


def _sections(line: GradeLine, assignment: Assignment) -> Iterator[str]:
    work = [f"Your work: {line.hand_in.source}"] if line.hand_in.source else []
    yield "\n".join([line.row.name, f"Assignment: {harmless(assignment.title)}", *work])
    if not (grade := line.grade):
        yield NOT_GRADED
        return
    yield f"No grade. {grade.problem}" if grade.problem else reports.points_sentence(grade)
    if grade.problem and grade.problem.trace:
        yield indented([grade.problem.trace])
    found = list(findings(grade))
    if grade.lost:
        found.append(f"The moves: {' '.join(write_moves([one]) for one in grade.lost.game.moves)}")
    if found:
        yield "\n".join(found).replace("\nMissed: ", "\n\nMissed: ")
    if grade.criteria:
        points = [
            f"{one.points} of {one.out_of}  {one.title} ({one.part})" for one in grade.criteria
        ]
        yield f"Your points\n{indented(points)}"
    beside = {f"{name}.py": text for name, text in line.file.beside.items()}
    for title, text in ({"Your code": line.file.text} | beside).items():
        if text.strip():
            code = harmless(text).rstrip().split("\n")
            yield "\n".join([title, *(f"{n:4}  {one}".rstrip() for n, one in enumerate(code, 1))])


def _evidence(miss: Miss) -> Iterator[str]:
    """Yield the lines that show a miss: the board, the calls, the output and what was expected."""
    rows = [" ".join(miss.cells[at : at + 3].replace(" ", ".")) for at in (0, 3, 6)]
    yield from filter(None, [*rows, *miss.calls])
    parts = [text + f"> {line}\n" * (line is not None) for text, line in miss.transcript]
    if len(parts) > _WHOLE_PARTS + 1:
        earlier = ", ".join(str(line) for _, line in miss.transcript[:-_WHOLE_PARTS])
        parts[:-_WHOLE_PARTS] = [f"[First typed: {earlier}]\n"]
    if printed := "".join(parts).rstrip() or miss.printed:
        yield textwrap.indent(printed, "│ ", lambda _: True)
    yield from filter(None, [miss.got, miss.expected])
    if miss.wanted:
        yield textwrap.indent(miss.wanted, "│ ")
