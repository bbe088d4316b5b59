"""Add students to a class from chosen or dropped files, and from pasted links or responses."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

from pyscript import when, window

from ttt.classroom import limits
from ttt.classroom.assignments.model import Assignment
from ttt.classroom.hand_ins.columns import Columns
from ttt.classroom.hand_ins.folders import sort_documents
from ttt.classroom.hand_ins.model import Submission
from ttt.classroom.hand_ins.owners import Naming
from ttt.classroom.hand_ins.responses import Responses
from ttt.classroom.hand_ins.uploads import Document, is_clutter, is_wanted, read_upload
from ttt.classroom.link import assignments_in, has_link
from ttt.classroom.roster import Intake, Roster
from ttt.web.view.dom import Element, Event, Painter, by_id
from ttt.workshop.column_picker import picker_html
from ttt.workshop.markup import button
from ttt.workshop.view.exchange import tell

_PASTED = "What you pasted"


@dataclass
class _Table:
    """This is a table of responses, with the columns by which it is read."""

    name: str
    text: str
    responses: Responses
    reading: Columns
    added: Intake | None = None


@dataclass(frozen=True)
class _Folders:
    """These files have been added, and could be read again with the other `naming`."""

    documents: list[Document]
    naming: Naming
    added: Intake


class IntakePanel:
    def __init__(
        self,
        roster: Roster,
        on_change: Callable[[], None],
        follow_links: Callable[[list[Assignment | None], bool], list[str]],
    ) -> None:
        """Create the panel.

        `follow_links` gets each link's assignment, and whether the class is new. It returns the
        sentences to tell the teacher about them.
        """
        self._roster, self._on_change, self._follow_links = roster, on_change, follow_links
        self._paint = Painter()
        self._waiting: list[_Table] = []  # The teacher has yet to choose their columns.
        self._latest: _Table | _Folders | None = None  # It can still be read another way.
        self._headings = ""  # These headings were pasted without any rows.

        @when("change", "#columns")
        def choose(event: Event) -> None:
            self._choose_column(event.target)

    @property
    def is_waiting(self) -> bool:
        return bool(self._waiting)

    async def take(self, files: Sequence[tuple[str, Element]]) -> None:
        """Add files, each given as a path and a JavaScript `File`.

        The path has a folder only if the teacher chose that folder and not the file itself.
        """
        tell("class-news", "Reading…")
        files = [one for one in files if not any(map(is_clutter, one[0].split("/")[1:]))]
        if len(files) > limits.ZIP_FILES:
            return self._report([], [f"That is more than {limits.ZIP_FILES:,} files."])
        return self._take_documents([one for file in files for one in await _read(*file)])

    def add_pasted(self, _: str = "") -> None:
        """Add the text in the box. Text that cannot be read stays there."""
        box, news, problems = by_id("links"), list[str](), list[str]()
        if not box.value.strip():
            return self._report(["Paste links, or the rows of a form’s responses, first."], [])
        self._take_table(_PASTED, box.value, news, problems)
        if not problems:
            box.value = ""
        return self._report(news, problems)

    def finish(self) -> bool:
        """Add what is still in the box. Return False if the teacher must choose columns first."""
        if by_id("links").value.strip():
            self.add_pasted()
        if self._waiting:
            by_id("column-name").focus()
        return not self._waiting

    def use_columns(self, _: str) -> None:
        table, news, problems = self._waiting[0], list[str](), list[str]()
        if table.added and not self._may_end_league():
            return
        self._add_table(table, news, problems)
        if not problems:
            self._waiting.remove(table)
        self._report(news, problems)

    def cancel_columns(self, _: str) -> None:
        table = self._waiting.pop(0)
        if table.added:
            self._latest = table
        elif table.name == _PASTED:
            by_id("links").value = table.text
        self._report([], [])

    def read_again(self, _: str) -> None:
        """Offer other columns for the latest table, or name the latest students the other way."""
        latest = self._latest
        if isinstance(latest, _Table):
            self._waiting.insert(0, latest)
            self._report([], [])
            by_id("column-name").focus()
        elif latest and self._may_end_league():
            self._take_documents(latest.documents, latest.naming, latest.added)
            by_id("read-again").querySelector("button").focus()

    def forget(self) -> None:
        self._waiting, self._latest, self._headings = [], None, ""
        self._report([], [])

    def _may_end_league(self) -> bool:
        question = "The league's players may change, and its table be lost. Go on?"
        return not self._roster.league or bool(window.confirm(question))

    def _take_documents(
        self, documents: list[Document], naming: Naming | None = None, earlier: Intake | None = None
    ) -> None:
        upload = sort_documents(documents, naming)
        news, problems = upload.sentences(), upload.refusals
        if upload.submissions or not (problems or upload.tables):
            added = self._add(upload.submissions, earlier, news, problems)
            if added and (used := naming or upload.naming):
                self._latest = _Folders(documents, used.other, added)
        for table in [] if earlier else upload.tables:
            self._take_table(table.name, table.text, news, problems)
        self._report(news, problems)

    def _take_table(self, name: str, text: str, news: list[str], problems: list[str]) -> None:
        try:
            responses = Responses(text)
            if name == _PASTED and self._headings and not responses.reading.has_headings:
                is_alike = len(Responses(self._headings).rows[0]) == len(responses.rows[0])
                responses = (
                    Responses(f"{self._headings.rstrip()}\n{text}") if is_alike else responses
                )
        except ValueError as error:
            problems.append(f"{name} cannot be read. {error}")
            return
        table = _Table(name, text, responses, responses.reading)
        if not has_link(text):
            self._headings = text
            news += responses.sentences(table.reading)
        elif responses.doubts:
            self._waiting.append(table)
        else:
            self._add_table(table, news, problems)

    def _add_table(self, table: _Table, news: list[str], problems: list[str]) -> None:
        is_new_class = not self._roster.rows
        added = self._add(table.responses.submissions(table.reading), table.added, news, problems)
        table.added = added or table.added
        news += table.responses.sentences(table.reading)
        news += self._follow_links(assignments_in(table.text), is_new_class)
        if added and added.hand_ins and len(table.responses.rows[0]) > 1:
            self._latest = table

    def _add(
        self, found: list[Submission], earlier: Intake | None, news: list[str], problems: list[str]
    ) -> Intake | None:
        """Add hand-ins to the roster, in place of those that an `earlier` reading has added."""
        roster = self._roster
        try:
            intake = roster.read_again(earlier, found) if earlier else roster.add(found)
        except ValueError as error:
            problems.append(str(error))
            return None
        self._latest = None
        news.insert(0, intake.sentence(roster))
        return intake

    def _choose_column(self, field: Element) -> None:
        table, role = self._waiting[0], field.id.removeprefix("column-")
        if role == "headings":
            table.reading = replace(table.reading, has_headings=field.checked)
        else:
            index = int(field.value) if field.value else None
            table.reading = table.responses.with_column(table.reading, role, index)
        self._show_picker()
        by_id(f"column-{role}").focus()

    def _show_picker(self) -> None:
        shown = [picker_html(one.name, one.responses, one.reading) for one in self._waiting[:1]]
        self._paint.html("columns", "".join(shown))
        latest, label = self._latest, "Change the columns"
        if isinstance(latest, _Folders):
            label = f"Name them after their {latest.naming}"
        is_offered = latest and not self._waiting
        self._paint.html("read-again", button(label, "read_again") if is_offered else "")

    def _report(self, news: list[str], problems: list[str]) -> None:
        tell("class-news", "\n".join([*problems, *news]), bool(problems))
        self._show_picker()
        self._on_change()


async def _read(path: str, file: Element) -> list[Document]:
    name, is_chosen, data = path.rpartition("/")[2], "/" not in path, None
    size = file.size if file else 0
    if name and is_wanted(name, size, is_chosen):
        with suppress(Exception):
            data = (await file.arrayBuffer()).to_bytes()
    return read_upload(path, size, partial(_bytes_of, data), is_chosen)


def _bytes_of(data: bytes | None) -> bytes:
    if data is None:
        raise OSError(0, "it has been moved, or is locked")
    return data
