"""Run the student's editor, and open, save, download and share its files."""

import asyncio
from collections.abc import Callable

from pyscript import when, window
from pyscript.ffi import create_proxy
from pyscript.js_modules import workshop_host as host

from ttt.classroom.assignments import DEFAULT, LESSONS, built_in
from ttt.classroom.assignments.model import Assignment
from ttt.classroom.files import StudentFile, main_files, with_imports_among
from ttt.classroom.link import CodeLink, read_link, write_link
from ttt.classroom.text import listed
from ttt.web.view.dom import WINDOW, Event, Painter, by_id
from ttt.workshop.file_store import BUILT_IN_FILES, EXERCISE, FileStore
from ttt.workshop.markup import built_in_label, instructions_html, option_group
from ttt.workshop.view.exchange import UNSAVED, copy_link, page_address, tell

_MAY_BE_ERASED = (
    "This browser may erase your files, as Safari does after a week away."
    " Download keeps a copy that is safe."
)
_RETURNED = "You have opened this link before, and this is your work on it."


class Editor:
    def __init__(
        self,
        store: FileStore,
        on_test: Callable[[], None],
        on_open: Callable[[], None],
        on_edit: Callable[[], None],
    ) -> None:
        """Create the editor. It calls `on_open` whenever it gets another file or assignment."""
        self.name = ""
        self._store, self._storage = store, store.storage
        self._keeping: asyncio.Task[None] | None = None
        self._on_open, self._on_edit, self._paint = on_open, on_edit, Painter()
        self._code = host.createEditor(
            by_id("editor"), create_proxy(self._save), create_proxy(on_test)
        )
        by_id("author").value = self._storage.read("author")

        @when("change", "#file")
        def choose(event: Event) -> None:
            self.open(event.target.value)

        @when("input", "#author")
        def sign(event: Event) -> None:
            self._storage.write("author", event.target.value)
            self._show_link()

        @when("storage", WINDOW)
        def follow_other_tab(event: Event) -> None:
            if event.key == f"{self._storage.prefix}file:{self.name}" and event.newValue:
                self._code.follow(store.text(self.name))
                on_edit()
            self.list_files()

    @property
    def file(self) -> StudentFile:
        return self._store.file(self.name, self._code.text())

    @property
    def assignment(self) -> Assignment:
        return self._store.assignment(self.name)

    def resume(self) -> None:
        """Open the file that was open last, or else the first lesson."""
        last = self._storage.read("open")
        self.open(last if last in self._store.names() else LESSONS[0])

    def open(self, name: str) -> None:
        self.name = name
        self._code.open(self._store.text(name))
        self._storage.write("open", name)
        self._show_assignment()
        self._tell("")

    def set_assignment(self, assignment: Assignment) -> None:
        """Change the file's assignment. A built-in file keeps its own, so a copy gets this one."""
        if self.name in BUILT_IN_FILES:
            self.open(
                self._store.add(StudentFile(f"my_{self.file.name}", self._code.text()), assignment)
            )
        else:
            self._store.set_assignment(self.name, assignment)
            self._show_assignment()

    def take(self, files: list[StudentFile], assignment: Assignment | None = None) -> None:
        """Add each file under a name of its own, so that no work is overwritten, and open one.

        With no `assignment`, the files are for the exercise that is open.
        """
        exercise = built_in(DEFAULT) if self.assignment.name in LESSONS else self.assignment
        # The last one is opened, so the parts of a program come before its main file.
        programs = {file.text for file in main_files(with_imports_among(files))}
        fit = sorted(
            (one for one in files if not one.problem), key=lambda one: one.text in programs
        )
        names = [self._store.add(file, assignment or exercise) for file in fit]
        news = [f"{file.name}: {file.problem}" for file in files if file.problem]
        if names:
            self.open(names[-1])
            news.append(f"Opened {', '.join(names)}. Your other files are as they were.")
        if any("\ufffd" in file.text for file in files):
            news.append("Some letters were not saved as UTF-8, and show as \ufffd.")
        self._tell("\n".join(news), is_problem=len(names) < len(files))

    def take_link(self) -> bool:
        """Open the link in the address, and say whether there was one."""
        try:
            link = read_link(window.location.hash)
        except ValueError as error:
            self._tell(f"That link cannot be opened. {error}", is_problem=True)
            return True
        if link:
            self.open(self._store.open_link(link))
            if link.code is not None:
                whose = f"the code of {link.author}" if link.author else "the link's code"
                opened = f"Opened {whose}. Your other files are as they were."
                self._tell(opened if self._store.text(self.name) == link.code else _RETURNED)
            if self._storage.is_saved:  # Otherwise only the address has the link's code.
                window.history.replaceState(None, "", page_address())
        return link is not None

    def download(self, _: str) -> None:
        name = CodeLink("", self.file.name, by_id("author").value.strip()).name
        host.download(f"{name}.py", self._code.text(), "text/x-python")

    def share(self, _: str) -> None:
        is_opening = by_id("sharing").hidden
        self._paint.show("sharing", is_opening)
        self._paint.state("share", "aria-expanded", is_opening)
        self._show_link()

    async def copy(self) -> None:
        self._tell(await copy_link("link-text"))

    def discard(self, _: str) -> None:
        """Delete the file, or reset it to its starter if it is built in."""
        starter = self.assignment.starter
        if self.name not in BUILT_IN_FILES:
            if window.confirm(f"Delete {self.name} from this device?"):
                self._store.remove(self.name)
                self.resume()
        elif self._code.text() == starter:
            self._tell("This is the starter already.")
        else:
            kept = self._store.start_again(self.name)
            self._code.replace(starter)
            self._show_assignment()
            self._tell(f"Back to the starter. Your work is in the list, as {kept}.")

    def go_to_line(self, number: str) -> None:
        self._code.goToLine(int(number))

    def list_files(self) -> None:
        def labels(names: list[str]) -> dict[str, str]:
            return {
                name: (built_in_label(BUILT_IN_FILES[name]) if name in BUILT_IN_FILES else name)
                + " ✓" * self._store.is_done(name)
                for name in names
            }

        own = sorted({*self._store.own_names(), self.name} - BUILT_IN_FILES.keys())
        exercises = [name for name in BUILT_IN_FILES if name.startswith(EXERCISE)]
        groups = {"Lessons": list(LESSONS), "Exercises": exercises, "Your files": own}
        self._paint.html("file", "".join(option_group(one, labels(groups[one])) for one in groups))
        by_id("file").value = self.name

    def _show_assignment(self) -> None:
        assignment = self.assignment
        self.list_files()
        self._paint.text("discard", "Reset" if self.name in BUILT_IN_FILES else "Delete")
        self._paint.show("lesson", assignment.name != DEFAULT)
        self._paint.text("lesson-title", assignment.title)
        self._paint.html("lesson-text", instructions_html(assignment.instructions))
        self._show_link()
        self._on_open()

    def _save(self, text: str) -> None:
        self._store.save(self.name, text)
        self._show_link()
        self._on_edit()
        if not self._storage.is_saved or UNSAVED in by_id("editor-news").textContent:
            self._tell("")
        self._keeping = self._keeping or asyncio.create_task(self._ask_to_keep())

    async def _ask_to_keep(self) -> None:
        """Ask the browser to keep the storage. If it refuses, tell the student once."""
        if self._storage.read("advised") or await host.keepStorage() or not self._storage.is_saved:
            return
        self._storage.write("advised", "yes")
        self._tell(f"{by_id('editor-news').textContent}\n{_MAY_BE_ERASED}".strip())

    def _tell(self, news: str, is_problem: bool = False) -> None:
        if other := self._store.other_version(self.assignment):
            news += f"\nThis file has another version of the assignment than {other} has."
        warning = UNSAVED * (not self._storage.is_saved)
        tell("editor-news", f"{news}\n{warning}".strip(), is_problem or bool(warning))

    def _show_link(self) -> None:
        if by_id("sharing").hidden:
            return
        file = self.file
        link = CodeLink(
            self._code.text(), file.name, by_id("author").value.strip(), self.assignment
        )
        try:
            by_id("link-text").value = page_address() + write_link(link)
        except ValueError as error:
            by_id("link-text").value = ""
            self._tell(str(error), is_problem=True)
        if file.beside:
            others = listed(list(file.beside), "and")
            self._tell(f"The link has only this file. Download and hand in {others} too.", True)
