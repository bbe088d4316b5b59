"""Let a teacher write an assignment, try it on a solution, and send it."""

from functools import cached_property, partial
from typing import Any

from pyscript import when, window
from pyscript.ffi import create_proxy
from pyscript.js_modules import workshop_host as host

from ttt.classroom.assignments import BUILT_IN, EXERCISES, LESSONS, built_in
from ttt.classroom.assignments.model import Assignment
from ttt.classroom.assignments.reading import read_assignment
from ttt.classroom.assignments.table import AssignmentError
from ttt.classroom.files import StudentFile
from ttt.classroom.grading import planned_criteria
from ttt.classroom.link import CodeLink, write_link
from ttt.web.view.dom import WINDOW, Event, Painter, by_id
from ttt.workshop.drafts import Drafts, starter_warning
from ttt.workshop.file_store import FileStore
from ttt.workshop.markup import built_in_label, instructions_html, option_group, paragraph
from ttt.workshop.results import criteria_html
from ttt.workshop.view.exchange import UNSAVED, copy_link, page_address, tell
from ttt.workshop.view.run_panel import RunPanel

_DRAFT = "draft "  # In the list, this prefix tells drafts from built-in assignments.
_FIRST = "squares"


class AssignmentPanel:
    """This panel edits assignments. Editing a built-in one makes a draft of it."""

    def __init__(self, panel: RunPanel, store: FileStore, drafts: Drafts) -> None:
        self._panel, self._store, self._drafts, self._paint = panel, store, drafts, Painter()
        self._chosen = ""

        @when("change", "#draft")
        def choose(event: Event) -> None:
            self._open(event.target.value)

        @when("storage", WINDOW)
        def follow_other_tab(event: Event) -> None:
            name = self._chosen.removeprefix(_DRAFT)
            is_this_draft = (
                self._chosen != name and event.key == f"{store.storage.prefix}draft:{name}"
            )
            if is_this_draft and event.newValue:
                self._text.follow(drafts.texts()[name])
                self._check()

    @cached_property
    def _text(self) -> Any:
        """Create the editor when it is first needed, since most visitors are students."""
        on_edit, on_test = create_proxy(self._save), create_proxy(self.try_it)
        return host.createEditor(by_id("toml"), on_edit, on_test, "toml")

    @property
    def assignment(self) -> Assignment | None:
        """Return the assignment in the editor, or None while its text is not valid."""
        try:
            return self._read()
        except AssignmentError:
            return None

    def show(self, suggested: Assignment) -> None:
        """Prepare the panel. The first time, open the last draft or else a built-in exercise.

        That exercise is `suggested`, if `suggested` is one.
        """
        if not self._chosen:
            last = self._store.storage.read("draft")
            first = suggested.name if suggested.name in EXERCISES else _FIRST
            self._open(_DRAFT + last if last in self._drafts.texts() else first)
        self._list_solutions()

    def take_assignment(self, file: StudentFile) -> None:
        self._open(_DRAFT + self._drafts.add(file.name, file.text))

    def take_solutions(self, files: list[StudentFile]) -> None:
        assignment = self.assignment or built_in(_FIRST)
        names = [self._store.add(file, assignment) for file in files if not file.problem]
        self._list_solutions(*names[-1:])
        self._tell(
            "\n".join(f"{file.name}: {file.problem}" for file in files if file.problem), True
        )

    def try_it(self) -> None:
        assignment, name = self.assignment, by_id("solution").value
        if assignment is None:
            self._check()
            by_id("draft-news").scrollIntoView(block="nearest")
            return
        file = self._store.file(name) if name else StudentFile("The starter", assignment.starter)
        work = partial(self._try, file, assignment)
        self._panel.start("assignment", f"Trying it on {file.name}…", work)

    def download(self, _: str) -> None:
        assignment = self.assignment
        name = (assignment.name or assignment.title) if assignment else "assignment"
        host.download(f"{name}.toml", self._text.text(), "application/toml")

    async def copy(self) -> None:
        if self.assignment:
            self._tell(await copy_link("draft-link"))

    def delete(self, _: str) -> None:
        if self._chosen not in BUILT_IN and window.confirm(
            "Delete this assignment from this device?"
        ):
            self._drafts.remove(self._chosen.removeprefix(_DRAFT))
            self._open(_FIRST)

    async def _try(self, file: StudentFile, assignment: Assignment) -> bool:
        result = await self._panel.grade(file, assignment)
        self._panel.show_grade(result, is_in_editor=False, above=paragraph(file.name))
        return result.has_run_cleanly

    def _read(self) -> Assignment:
        return (
            built_in(self._chosen)
            if self._chosen in BUILT_IN
            else read_assignment(self._text.text())
        )

    def _open(self, chosen: str) -> None:
        self._chosen, name = chosen, chosen.removeprefix(_DRAFT)
        self._text.open(
            built_in(chosen).source if chosen in BUILT_IN else self._drafts.texts().get(name, "")
        )
        self._panel.forget("assignment")
        self._check()

    def _save(self, text: str) -> None:
        if self._chosen in BUILT_IN:
            self._chosen = _DRAFT + self._drafts.add(self._chosen, text)
        self._drafts.save(self._chosen.removeprefix(_DRAFT), text)
        self._panel.note_edit("assignment")
        self._check()

    def _check(self) -> None:
        """Read the text again, and update the link, the preview and the message."""
        is_draft = self._chosen not in BUILT_IN
        if is_draft:
            self._store.storage.write("draft", self._chosen.removeprefix(_DRAFT))
        self._paint.state("delete-draft", "aria-disabled", not is_draft)
        self._list_drafts()
        try:
            assignment = self._read()
        except AssignmentError as error:
            by_id("draft-link").value = ""
            self._tell(str(error), is_problem=True)
            return
        by_id("draft-link").value = page_address() + write_link(
            CodeLink(None, assignment=assignment)
        )
        preview = instructions_html(assignment.instructions) + criteria_html(
            planned_criteria(assignment)
        )
        self._paint.html("preview", preview)
        warning = starter_warning(assignment)
        self._tell(
            f"This assignment is valid. It has {assignment.out_of} points. {warning}", bool(warning)
        )

    def _list_drafts(self) -> None:
        valid = self._drafts.valid()
        own = {
            _DRAFT + name: f"{valid[name].title} (from {name})"
            if name in valid
            else f"{name} (wrong)"
            for name in self._drafts.texts()
        }
        built = {name: built_in_label(name) for name in (*EXERCISES, *LESSONS)}
        self._paint.html("draft", option_group("Yours", own) + option_group("Start from", built))
        by_id("draft").value = self._chosen

    def _list_solutions(self, *chosen: str) -> None:
        select, stored = by_id("solution"), self._store.storage.names("file")
        before = select.value
        files = option_group("Your files", {name: self._store.file(name).name for name in stored})
        self._paint.html("solution", '<option value="">The starter</option>' + files)
        select.value = next((name for name in (*chosen, before) if name in stored), "")

    def _tell(self, news: str, is_problem: bool = False) -> None:
        warning = UNSAVED * (not self._store.storage.is_saved)
        if news or warning:
            tell("draft-news", f"{news}\n{warning}".strip(), is_problem or bool(warning))
