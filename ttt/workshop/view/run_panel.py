"""Run one job at a time, and show its progress, its output and its result."""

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

_REPAINT_SECONDS = 0.2
_UNFINISHED_POSITIONS = 4520  # Classic has this many positions in which a move can be made.


class RunPanel:
    def __init__(self) -> None:
        self.board, self.console, self.paint = BoardPanel(), ConsolePanel(), Painter()
        self._subject = self._title = ""
        self._sandbox = Sandbox()
        self._run: asyncio.Task[None] | None = None
        self._progress: tuple[str, int, int, str] | None = None
        self._printed: list[str] = []  # This output has not been shown yet.

    @property
    def is_running(self) -> bool:
        return self._run is not None and not (self._run.done() or self._run.cancelling())

    @property
    def title(self) -> str:
        """Return the title of the run that is going on, or an empty text if there is none."""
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
        """Start `work` in place of any other run. `work` returns whether it has gone well.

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
        """Stop the run about `subject`, which has been replaced, and clear any finished results."""
        if self._subject == subject:
            self.stop()
        if not self.is_running or self._subject == subject:
            self.clear()

    def make_room(self) -> bool:
        """Clear the panel for other content. Return False if the user lets a run go on."""
        if not self._may_interrupt():
            return False
        self.stop()
        self.clear()
        self.come_into_view()
        return True

    def note_edit(self, subject: str) -> None:
        """Mark the results as outdated if they are about `subject`."""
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
        """Show a grade, with the HTML in `above` before its verdict."""
        self.paint.html("verdict", above + verdict_html(grade, button("See how", "board")))
        lost = "<h2>A shortest lost game</h2>" * bool(grade.lost)
        self.paint.html("findings", findings_html(grade, is_in_editor) + lost)
        if grade.lost:
            names = {grade.lost.mark: grade.name, other(grade.lost.mark): "Opponent"}
            self.board.replay(names, grade.lost.game)

    def _may_interrupt(self) -> bool:
        """Say whether the run may be stopped. Work on a class takes minutes, so ask first."""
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
        """Paint progress and output on a timer, since they change thousands of times in a run."""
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
            await asyncio.sleep(_REPAINT_SECONDS)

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
