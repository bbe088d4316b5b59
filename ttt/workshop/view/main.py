"""Wires the workshop's parts together, and hands each event to one of them."""

import asyncio
from collections.abc import Callable
from pathlib import Path

from pyscript import document, when, window
from pyscript.js_modules import workshop_host as host

from ttt import words
from ttt.rules.catalog import NAMED
from ttt.web.view.dom import WINDOW, Element, Event, by_id, closest
from ttt.web.view.double_taps import DoubleTaps
from ttt.workshop.file_store import FileStore
from ttt.workshop.lessons import read_lessons
from ttt.workshop.results import LIMITS
from ttt.workshop.roster import Roster
from ttt.workshop.view.actions import FileActions
from ttt.workshop.view.class_panel import ClassPanel
from ttt.workshop.view.editor import Editor
from ttt.workshop.view.run_panel import RunPanel
from ttt.workshop.view.uploads import read_chosen


class Workshop:
    def __init__(self) -> None:
        store = FileStore(host, read_lessons(Path("lessons.toml").read_text("utf-8")))
        self._panel, self._roster = RunPanel(), Roster()
        actions = self._actions = FileActions(self._panel, store, self._roster)
        classes = self._classes = ClassPanel(self._panel, self._roster, actions.list_opponents)
        editor = self._editor = Editor(store, lambda: actions.test(editor.file), self._follow_file)
        self._double_taps, self._by_finger = DoubleTaps(), False
        # By the first word of a button's `data-do`. Each gets the rest.
        self._jobs: dict[str, Callable[[str], object]] = {
            "view": self._show_view,
            "pick": lambda picker: by_id(picker).click(),
            "download": editor.download,
            "share": editor.share,
            "copy": lambda _: asyncio.ensure_future(editor.copy()),
            "discard": editor.discard,
            "open": self._open_lesson,
            "line": editor.go_to_line,
            "test": lambda _: actions.test(editor.file),
            "play": lambda _: actions.play(editor.file),
            "stop": lambda _: self._panel.stop(),
            "board-panel": lambda _: self._panel.board.come_into_view(),
            "step": self._panel.board.step,
            "add_links": classes.add_links,
            "remove": classes.remove,
            "clear": classes.clear,
            "grade": classes.grade,
            "league": classes.league,
            "csv": classes.download,
            "inspect": classes.inspect,
            "games": classes.list_games,
            "watch": classes.watch,
            "read": self._read,
        }
        editor.resume()
        editor.take_link()

    def listen_for_taps(self) -> None:
        @when("pointerdown", document)
        def press(event: Event) -> None:
            self._by_finger = event.pointerType == "touch"

        @when("mousedown", document)
        def spare_fields(event: Event) -> None:
            # A list opens, and a phone's keyboard, before there is a click to turn down.
            is_field = closest(event.target, "select, input, textarea, #editor")
            if is_field and self._double_taps.is_stray(event, "field", self._by_finger):
                event.preventDefault()

        @when("click", document)
        def click(event: Event) -> None:
            self._click(event)

    def listen_for_files(self) -> None:
        @when("change", "input[type=file]")
        def pick(event: Event) -> None:
            self._take(list(event.target.files))
            event.target.value = ""  # Or choosing the same file again would be no change.

        @when("dragover", document)
        @when("drop", document)
        def drop(event: Event) -> None:
            if "Files" in event.dataTransfer.types:
                event.preventDefault()
                self._take(list(event.dataTransfer.files) if event.type == "drop" else [])

        @when("hashchange", WINDOW)
        def follow_link(_: Event) -> None:
            if self._editor.take_link():
                self._show_view("own")

        @when("beforeunload", WINDOW)
        def ask_before_leaving(event: Event) -> None:
            if self._roster.grades or self._roster.games or self._editor.has_unsaved_work:
                event.preventDefault()

    def _click(self, event: Event) -> None:
        control = closest(event.target, "button, a, summary")
        if not control:
            return
        is_square = control.hasAttribute("data-row")
        asks = "square" if is_square else control.getAttribute("data-do") or "other"
        job, _, value = asks.partition(" ")
        if self._double_taps.is_stray(event, asks, self._by_finger):
            event.preventDefault()
            return
        may_repeat = job == "step"
        if is_square:
            may_repeat = self._panel.board.tap(control, self._by_finger and bool(event.detail))
        elif job in self._jobs:
            self._jobs[job](value)
        self._double_taps.note(event, asks, may_repeat)

    def _take(self, chosen: list[Element]) -> None:
        async def read() -> None:
            part = self._classes if document.body.dataset.view == "class" else self._editor
            part.take([await read_chosen(file) for file in chosen])

        if chosen:
            asyncio.ensure_future(read())  # noqa: RUF006 - the browser's promise keeps it

    def _open_lesson(self, name: str) -> None:
        self._show_view("own")
        self._editor.open(name)
        by_id("lesson").open = True
        by_id("file").focus()

    def _read(self, name: str) -> None:
        if name in self._roster.files:
            self._show_view("own")
            self._editor.take([self._roster.files[name]])

    def _show_view(self, view: str) -> None:
        document.body.dataset.view = view
        for button in document.querySelectorAll(".views button"):
            is_chosen = button.getAttribute("data-do") == f"view {view}"
            button.setAttribute("aria-pressed", str(is_chosen).lower())

    def _follow_file(self) -> None:
        """What was shown is about another file."""
        if not self._panel.is_running:
            self._panel.clear()
        self._actions.list_opponents()
        if lesson := self._editor.store.lessons.get(self._editor.name):
            by_id("rules").value = lesson.rules


def start() -> None:
    options = [f'<option value="{rules.name}">{words.title(rules)}</option>' for rules in NAMED]
    by_id("rules").innerHTML = by_id("league-rules").innerHTML = "".join(options)
    by_id("limits").textContent = LIMITS
    if window.location.pathname.endswith("/index.html"):  # Then the host may serve no folder.
        by_id("back").href += "index.html"
    workshop = Workshop()
    workshop.listen_for_taps()
    workshop.listen_for_files()
    host.ready()
