"""A grade or an error, as HTML. Whatever comes from a student goes in through `escape`."""

from html import escape
from itertools import pairwise

from ttt.classroom import limits, reports
from ttt.classroom.faults import FaultError
from ttt.classroom.grading import Grade
from ttt.classroom.mistakes import WrongAnswer
from ttt.rules.marks import EMPTY
from ttt.rules.moves import Move
from ttt.rules.notation import square_name
from ttt.web.markup import icon
from ttt.workshop.lessons import Lesson

_FOR_A_SEARCH = [
    f"{time:g} s with {free} squares free" for free, time in limits.SEARCH_SECONDS.items()
]
LIMITS = (
    f"A file may have {limits.FILE_BYTES:,} bytes, and {limits.LOAD_SECONDS:g} s to load."
    f" An answer may take {limits.ANSWER_SECONDS:g} s on 3×3, but choose gets"
    f" {', '.join(_FOR_A_SEARCH)}."
    f" A move in another game may take {limits.MOVE_SECONDS:g} s, and the test of one function"
    f" {limits.GRADING_SECONDS / 60:g} minutes. The first {limits.SHOWN_CHARACTERS:,} printed"
    " characters are shown."
)


def paragraph(text: str, style: str = "") -> str:
    return f'<p class="{style}">{escape(text)}</p>'


def button(label: str, job: str, value: object = "", spoken: str = "") -> str:
    name = f' aria-label="{escape(spoken)}"' if spoken else ""
    asks = escape(f"{job} {value}".strip())
    return f'<button type="button" data-do="{asks}"{name}><bdi>{escape(label)}</bdi></button>'


def offer(sentence: str, action: str) -> str:
    return f'<div class="heading">{sentence}{action}</div>'


def verdict_html(grade: Grade) -> str:
    if grade.problem:
        return paragraph("The file could not be tested.")
    parts = [
        paragraph(reports.score_sentence(function, score), "right" * (score.right == score.total))
        for function, score in grade.scores.items()
    ]
    if grade.lost:
        parts.append(
            offer(paragraph(reports.loss_sentence(grade.lost)), button("See how", "board-panel"))
        )
    return "".join(parts)


def lesson_done_html(lessons: list[Lesson], grade: Grade) -> str:
    """Nothing, unless the graded file is a lesson's and meets its goal."""
    for lesson, following in pairwise(lessons):
        if lesson.file == grade.name and lesson.is_done(grade):
            news = paragraph("This lesson is done.", "right")
            return offer(news, button("Next lesson", "open", following.file))
    return ""


def findings_html(grade: Grade, is_in_editor: bool) -> str:
    parts = [fault_html(grade.problem, is_in_editor)] if grade.problem else []
    for function, score in grade.scores.items():
        if score.given_up:
            parts.append(paragraph(score.given_up, "alarm"))
        if score.mistakes:
            parts.append(f"<h2>The simplest boards that {function} gets wrong</h2>")
            parts += [_mistake_html(mistake, is_in_editor) for mistake in score.mistakes]
    if grade.lost:
        parts.append("<h2>A shortest lost game</h2>")
    elif grade.is_perfect and "choose" in grade.scores:
        parts.append(paragraph("Nobody can beat it."))
    return "".join(parts)


def fault_html(fault: FaultError, is_in_editor: bool) -> str:
    trace = f'<pre class="trace">{escape(fault.trace)}</pre>' if fault.trace else ""
    way_there = button(f"Go to line {fault.line}", "line", fault.line) if fault.line else ""
    return f"<div>{paragraph(str(fault), 'alarm')}{trace}{way_there * is_in_editor}</div>"


def _mistake_html(mistake: WrongAnswer, is_in_editor: bool) -> str:
    got = fault_html(mistake.fault, is_in_editor) if mistake.fault else paragraph(mistake.got)
    words = got + paragraph(mistake.expected, "right")
    return f'<div class="finding">{_board_html(mistake)}<div>{words}</div></div>'


def _board_html(mistake: WrongAnswer) -> str:
    board = mistake.game.board
    cells = []
    for square in (Move(row, col) for row in range(3) for col in range(3)):
        mark = board[square.row][square.col].lower()
        style = "played" if square == mistake.played else "good" * (square in mistake.good)
        inside = square_name(square) * bool(style) if mark == EMPTY else icon(mark, mark)
        cells.append(f'<span class="{style}">{inside}</span>')
    rows = [", ".join(mark.strip() or "empty" for mark in row) for row in board]
    spoken = " ".join(f"Row {number}: {row}." for number, row in enumerate(rows, 1))
    return f'<span class="mini" role="img" aria-label="{spoken}">{"".join(cells)}</span>'
