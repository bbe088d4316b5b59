"""One run at a time: its state, its progress and what it prints."""

import asyncio
import time
from collections.abc import Awaitable, Callable

from pyscript import window

from ttt.classroom.assignments.model import Assignment
from ttt.classroom.files import StudentFile
from ttt.classroom.grading import Grade, grade
from ttt.classroom.student import Student
from ttt.rules.marks import other
from ttt.web.view.dom import Painter, by_id
from ttt.workshop.markup import button, paragraph
from ttt.workshop.results import findings_html, verdict_html
from ttt.workshop.view.board_panel import BoardPanel
from ttt.workshop.view.console_panel import ConsolePanel
from ttt.workshop.view.sandbox import Sandbox, SandboxError

_SECONDS_APART = 0.2
_UNFINISHED_POSITIONS = 4520


class RunPanel:
    def __init__(self) -> None:
        self.board, self.console, self.paint = BoardPanel(), ConsolePanel(), Painter()
        self._subject = self._title = ""
        self._sandbox = Sandbox()
        self._run: asyncio.Task[None] | None = None
        self._progress: tuple[str, int, int, str] | None = None
        self._printed: list[str] = []  # Not yet shown.

    @property
    def is_running(self) -> bool:
        return self._run is not None and not (self._run.done() or self._run.cancelling())

    @property
    def title(self) -> str:
        """That of the run which is going on, or else an empty text."""
        return self._title if self.is_running else ""

    def is_running_for(self, subject: str) -> bool:
        return self.is_running and self._subject == subject

    def student(self, file: StudentFile, prints: bool = False, seed: int = 0) -> Student:
        show = self._printed.append if prints else lambda printed: None
        return Student(file, self._sandbox.connect, show, seed)

    async def grade(self, file: StudentFile, assignment: Assignment) -> Grade:
        def progress(what: str, done: int, total: int) -> None:
            is_slow = total == _UNFINISHED_POSITIONS and total - done < 100
            self.note_progress(what + ", where the emptiest boards are slow" * is_slow, done, total)

        progress("Starting Python", 0, 0)
        return await grade(self.student(file, prints=True), assignment, progress)

    def start(self, subject: str, title: str, work: Callable[[], Awaitable[bool]]) -> None:
        """It takes the place of any other run. `work` says whether it has gone well.

        `subject` is what the results will be about: "file", "assignment" or "class".
        """
        if not self._may_interrupt():
            return
        earlier = self._run
        self.stop()
        self.clear()
        self._subject, self._title = subject, title
        self.paint.html("verdict", paragraph(title))
        self._set_state("running")
        self._run = asyncio.create_task(self._oversee(work, earlier))
        self.come_into_view()

    def stop(self) -> None:
        if self._run and self._run.cancel():
            self._set_state("failed")
            self.paint.html("verdict", paragraph("Stopped."))

    def forget(self, subject: str) -> None:
        """That subject has been replaced, so its run and its results would mislead."""
        if self._subject == subject:
            self.stop()
        if not self.is_running or self._subject == subject:
            self.clear()

    def make_room(self) -> bool:
        """Clear the panel for something else than a run. False if a run has to go on."""
        if not self._may_interrupt():
            return False
        self.stop()
        self.clear()
        self.come_into_view()
        return True

    def note_edit(self, subject: str) -> None:
        if self._subject == subject:
            self.paint.show("outdated", True)

    def clear(self) -> None:
        self._subject = ""
        self.board.hide()
        self.console.hide()
        self.paint.show("outdated", False)
        self._printed.clear()
        for name in ("verdict", "findings", "afterword"):
            self.paint.html(name, "")
        by_id("printed").textContent = ""
        self.paint.show("printing", False)

    def come_into_view(self) -> None:
        by_id("run-panel").scrollTop = 0
        by_id("run-panel").scrollIntoView()

    def note_progress(self, what: str, done: int, total: int, detail: str = "") -> None:
        self._progress = what, done, total, detail

    def show_grade(self, grade: Grade, is_in_editor: bool, above: str) -> None:
        """`above` is HTML, to come before the verdict."""
        self.paint.html("verdict", above + verdict_html(grade, button("See how", "board")))
        lost = "<h2>A shortest lost game</h2>" * bool(grade.lost)
        self.paint.html("findings", findings_html(grade, is_in_editor) + lost)
        if grade.lost:
            names = {grade.lost.mark: grade.name, other(grade.lost.mark): "Opponent"}
            self.board.replay(names, grade.lost.game)

    def _may_interrupt(self) -> bool:
        """Work on a class takes minutes, so it is never ended without a word."""
        question = f"This is still running: {self._title}\nStop it?"
        return not self.is_running_for("class") or bool(window.confirm(question))

    async def _oversee(
        self, work: Callable[[], Awaitable[bool]], earlier: "asyncio.Task[None] | None"
    ) -> None:
        if earlier:
            await asyncio.wait([earlier])
        self._progress = None
        painting = asyncio.create_task(self._keep_painting())
        try:
            self._set_state("done" if await work() else "failed")
        except Exception as error:
            self.paint.html("verdict", paragraph(str(error), "alarm"))
            self._set_state("failed")
            if not isinstance(error, SandboxError):
                raise
        finally:
            painting.cancel()
            self.paint.show("work", False)
            if self._subject:
                self._show_printed()

    async def _keep_painting(self) -> None:
        """Answers and prints come by the thousand, so they are shown on a clock."""
        began = time.monotonic()
        while True:
            self._show_printed()
            self.paint.show("work", self._progress is not None)
            if self._progress:
                what, done, total, detail = self._progress
                count = f": {done:,} of {total:,}" * bool(total)
                self.paint.text("work-text", f"{what}{count} ({time.monotonic() - began:.0f} s)")
                self.paint.text("work-detail", detail)
                self.paint.attribute("work-done", "value", str(done / total) if total else None)
            await asyncio.sleep(_SECONDS_APART)

    def _show_printed(self) -> None:
        if self._printed:
            box = by_id("printed")
            self.paint.show("printing", True)
            box.append("".join(self._printed))
            box.scrollTop = box.scrollHeight
            self._printed.clear()

    def _set_state(self, state: str) -> None:
        self.paint.attribute("output", "data-run", state)
        self.paint.state("stop", "aria-disabled", state != "running")
