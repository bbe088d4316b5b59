"""Paint the dialog, which shows one Sheet at a time."""

from pyscript.js_modules import host

from ttt.web.model import Sheet
from ttt.web.view.dom import Painter, by_id


class Dialog:
    def __init__(self, paint: Painter) -> None:
        self._paint = paint
        self._sheet: Sheet | None = None
        self._html, self._rows_painted = "", 0

    def paint(self, sheet: Sheet | None, serial: int) -> None:
        is_new, self._sheet = sheet is not self._sheet, sheet
        if is_new:
            by_id("sheet").close()
        if sheet is None:
            return
        html = sheet.html
        if is_new:
            self._rows_painted = 0
            by_id("sheet-title").textContent = sheet.title
            by_id("sheet-body").innerHTML = html
        elif html != self._html:
            host.updateHtml(by_id("sheet-body"), html)
        self._html = html
        self._paint.text("sheet-problem", sheet.problem, serial)
        if len(sheet.rows) > self._rows_painted:
            rows = "".join(sheet.rows[self._rows_painted :])
            by_id("sheet-rows").insertAdjacentHTML("beforeend", rows)
            self._rows_painted = len(sheet.rows)
        if is_new:
            host.holdBackButton()
            by_id("sheet").showModal()
            by_id("sheet").scrollTop = 0
