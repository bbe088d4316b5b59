"""Show one student of a class as HTML, with their hand-ins, their mistakes and their code."""

from collections.abc import Collection
from html import escape

from ttt.classroom import reports
from ttt.classroom.gradebook import NOT_GRADED, GradeLine
from ttt.classroom.grading import Grade
from ttt.classroom.hand_ins.model import HandIn
from ttt.classroom.text import harmless
from ttt.workshop.markup import button, offer, paragraph
from ttt.workshop.results import findings_html, verdict_html


def student_html(line: GradeLine, site: str) -> str:
    """Return a student's page. A lost game becomes a link to the game at the address `site`."""
    about = ", ".join(line.about)
    actions = (
        button("Rename", "rename", line.key)
        + button("Give it to another student", "give", line.key)
        + button("Remove", "remove", line.key)
    )
    same_code = [paragraph(one, "news") for one in line.same_code_remarks]
    return (
        offer(f"<h2><bdi>{escape(line.row.name)}</bdi></h2>", actions)
        + paragraph(about, "aside") * bool(about)
        + "".join(same_code)
        + _hand_ins_html(line) * (len(line.hand_ins) > 1)
        + f'<div class="beside"><div class="mistakes">{_mistakes_html(line.grade, site)}</div>'
        + f"<div>{_files_html(line)}</div></div>"
    )


def _hand_ins_html(line: GradeLine) -> str:
    items = "".join(_choice_html(line, one, n) for n, one in enumerate(line.hand_ins, 1))
    return paragraph("The hand-in that counts:", "aside") + f'<div class="choices">{items}</div>'


def _choice_html(line: GradeLine, hand_in: HandIn, number: int) -> str:
    grade = line.row.grades.get(hand_in.key)
    details = [
        hand_in.source or "nothing",
        "late" if hand_in.is_late else "",
        f"signed {hand_in.signature}" if hand_in.signature else "",
        f"{grade.points} of {grade.out_of}" if grade and not grade.problem else "",
    ]
    label = f"{number}. {', '.join(filter(None, details))}"
    return button(label, "choose", f"{line.key} {hand_in.key}", is_on=hand_in is line.hand_in)


def _mistakes_html(grade: Grade | None, site: str) -> str:
    if not grade:
        return offer(paragraph(NOT_GRADED), button("Grade the rest", "grade"))
    address = escape(site + reports.game_fragment(grade.lost.game)) if grade.lost else ""
    way_to_loss = f'<a href="{address}" target="_blank" rel="noopener">See how</a>'
    return verdict_html(grade, way_to_loss) + findings_html(grade, is_in_editor=False)


def _files_html(line: GradeLine) -> str:
    if not line.file.text.strip():
        return ""
    grade = line.grade or Grade("", 0)
    faults = [grade.problem, *(one.miss.fault for one in grade.criteria if one.miss)]
    title = f"<h2><bdi>{escape(line.hand_in.source)}</bdi></h2>"
    parts = [
        offer(title, button("Copy to My code", "copy_in", line.key)),
        _code_html(line.hand_in.source, line.file.text, {one.line for one in faults if one}),
    ]
    for name, text in line.file.beside.items():
        parts += [f"<h2>{escape(name)}.py</h2>", _code_html(f"{name}.py", text, ())]
    return "".join(parts)


def _code_html(name: str, text: str, marked: Collection[int]) -> str:
    """Return a listing. CSS adds the line numbers, so that they are not copied with the code."""
    lines = (
        f'<span class="{"lost" * (number in marked)}">{escape(one)}\n</span>'
        for number, one in enumerate(harmless(text).rstrip().split("\n"), 1)
    )
    label = escape(f"The code of {name}")
    return (
        f'<pre class="code" tabindex="0" role="group" aria-label="{label}">{"".join(lines)}</pre>'
    )
