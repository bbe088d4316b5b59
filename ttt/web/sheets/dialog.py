"""Opens and closes the dialog, and carries out what only its controls ask for."""

from typing import TYPE_CHECKING

from pyscript import when

from ttt.rules.notation import is_number
from ttt.web.dom import by_id, closest
from ttt.web.intents import choose
from ttt.web.scene import Card
from ttt.web.sheets.contents import SHEETS, SIZE_FIELDS

if TYPE_CHECKING:
    from ttt.web.app import App
    from ttt.web.dom import Event


class Sheets:
    def __init__(self, app: "App") -> None:
        self._app = app
        self._dialog = by_id("sheet")

        @when("click", "#sheet")
        def close(event: "Event") -> None:
            """A choice closes the sheet, and so does a tap beside it."""
            if event.target.id == "sheet" or closest(event.target, "[data-close], button[data-do]"):
                self._dialog.close()

        @when("submit", "#sheet")
        def submit_size(event: "Event") -> None:
            event.preventDefault()
            app.do("size")

    def open(self, name: str) -> None:
        title, contents = SHEETS[name]
        self._dialog.close()
        by_id("sheet-title").textContent = title
        by_id("sheet-body").innerHTML = contents(self._app.scene.match)
        self._dialog.showModal()

    def choose_size(self, _: str) -> None:
        rows, cols, run = [by_id(field).value.strip() for field, _ in SIZE_FIELDS]
        try:
            choose(self._app, rules=f"{rows}x{cols}-{run}")
        except ValueError as error:
            numbers = all(is_number(text) for text in (rows, cols, run))
            problem = str(error) if numbers else "Type a whole number in each of the three boxes."
            by_id("size-problem").textContent = problem
        else:
            self._dialog.close()

    def toggle(self, name: str) -> None:
        """Flip one of the settings that has a checkbox."""
        settings, notes = self._app.scene.match.settings, self._app.scene.notes
        setattr(settings, name, not getattr(settings, name))
        notes.labels, notes.legend, notes.analysed = {}, "", False

    def resume(self, index: str) -> None:
        scene = self._app.scene
        try:
            scene.match.resume(scene.match.archive.recent[int(index)])
            scene.puzzle = None
        except (ValueError, IndexError) as error:
            scene.notice = f"That game cannot be opened. {error}"

    def reset_score(self, _: str) -> None:
        self._app.scene.match.reset_score()
        self._app.scene.notes.card = Card("All scores are back at zero.", [])
