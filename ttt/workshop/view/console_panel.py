"""Show a running program in a console, and pass it the lines that the user types.

A worker cannot wait for a line unless the host sends special headers. After each line, the program
therefore runs again from its start, with the same random seed and all the lines so far. Only new
output is shown.
"""

import asyncio
import math
import random

from pyscript import when
from pyscript.js_modules import workshop_host as host

from ttt.classroom.faults import FaultError
from ttt.classroom.student import Student
from ttt.web.view.dom import Event, Painter, by_id
from ttt.workshop.console_text import ConsoleText

_REPAINT_SECONDS = 0.05


class ConsolePanel:
    def __init__(self) -> None:
        self._paint, self._text = Painter(), ConsoleText()
        self._lines: asyncio.Queue[str] = asyncio.Queue()  # A quick typist may get ahead.
        self._drawing: asyncio.TimerHandle | None = None

        @when("submit", "#console-form")
        def send(event: Event) -> None:
            event.preventDefault()
            self._lines.put_nowait(by_id("console-input").value)
            by_id("console-input").value = ""

    def hide(self) -> None:
        self._paint.show("console-panel", False)

    async def run(self, student: Student) -> FaultError | None:
        """Run the program to its end, and return the fault that ended it, if one did."""
        self._text, self._lines = ConsoleText(), asyncio.Queue()
        self._draw()
        self._paint.show("console-panel", True)
        self._paint.show("console-form", True)
        by_id("console-input").focus(preventScroll=True)
        request, typed = {"run": "person", "seed": random.getrandbits(30)}, list[str]()
        try:
            while True:
                replies = student.ask("", request, [{"typed": typed}], [math.inf], self._write)
                (reply,) = [one async for one in replies]
                if not (isinstance(reply.answer, dict) and reply.answer.get("is_waiting")):
                    return reply.fault
                typed.append(await self._lines.get())
                self._text.echo(typed[-1])
                self._write("")
        finally:
            self._draw()
            if by_id("console-input").matches(":focus"):
                by_id("console").focus(preventScroll=True)
            self._paint.show("console-form", False)
            await student.close()

    def _write(self, printed: str) -> None:
        self._text.write(printed)
        if not self._drawing:
            self._drawing = asyncio.get_running_loop().call_later(_REPAINT_SECONDS, self._draw)

    def _draw(self) -> None:
        self._drawing, box = None, by_id("console")
        host.updateChildren(box, self._text.html())
        box.scrollTop = box.scrollHeight
