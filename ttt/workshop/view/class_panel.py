"""Run the view called A class, which owns the roster and grades it."""

from collections.abc import Callable, Iterable

from pyscript import when, window

from ttt.classroom.assignments import DEFAULT, LESSONS
from ttt.classroom.assignments.model import Assignment
from ttt.classroom.gradebook import GradeLine
from ttt.classroom.grading import Grade, grade_side_by_side
from ttt.classroom.roster import Roster
from ttt.web.view.dom import Event, by_id
from ttt.workshop.markup import AssignmentList, paragraph
from ttt.workshop.view.grades_panel import GradesPanel
from ttt.workshop.view.intake_panel import IntakePanel
from ttt.workshop.view.league_panel import LeaguePanel
from ttt.workshop.view.run_panel import RunPanel
from ttt.workshop.view.saved_class import SavedClass

_GRADING = "Grading the class…"


class ClassPanel:
    def __init__(self, panel: RunPanel, on_change: Callable[[], None]) -> None:
        self._panel, self._on_change = panel, on_change
        roster = self._roster = Roster()
        self._listed, self._choices = roster.assignment, AssignmentList([])
        self.saved = SavedClass(roster, self._follow_storage)
        intake = self.intake = IntakePanel(roster, self._changed_beyond_undo, self._follow_links)
        grades = self.grades = GradesPanel(roster, self._changed)
        league = self._league = LeaguePanel(panel, roster, self._changed_beyond_undo)
        self.commands: dict[str, Callable[[str], object]] = {
            "add_links": intake.add_pasted,
            "use_columns": intake.use_columns,
            "cancel_columns": intake.cancel_columns,
            "read_again": intake.read_again,
            "grade": self._start_grading,
            "clear": self._clear,
            "inspect": grades.inspect,
            "neighbour": grades.step,
            "choose": grades.choose,
            "rename": grades.rename,
            "give": grades.give,
            "remove": grades.remove,
            "put_back": grades.put_back,
            "csv": grades.download_grades,
            "feedback": grades.download_feedback,
            "league": self._start_league,
            "standings": league.download,
            "games": league.list_games,
            "watch": league.watch,
        }

        @when("change", "#class-assignment")
        def choose(event: Event) -> None:
            self.set_assignment(self._choices.chosen(event.target.value))

    @property
    def assignment(self) -> Assignment:
        return self._roster.assignment

    @property
    def would_lose_work(self) -> bool:
        """Say whether closing the page would lose work."""
        return (
            self._panel.is_running_for("class") or self.intake.is_waiting or not self.saved.is_saved
        )

    def list_assignments(self, teachers: Iterable[Assignment]) -> None:
        self._listed = self._roster.assignment
        self._choices = AssignmentList([*teachers, self._listed])
        self._panel.paint.html("class-assignment", self._choices.html)
        by_id("class-assignment").value = self._choices.value_of(self._listed)

    def suggest_assignment(self, assignment: Assignment) -> None:
        """Use the assignment that the teacher was looking at, unless the class has students."""
        if not self._roster.rows and assignment != self._roster.assignment:
            self._roster.set_assignment(assignment)
            self.grades.forget_removal()

    def set_assignment(self, assignment: Assignment) -> None:
        has_grades = any(row.grades for row in self._roster.rows.values())
        question = "Grade by another assignment, and forget these grades?"
        if assignment != self._roster.assignment and (not has_grades or window.confirm(question)):
            self._panel.forget("class")
            self._roster.set_assignment(assignment)
            self.grades.forget_removal()
            self._changed()
        self.list_assignments(self._choices.teachers)

    def _clear(self, _: str) -> None:
        if window.confirm("Delete this class and its results from this device?"):
            self._panel.forget("class")
            self._roster.clear()
            self.saved.save(is_cleared=True)
            self.grades.forget_removal()
            self.intake.forget()

    def _start_grading(self, _: str) -> None:
        # Grading that is under way goes on to any hand-in that has come since.
        if self._is_ready(1, "Add some files or links first.") and self._panel.title != _GRADING:
            self._panel.start("class", _GRADING, self._grade)

    def _start_league(self, _: str) -> None:
        if self._is_ready(2, "A league needs two students or more."):
            self._league.start()

    def _is_ready(self, students: int, advice: str) -> bool:
        is_read = self.intake.finish()
        is_ready = is_read and len(self.grades.lines) >= students
        if not is_ready and self._panel.make_room():
            self._panel.paint.html(
                "verdict", paragraph(advice if is_read else "Choose the columns first.")
            )
            self.intake.finish()
        return is_ready

    async def _grade(self) -> bool:
        """Grade the students who have no grade. If all have one, grade everybody again."""
        lines = self._ungraded() or [one for one in self.grades.lines if not one.file.problem]
        while lines:
            await self._grade_these(lines)
            lines = self._ungraded()
        verdict = "Choose a student in the table to see their mistakes and their code."
        self._panel.paint.html("verdict", paragraph(verdict))
        by_id("grades").scrollIntoView()
        return True

    async def _grade_these(self, lines: list[GradeLine]) -> None:
        panel, waiting = self._panel, set(range(len(lines)))

        def progress(number: int, what: str, done: int, total: int) -> None:
            if number == min(waiting):
                now = f"{lines[number].label}: {what}" + f", {done:,} of {total:,}" * bool(total)
                panel.note_progress("Graded", len(lines) - len(waiting), len(lines), now)

        def keep(number: int, grade: Grade) -> None:
            waiting.remove(number)
            self._roster.set_grade(lines[number].key, lines[number].hand_in.key, grade)
            self._changed()

        progress(0, "Starting Python", 0, 0)
        students = (panel.student(line.file) for line in lines)
        # The page itself keeps one core busy, as the referee.
        cores = max(window.navigator.hardwareConcurrency - 1, 1)
        await grade_side_by_side(students, self._roster.assignment, cores, progress, keep)

    def _ungraded(self) -> list[GradeLine]:
        return [line for line in self.grades.lines if not line.grade]

    def _follow_links(self, named: list[Assignment | None], is_new_class: bool) -> list[str]:
        """Compare the assignments in the students' links with the class's, and return any news.

        A student could edit the assignment in a link, so a new class takes one from the links only
        if they all agree on it.
        """
        current = self._roster.assignment
        others = [one for one in named if one and one.name not in LESSONS and one != current]
        if not others:
            return []
        news = f"Links that are for another assignment, {others[0].title}: {len(others)}."
        if is_new_class and current.name == DEFAULT and named.count(others[0]) == len(named):
            self._roster.set_assignment(others[0])
            news = f"The links are for {others[0].title}, so the class is graded by that."
        self.list_assignments([*self._choices.teachers, *(one for one in others if not one.name)])
        return [news]

    def _changed_beyond_undo(self) -> None:
        """Note new students or a new league. Undo of a removal would restore outdated ones."""
        self.grades.forget_removal()
        self._changed()

    def _follow_storage(self) -> None:
        if self._roster.assignment != self._listed or not self._roster.rows:
            self._panel.forget("class")
            self.list_assignments(self._choices.teachers)
        self.grades.forget_removal()
        self._paint()

    def _changed(self) -> None:
        self.saved.save()
        self._paint()

    def _paint(self) -> None:
        self.grades.paint()
        self._on_change()
