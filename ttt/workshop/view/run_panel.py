"""One run at a time: its state, its progress and what it prints."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from functools import cached_property

from ttt.classroom.answer_key import Solved, solve_classic
from ttt.classroom.files import StudentFile
from ttt.classroom.grading import Grade
from ttt.classroom.student import Student
from ttt.rules.marks import other
from ttt.web.view.dom import Painter, by_id
from ttt.workshop.results import findings_html, paragraph, verdict_html
from ttt.workshop.view.board_panel import BoardPanel
from ttt.workshop.view.sandbox import Sandbox, SandboxError

_SECONDS_APART = 0.2


class RunPanel:
    def __init__(self) -> None:
        self.board, self.paint = BoardPanel(), Painter()
        self._sandbox = Sandbox()
        self._run: asyncio.Task[None] | None = None
        self._progress: tuple[str, int, int] | None = None
        self._printed: list[str] = []  # Not yet shown.

    @cached_property
    def key(self) -> list[Solved]:
        return solve_classic()

    @property
    def is_running(self) -> bool:
        return self._run is not None and not self._run.done()

    def student(self, file: StudentFile, prints: bool = False, seed: int = 0) -> Student:
        show = self._printed.append if prints else lambda printed: None
        return Student(file, self._sandbox.connect, show, seed)

    def start(self, title: str, work: Callable[[], Awaitable[bool]]) -> None:
        """It takes the place of any other run. `work` says whether it has gone well."""
        earlier = self._run
        self.stop()
        self.clear()
        self.paint.html("verdict", paragraph(title))
        self._set_state("running")
        self._run = asyncio.create_task(self._oversee(work, earlier))
        self.come_into_view()

    def stop(self) -> None:
        if self._run and self._run.cancel():
            self._set_state("failed")
            self.paint.html("verdict", paragraph("Stopped."))

    def clear(self) -> None:
        self.board.hide()
        self._printed.clear()
        for name in ("verdict", "findings", "afterword"):
            self.paint.html(name, "")
        by_id("printed").textContent = ""
        self.paint.show("printing", False)

    def come_into_view(self) -> None:
        by_id("run-panel").scrollTop = 0
        by_id("run-panel").scrollIntoView()

    def note_progress(self, what: str, done: int, total: int) -> None:
        self._progress = what, done, total

    def show_grade(self, grade: Grade, is_in_editor: bool, above: str) -> None:
        """`above` is HTML, to come before the verdict."""
        self.paint.html("verdict", above + verdict_html(grade))
        self.paint.html("findings", findings_html(grade, is_in_editor))
        if grade.lost:
            names = {grade.lost.mark: grade.name, other(grade.lost.mark): "Opponent"}
            self.board.replay(names, grade.lost.game)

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
            self._show_printed()

    async def _keep_painting(self) -> None:
        """Answers and prints come by the thousand, so they are shown on a clock."""
        began = time.monotonic()
        while True:
            self._show_printed()
            self.paint.show("work", self._progress is not None)
            if self._progress:
                what, done, total = self._progress
                count = f": {done:,} of {total:,}" * bool(total)
                self.paint.text("work-text", f"{what}{count} ({time.monotonic() - began:.0f} s)")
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
