"""Connect the workshop's parts, and hand each event to one of them."""

import asyncio
from collections.abc import Awaitable, Callable

from pyscript import document, when, window
from pyscript.ffi import create_proxy
from pyscript.js_modules import workshop_host as host

from ttt import words
from ttt.classroom.assignments import DEFAULT, LESSONS, built_in
from ttt.classroom.assignments.model import Assignment
from ttt.classroom.assignments.reading import assignment_in
from ttt.classroom.assignments.table import AssignmentError
from ttt.classroom.files import StudentFile
from ttt.classroom.hand_ins.uploads import is_clutter
from ttt.classroom.limits import ZIP_FILES
from ttt.rules.catalog import NAMED
from ttt.web.view.board import cell_at
from ttt.web.view.dom import WINDOW, Element, Event, by_id, closest
from ttt.web.view.double_taps import DoubleTaps
from ttt.workshop.drafts import Drafts
from ttt.workshop.file_store import BUILT_IN_FILES, FileStore
from ttt.workshop.markup import LIMITS_TEXT, AssignmentList, jobs_html
from ttt.workshop.storage import TextStorage
from ttt.workshop.view.actions import FileActions
from ttt.workshop.view.assignment_panel import AssignmentPanel
from ttt.workshop.view.class_panel import ClassPanel
from ttt.workshop.view.editor import Editor
from ttt.workshop.view.exchange import is_assignment, read_chosen, tell
from ttt.workshop.view.run_panel import RunPanel

# Each view shows its messages in the element with this id.
_NEWS = {"own": "editor-news", "set": "draft-news", "class": "class-news"}


