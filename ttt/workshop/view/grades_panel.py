"""Show a class's results as a table or one student at a time, and download them."""

import json
from collections.abc import Callable, Sequence

from pyscript import document, window
from pyscript.js_modules import workshop_host as host

from ttt.classroom import gradebook
from ttt.classroom.feedback import feedback_zip
from ttt.classroom.gradebook import GradeLine, grade_lines
from ttt.classroom.roster import League, Roster, Row
from ttt.web.view.dom import Painter, by_id
from ttt.workshop import tables
from ttt.workshop.markup import button, offer, paragraph
from ttt.workshop.student_page import student_html


class GradesPanel:
    def __init__(self, roster: Roster, on_change: Callable[[], None]) -> None:
        self._roster, self._on_change, self._paint = roster, on_change, Painter()
        self._lines: Sequence[GradeLine] = []
        self._open = ""  # The student with this key is shown in place of the table.
        self._removed: tuple[str, Row, League | None] | None = None

    @property
    def lines(self) -> Sequence[GradeLine]:
        """Return the students' lines as they were last painted."""
        return self._lines

    def line(self, key: str) -> GradeLine | None:
        return next((line for line in self._lines if line.key == key), None)

    def paint(self) -> None:
        roster, paint = self._roster, self._paint
        lines = self._lines = grade_lines(roster)
        shown, focused = self.line(self._open), document.activeElement.getAttribute("data-do")
        paint.show("grades", bool(lines) and not shown)
        paint.show("student", shown is not None)
        paint.html("student-page", student_html(shown, by_id("back").href) if shown else "")
        paint.text("grades-title", f"Students: {len(lines):,}")
        said = [paragraph(one) for one in gradebook.summary(lines)]
        said += [paragraph(one, "news") for one in gradebook.cautions(roster, lines)]
        paint.html("summary", "".join(said))
        paint.html("grades-head", tables.grades_head_html(lines, roster.assignment))
        criteria = gradebook.criteria_used(lines, roster.assignment)
        rows = [tables.grade_row_html(line, criteria) for line in lines]
        host.updateRows(by_id("grades-rows"), window.JSON.parse(json.dumps(rows)))
        paint.html("league", tables.league_html(roster.league, lines))
        news = paragraph(f"Removed {self._removed[1].name}.") if self._removed else ""
        paint.html("removal", offer(news, button("Undo", "put_back")) if news else "")
        if focused and not document.activeElement.closest("section:not([hidden])"):
            self._focus(focused, "put_back", "pick class-picker")  # Its button was drawn anew.

    def inspect(self, key: str) -> None:
        """Show one student's page. With an empty key, show the table again."""
        earlier, self._open = self._open, key
        self.paint()
        if key:
            by_id("student").scrollIntoView()
        if not (key and earlier):
            self._focus("inspect" if key else f"inspect {earlier}")

    def step(self, places: str) -> None:
        keys = [line.key for line in self._lines]
        self.inspect(keys[(keys.index(self._open) + int(places)) % len(keys)])

    def choose(self, keys: str) -> None:
        """Choose the hand-in that counts. `keys` has the row's key and then the hand-in's."""
        self._roster.choose(*keys.split())
        self._on_change()

    def rename(self, key: str) -> None:
        if name := _prompt("The student’s name", self._roster.rows[key].name):
            self._roster.rename(key, name)
            self._on_change()

    def give(self, key: str) -> None:
        """Ask whose the hand-in is, and move it to that student."""
        if line := self.line(key):
            question = f"Whose is {line.hand_in.source}? Type a name from the table, or a new one."
            if name := _prompt(question, line.hand_in.signature):
                self._open = self._roster.give(key, line.hand_in, name)
                self._on_change()

    def remove(self, key: str) -> None:
        self._removed = key, self._roster.rows[key], self._roster.league
        self._roster.remove(key)
        self._on_change()

    def put_back(self, _: str) -> None:
        """Undo the last removal."""
        if self._removed:
            (key, row, league), roster, self._removed = self._removed, self._roster, None
            roster.restore(roster.assignment, {**roster.rows, key: row}, league)
            self._on_change()
            self._focus(f"inspect {key}")

    def forget_removal(self) -> None:
        """Withdraw Undo, which would bring back grades or a league that are out of date."""
        self._removed = None

    def download_grades(self, _: str) -> None:
        text = gradebook.grades_csv(self._lines, self._roster.assignment)
        host.download(self._file_name("grades", "csv"), text, "text/csv")

    def download_feedback(self, _: str) -> None:
        data = feedback_zip(self._lines, self._roster.assignment)
        array = window.Uint8Array.new(len(data))
        array.assign(data)
        host.download(self._file_name("feedback", "zip"), array, "application/zip")

    def _file_name(self, stem: str, ending: str) -> str:
        is_whole = all(line.grade for line in self._lines)
        return f"{stem}{'' if is_whole else '-unfinished'}.{ending}"

    def _focus(self, *commands: str) -> None:
        """Focus the first of these buttons that can be seen."""
        for command in commands:
            for found in document.querySelectorAll(f'.class [data-do="{command}"]'):
                if found.offsetParent:
                    found.focus()
                    return


def _prompt(question: str, suggestion: str) -> str:
    answer = window.prompt(question, suggestion)
    return answer.strip() if isinstance(answer, str) else ""
