"""Show a grade or an error as HTML. Everything that comes from a student is escaped."""

from collections.abc import Sequence
from html import escape

from ttt.classroom import reports
from ttt.classroom.answer_key import move_at
from ttt.classroom.checks.results import Miss
from ttt.classroom.faults import FaultError
from ttt.classroom.grading import Criterion, Grade
from ttt.rules.marks import EMPTY
from ttt.rules.notation import square_name
from ttt.web.markup import icon
from ttt.workshop.markup import button, offer, paragraph


def verdict_html(grade: Grade, way_to_loss: str) -> str:
    """Return the points, and a sentence about any game that the student's bot loses.

    `way_to_loss` is the HTML of a button or link that shows that game.
    """
    if grade.problem:
        return paragraph("The file has no grade.")
    parts = [paragraph(reports.points_sentence(grade), "points" + " right" * grade.is_perfect)]
    parts += [paragraph(one, "aside") for one in reports.count_sentences(grade)]
    if grade.lost:
        parts.append(offer(paragraph(reports.loss_sentence(grade.lost)), way_to_loss))
    return "".join(parts)


def findings_html(grade: Grade, is_in_editor: bool) -> str:
    """Return what was missed and what was met. In the editor, errors get buttons too."""
    parts = []
    if grade.other:
        name = grade.other.assignment.name
        action = button(f"Use {name}", "retest", name) * is_in_editor
        parts.append(offer(paragraph(grade.other.sentence, "news"), action))
    elif grade.problem:
        parts.append(fault_html(grade.problem, is_in_editor))
    parts += [paragraph(note, "news") for note in grade.notes]
    parts += [_missed_html(*group, is_in_editor) for group in reports.missed_groups(grade)]
    if met := [one for one in grade.criteria if not one.miss]:
        parts.append(f"<h2>Met</h2>{criteria_html(met)}")
    return "".join(parts)


def criteria_html(criteria: Sequence[Criterion]) -> str:
    """Return one line for each function or class, with its criteria and their points."""
    rows = [
        f"<dt>{escape(part)}</dt><dd>"
        + "; ".join(f"{one.title} ({one.out_of})" for one in criteria if one.part == part)
        + "</dd>"
        for part in dict.fromkeys(one.part for one in criteria)
    ]
    return f'<dl class="criteria">{"".join(rows)}</dl>'


def fault_html(fault: FaultError, is_in_editor: bool) -> str:
    trace = f'<pre class="trace">{escape(fault.trace)}</pre>' if fault.trace else ""
    way_there = button(f"Go to line {fault.line}", "line", fault.line) if fault.line else ""
    return f"<div>{paragraph(str(fault), 'alarm')}{trace}{way_there * is_in_editor}</div>"


def _missed_html(criteria: Sequence[Criterion], miss: Miss, is_in_editor: bool) -> str:
    got = fault_html(miss.fault, is_in_editor) if miss.fault else paragraph(miss.got)
    words = got + paragraph(miss.expected, "right") * bool(miss.expected)
    typed = "".join(
        escape(text) + ("" if line is None else f'<span class="typed">{escape(line)}</span>\n')
        for text, line in miss.transcript
    )
    return (
        f'<div class="missed"><h2>{escape(reports.heading(criteria))}</h2>'
        f'<div class="finding">{_board_html(miss) if miss.cells else ""}<div>{words}</div></div>'
        + _block("Expected", escape(miss.wanted))
        + _block("What it printed, and what was typed", typed.rstrip())
        + _block("What it printed", escape(miss.printed))
        + _block("To try it yourself", escape("\n".join(miss.calls)))
        + "</div>"
    )


def _block(title: str, html: str) -> str:
    """Return a titled box for `html`. A long box starts at its end, where things go wrong."""
    box = f'<div class="scroll" tabindex="0" role="group" aria-label="{title}">'
    return f'<p class="aside">{title}</p>{box}<pre>{html}</pre></div>' if html else ""


def _board_html(miss: Miss) -> str:
    """Return a small picture of the board on which the mistake was made."""
    cells = []
    for square, mark in enumerate(miss.cells.lower()):
        style = "played" if square == miss.played else "good" * (square in miss.good)
        name = square_name(move_at(square)) * bool(style and not miss.calls)
        cells.append(f'<span class="{style}">{name if mark == EMPTY else icon(mark, mark)}</span>')
    rows = [
        ", ".join(mark.strip() or "empty" for mark in miss.cells[at : at + 3]) for at in (0, 3, 6)
    ]
    spoken = " ".join(f"Row {number}: {row}." for number, row in enumerate(rows, 1))
    return f'<span class="mini" role="img" aria-label="{spoken}">{"".join(cells)}</span>'