class Workshop:
    """The workshop has three views, of which one is shown at a time.

    "own" is the student's editor, "set" is where a teacher sets an assignment, and "class" is where
    a teacher grades.
    """

    def __init__(self) -> None:
        self._storage = TextStorage(host)
        store = self._store = FileStore(self._storage)
        self._drafts = Drafts(self._storage)
        panel = self._panel = RunPanel()
        editor = self._editor = Editor(
            store, lambda: self._actions.test(), self._follow_file, lambda: panel.note_edit("file")
        )
        class_panel = self._class_panel = ClassPanel(panel, lambda: self._actions.list_opponents())
        actions = self._actions = FileActions(panel, editor, store, class_panel.grades)
        assignment_panel = self._assignment_panel = AssignmentPanel(panel, store, self._drafts)
        self._choices = AssignmentList([])
        self._double_taps, self._by_finger = DoubleTaps(), False
        self._is_clutter = create_proxy(is_clutter)
        # The first word of a button's `data-do` chooses a command, which gets the rest.
        self._commands: dict[str, Callable[[str], object]] = {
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
            "retest": self._test_with,
            "play": lambda _: actions.play(),
            "stop": lambda _: panel.stop(),
            "board": lambda _: panel.board.come_into_view(),
            "step": panel.board.step,
            "try": lambda _: assignment_panel.try_it(),
            "download_draft": assignment_panel.download,
            "copy_draft": lambda _: asyncio.ensure_future(assignment_panel.copy()),
            "delete_draft": assignment_panel.delete,
            "copy_in": self._copy_to_editor,
            **class_panel.commands,
        }
        editor.resume()

    async def resume(self) -> None:
        """Load the class. Then open the link in the address, or the class if that was in view."""
        await self._class_panel.saved.load()
        if not self._editor.take_link() and window.history.state == "class":
            self._show_view("class")

    def listen_for_taps(self) -> None:
        @when("pointerdown", document)
        def press(event: Event) -> None:
            self._by_finger = event.pointerType == "touch"

        @when("mousedown", document)
        def ignore_stray_tap(event: Event) -> None:
            # A list or a phone's keyboard opens before the click, so the click is too late.
            is_field = closest(event.target, "select, input, textarea, .editor")
            if is_field and self._double_taps.is_stray(event, "field", self._by_finger):
                event.preventDefault()

        @when("click", document)
        def click(event: Event) -> None:
            self._click(event)

    def listen_for_files(self) -> None:
        @when("change", "input[type=file]")
        def pick(event: Event) -> None:
            files = [(one.webkitRelativePath or one.name, one) for one in event.target.files]
            self._spawn(self._take(files))
            event.target.value = ""  # Otherwise the same file could not be chosen again.

        @when("dragover", document)
        @when("drop", document)
        def drop(event: Event) -> None:
            if "Files" in event.dataTransfer.types:
                event.preventDefault()
                if event.type == "drop":
                    found = host.droppedFiles(event.dataTransfer, self._is_clutter, ZIP_FILES)
                    self._spawn(take_dropped(found))

        async def take_dropped(found: Awaitable[list[Element]]) -> None:
            await self._take([(one.path.lstrip("/"), one.file) for one in await found])

    def listen_to_the_page(self) -> None:
        @when("change", "#own-assignment")
        def choose(event: Event) -> None:
            self._editor.set_assignment(self._choices.chosen(event.target.value))

        @when("hashchange", WINDOW)
        def follow_link(_: Event) -> None:
            if self._editor.take_link():
                self._show_view("own")

        @when("beforeunload", WINDOW)
        def ask_before_leaving(event: Event) -> None:
            if self._class_panel.would_lose_work or not self._storage.is_saved:
                event.preventDefault()

    def _click(self, event: Event) -> None:
        control = cell_at(event.target) or closest(event.target, "button, a, summary")
        if not control:
            return
        is_square = control.hasAttribute("data-row")
        asks = "square" if is_square else control.getAttribute("data-do") or "other"
        command, _, value = asks.partition(" ")
        if self._double_taps.is_stray(event, asks, self._by_finger):
            event.preventDefault()
            return
        may_repeat = command in ("step", "neighbour")
        if is_square:
            may_repeat = self._panel.board.tap(control, self._by_finger and bool(event.detail))
        elif command in self._commands:
            self._commands[command](value)
        self._double_taps.note(event, asks, may_repeat)

    def _spawn(self, work: Awaitable[None]) -> None:
        asyncio.ensure_future(work)  # noqa: RUF006 - the browser's promise keeps it

    async def _take(self, files: list[tuple[str, Element]]) -> None:
        """Hand files to the view that is shown. Each is a path and a JavaScript `File`."""
        view = document.body.dataset.view
        chosen = [file for path, file in files if "/" not in path]
        for file in filter(is_assignment, chosen):
            self._take_assignment(view, await read_chosen(file))
        rest = [(path, file) for path, file in files if "/" in path or not is_assignment(file)]
        if view == "class" and rest:
            await self._class_panel.intake.take(rest)
        elif len(chosen) < len(files):
            tell(_NEWS[view], "Drop the files in the folder. Only A class takes folders.", True)
        elif rest:
            take = self._assignment_panel.take_solutions if view == "set" else self._editor.take
            take([await read_chosen(file) for _, file in rest])

    def _take_assignment(self, view: str, file: StudentFile) -> None:
        try:
            if view == "set" and not file.problem:
                self._assignment_panel.take_assignment(file)  # A wrong file opens too.
            elif view == "class":
                self._class_panel.set_assignment(assignment_in(file))
            else:
                self._editor.open(self._store.work_on(assignment_in(file)))
        except AssignmentError as error:
            tell(_NEWS[view], f"{file.name} cannot be used. {error}", is_problem=True)

    def _test_with(self, name: str) -> None:
        self._editor.set_assignment(built_in(name))
        self._actions.test()

    def _open_lesson(self, name: str) -> None:
        self._show_view("own")
        self._editor.open(name)
        by_id("lesson").open = True
        by_id("file").focus()

    def _copy_to_editor(self, key: str) -> None:
        if line := self._class_panel.grades.line(key):
            beside = [StudentFile(name, text) for name, text in line.file.beside.items()]
            self._show_view("own")
            self._editor.take([*beside, line.file], self._class_panel.assignment)

    def _show_view(self, view: str) -> None:
        if view == "set":
            self._assignment_panel.show(self._editor.assignment)
        elif view == "class":
            if document.body.dataset.view == "set" and self._assignment_panel.assignment:
                self._class_panel.suggest_assignment(self._assignment_panel.assignment)
            self._class_panel.list_assignments(self._teachers_assignments())
        else:
            self._list_assignments()
        if {view, document.body.dataset.view} == {"own", "set"}:
            self._panel.forget("file" if view == "set" else "assignment")
        document.body.dataset.view = view
        window.history.replaceState(view, "")
        for button in document.querySelectorAll(".views button"):
            is_chosen = button.getAttribute("data-do") == f"view {view}"
            button.setAttribute("aria-pressed", str(is_chosen).lower())

    def _follow_file(self) -> None:
        """Update the other panels after the editor has got another file or assignment."""
        assignment = self._editor.assignment
        is_lesson = assignment.name in (*LESSONS, DEFAULT)
        self._panel.forget("file")
        self._actions.list_opponents()
        self._list_assignments()
        self._class_panel.suggest_assignment(built_in(DEFAULT) if is_lesson else assignment)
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


async def start() -> None:
    options = [f'<option value="{rules.name}">{words.title(rules)}</option>' for rules in NAMED]
    by_id("rules").innerHTML = by_id("league-rules").innerHTML = "".join(options)
    by_id("limits").textContent = LIMITS_TEXT
    by_id("jobs").innerHTML = jobs_html()
    if window.location.pathname.endswith("/index.html"):  # The host may not serve folders.
        by_id("back").href += "index.html"
    workshop = Workshop()
    await workshop.resume()
    workshop.listen_for_taps()
    workshop.listen_for_files()
    workshop.listen_to_the_page()
    host.ready()
