"""Wires the workshop's parts together, and hands each event to one of them."""

import asyncio
from collections.abc import Callable

from pyscript import document, when, window
from pyscript.js_modules import workshop_host as host

from ttt import words
from ttt.classroom.assignments import DEFAULT, LESSONS, built_in
from ttt.classroom.assignments.model import Assignment
from ttt.classroom.assignments.reading import assignment_in
from ttt.classroom.assignments.table import AssignmentError
from ttt.classroom.files import StudentFile
from ttt.rules.catalog import NAMED
from ttt.web.view.dom import WINDOW, Element, Event, by_id, closest
from ttt.web.view.double_taps import DoubleTaps
from ttt.workshop.drafts import Drafts
from ttt.workshop.file_store import BUILT_IN_FILES, FileStore
from ttt.workshop.markup import AssignmentList
from ttt.workshop.reference import LIMITS, jobs_html
from ttt.workshop.roster import Roster
from ttt.workshop.storage import TextStorage
from ttt.workshop.view.actions import FileActions
from ttt.workshop.view.assignment_panel import AssignmentPanel
from ttt.workshop.view.class_panel import ClassPanel
from ttt.workshop.view.editor import Editor
from ttt.workshop.view.exchange import is_assignment, read_chosen, tell
from ttt.workshop.view.run_panel import RunPanel

_NEWS = {"own": "editor-news", "set": "draft-news", "class": "class-news"}  # By view.


class Workshop:
    def __init__(self) -> None:
        self._storage = TextStorage(host)
        store = self._store = FileStore(self._storage)
        self._drafts, self._roster = Drafts(self._storage), Roster()
        panel = self._panel = RunPanel()
        editor = self._editor = Editor(
            store, lambda: self._actions.test(), self._follow_file, lambda: panel.note_edit("file")
        )
        actions = self._actions = FileActions(panel, editor, store, self._roster)
        classes = self._classes = ClassPanel(panel, self._roster, actions.list_opponents)
        setting = self._setting = AssignmentPanel(panel, store, self._drafts)
        self._choices = AssignmentList([])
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
            "run": lambda _: actions.run(),
            "test": lambda _: actions.test(),
            "retest": self._test_by,
            "play": lambda _: actions.play(),
            "stop": lambda _: panel.stop(),
            "board": lambda _: panel.board.come_into_view(),
            "step": panel.board.step,
            "try": lambda _: setting.try_it(),
            "download_draft": setting.download,
            "copy_draft": lambda _: asyncio.ensure_future(setting.copy()),
            "delete_draft": setting.delete,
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
            is_field = closest(event.target, "select, input, textarea, .editor")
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

        @when("change", "#own-assignment")
        def choose(event: Event) -> None:
            self._editor.set_assignment(self._choices.chosen(event.target.value))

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
            if self._roster.grades or self._roster.games or not self._storage.is_saved:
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
            view = document.body.dataset.view
            files = [(is_assignment(one), await read_chosen(one)) for one in chosen]
            for file in (file for is_toml, file in files if is_toml):
                self._take_assignment(view, file)
            take = {"set": self._setting.take_solutions, "class": self._classes.take}
            if code := [file for is_toml, file in files if not is_toml]:
                take.get(view, self._editor.take)(code)

        if chosen:
            asyncio.ensure_future(read())  # noqa: RUF006 - the browser's promise keeps it

    def _take_assignment(self, view: str, file: StudentFile) -> None:
        try:
            if view == "set" and not file.problem:
                self._setting.take_assignment(file)  # A wrong one is opened too, to be mended.
            elif view == "class":
                self._classes.set_assignment(assignment_in(file))
            else:
                self._editor.open(self._store.work_on(assignment_in(file)))
        except AssignmentError as error:
            tell(_NEWS[view], f"{file.name} cannot be used. {error}", is_problem=True)

    def _test_by(self, name: str) -> None:
        self._editor.set_assignment(built_in(name))
        self._actions.test()

    def _open_lesson(self, name: str) -> None:
        self._show_view("own")
        self._editor.open(name)
        by_id("lesson").open = True
        by_id("file").focus()

    def _read(self, name: str) -> None:
        if name in self._roster.files:
            self._show_view("own")
            self._editor.take([self._roster.files[name]], self._roster.assignment)

    def _show_view(self, view: str) -> None:
        if view == "set":
            self._setting.show(self._editor.assignment)
        elif view == "class":
            if document.body.dataset.view == "set" and self._setting.assignment:
                self._classes.suggest_assignment(self._setting.assignment)
            self._classes.list_assignments(self._teachers_assignments())
        else:
            self._list_assignments()
        if {view, document.body.dataset.view} == {"own", "set"}:
            self._panel.forget("file" if view == "set" else "assignment")
        document.body.dataset.view = view
        for button in document.querySelectorAll(".views button"):
            is_chosen = button.getAttribute("data-do") == f"view {view}"
            button.setAttribute("aria-pressed", str(is_chosen).lower())

    def _follow_file(self) -> None:
        """The editor has other code now, or another assignment."""
        assignment = self._editor.assignment
        is_lesson = assignment.name in (*LESSONS, DEFAULT)
        self._panel.forget("file")
        self._actions.list_opponents()
        self._list_assignments()
        self._classes.suggest_assignment(built_in(DEFAULT) if is_lesson else assignment)
        document.body.toggleAttribute("data-plays", is_lesson or assignment.has_bot)
        if assignment.name in LESSONS:
            by_id("rules").value = "ultimate" if assignment.has_match else "classic"
        if assignment.has_match:
            by_id("opponent").value = "level easy"

    def _list_assignments(self) -> None:
        self._choices = AssignmentList([*self._teachers_assignments(), self._editor.assignment])
        self._panel.paint.html("own-assignment", self._choices.html)
        self._panel.paint.show("own-choice", self._editor.name not in BUILT_IN_FILES)
        by_id("own-assignment").value = self._choices.value_of(self._editor.assignment)

    def _teachers_assignments(self) -> list[Assignment]:
        return [*self._drafts.valid().values(), *self._store.teachers_assignments()]


def start() -> None:
    options = [f'<option value="{rules.name}">{words.title(rules)}</option>' for rules in NAMED]
    by_id("rules").innerHTML = by_id("league-rules").innerHTML = "".join(options)
    by_id("limits").textContent = LIMITS
    by_id("jobs").innerHTML = jobs_html()
    if window.location.pathname.endswith("/index.html"):  # Then the host may serve no folder.
        by_id("back").href += "index.html"
    workshop = Workshop()
    workshop.listen_for_taps()
    workshop.listen_for_files()
    host.ready()
