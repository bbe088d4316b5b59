"""The editor, and the files that go into it and come out."""

import asyncio
from collections.abc import Callable
from html import escape

from pyscript import when, window
from pyscript.ffi import create_proxy
from pyscript.js_modules import workshop_host as host

from ttt.classroom.files import StudentFile, read_file
from ttt.web.view.dom import WINDOW, Event, Painter, by_id
from ttt.workshop.file_store import FileStore
from ttt.workshop.link import CodeLink, read_link, write_link
from ttt.workshop.view.uploads import tell

_UNSAVED = "This browser is not saving your work: its storage is full or off. Use Download."
_MAY_BE_ERASED = (
    "This browser may erase your files, as Safari does after a week away."
    " Download keeps a copy that is safe."
)


class Editor:
    def __init__(
        self, store: FileStore, on_run: Callable[[], None], on_open: Callable[[], None]
    ) -> None:
        """`on_open` is called whenever another file has come into the editor."""
        self.store, self.name = store, ""
        self.has_unsaved_work = False
        self._keeping: asyncio.Task[None] | None = None
        self._on_open, self._paint = on_open, Painter()
        self._code = host.createEditor(
            by_id("editor"), create_proxy(self._save), create_proxy(on_run)
        )
        by_id("author").value = store.setting("author")

        @when("change", "#file")
        def choose(event: Event) -> None:
            self.open(event.target.value)

        @when("input", "#author")
        def sign(event: Event) -> None:
            store.remember("author", event.target.value)
            self._show_link()

        @when("storage", WINDOW)
        def follow_other_tab(event: Event) -> None:
            if event.key == store.key_of(self.name) and event.newValue:
                self._code.follow(store.text(self.name))
            self._list_files()

    @property
    def file(self) -> StudentFile:
        return file_of(self.name, self._code.text())

    def resume(self) -> None:
        names, last = self.store.names(), self.store.setting("open")
        self.open(last if last in names else names[0])

    def open(self, name: str) -> None:
        self.name, lesson = name, self.store.lessons.get(name)
        self._code.open(self.store.text(name))
        self.store.remember("open", name)
        self._list_files()
        self._paint.show("lesson", lesson is not None)
        self._paint.text("discard", "Reset" if lesson else "Delete")
        if lesson:
            self._paint.text("lesson-title", lesson.title)
            self._paint.html("lesson-text", lesson.text)
        self._tell("")
        self._show_link()
        self._on_open()

    def take(self, files: list[StudentFile]) -> None:
        """Each becomes a file of its own, so that no work is overwritten."""
        names = [self.store.add(file) for file in files if not file.problem]
        news = [f"{file.name}: {file.problem}" for file in files if file.problem]
        if names:
            self.open(names[-1])
            news.append(f"Opened {', '.join(names)}. Your other files are as they were.")
        if any("\ufffd" in file.text for file in files):
            news.append("Some letters were not saved as UTF-8, and show as \ufffd.")
        self._tell("\n".join(news), is_problem=len(names) < len(files))

    def take_link(self) -> bool:
        """Whether the address held one."""
        try:
            link = read_link(window.location.hash)
        except ValueError as error:
            self._tell(f"That link cannot be opened. {error}", is_problem=True)
            return True
        if link:
            self.take([StudentFile(link.name, link.code)])
            if self.store.is_saved:  # Or a reload would bring it back, beside the edited one.
                window.history.replaceState(None, "", window.location.href.partition("#")[0])
        return link is not None

    def download(self, _: str) -> None:
        name = CodeLink("", self.name, by_id("author").value.strip()).name
        host.download(f"{name}.py", self._code.text(), "text/x-python")

    def share(self, _: str) -> None:
        is_opening = by_id("sharing").hidden
        self._paint.show("sharing", is_opening)
        self._paint.state("share", "aria-expanded", is_opening)
        self._show_link()

    async def copy(self) -> None:
        box = by_id("link-text")
        if box.value:
            box.select()
            try:
                await window.navigator.clipboard.writeText(box.value)
                self._tell("Link copied. It carries the code as it is now.")
            except Exception:
                self._tell("The link is selected: copy it with Ctrl+C.")

    def discard(self, _: str) -> None:
        lesson = self.store.lessons.get(self.name)
        if lesson is None:
            if window.confirm(f"Delete {self.name} from this device?"):
                self.store.remove(self.name)
                self.resume()
        elif self._code.text() == lesson.starter:
            self._tell("This is the starter already.")
        else:
            kept = self.store.add(StudentFile(f"{self.name}_before_reset", self._code.text()))
            self._code.replace(lesson.starter)
            self._list_files()
            self._tell(f"Back to the starter. Your work is in the list, as {kept}.")

    def go_to_line(self, number: str) -> None:
        self._code.goToLine(int(number))

    def _save(self, text: str) -> None:
        self.store.save(self.name, text)
        self.has_unsaved_work = not self.store.is_saved
        self._show_link()
        if self.has_unsaved_work or _UNSAVED in by_id("editor-news").textContent:
            self._tell("")
        self._keeping = self._keeping or asyncio.create_task(self._ask_to_keep())

    async def _ask_to_keep(self) -> None:
        """An edit is something to lose. After a refusal the student is told, and only once."""
        if self.store.setting("advised") or await host.keepStorage() or self.has_unsaved_work:
            return
        self.store.remember("advised", "yes")
        self._tell(f"{by_id('editor-news').textContent}\n{_MAY_BE_ERASED}".strip())

    def _tell(self, news: str, is_problem: bool = False) -> None:
        warning = _UNSAVED * (not self.store.is_saved)
        tell("editor-news", f"{news}\n{warning}".strip(), is_problem or bool(warning))

    def _show_link(self) -> None:
        if by_id("sharing").hidden:
            return
        link = CodeLink(self._code.text(), self.name, by_id("author").value.strip())
        try:
            by_id("link-text").value = window.location.href.partition("#")[0] + write_link(link)
        except ValueError as error:
            by_id("link-text").value = ""
            self._tell(str(error), is_problem=True)

    def _list_files(self) -> None:
        lessons = enumerate(self.store.lessons.values(), 1)
        own = dict.fromkeys([*self.store.own_names(), self.name]).keys() - self.store.lessons.keys()
        html = group("Lessons", {one.file: f"{number}. {one.title}" for number, one in lessons})
        self._paint.html("file", html + group("Your files", {name: name for name in sorted(own)}))
        by_id("file").value = self.name


def file_of(name: str, text: str) -> StudentFile:
    """Checked as any other file is."""
    return read_file(name, text.encode(errors="replace"))


def group(title: str, labels: dict[str, str]) -> str:
    """Options for a select, by their values."""
    options = [
        f'<option value="{escape(k)}">{escape(label)}</option>' for k, label in labels.items()
    ]
    return f'<optgroup label="{title}">{"".join(options)}</optgroup>' if options else ""
