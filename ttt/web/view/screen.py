"""Paint the whole page from the view model."""

from typing import Any

from pyscript import document
from pyscript.ffi import create_proxy
from pyscript.js_modules import host

from ttt.rules.marks import DRAW
from ttt.web.intents import STUDY_VIEW, class_named
from ttt.web.markup import button_html, escape
from ttt.web.model import ACTIONS, WON, Alert, Door, LiveView, Page, Progress
from ttt.web.view.board import Cells
from ttt.web.view.dialog import Dialog
from ttt.web.view.dom import Element, Painter, by_id, closest
from ttt.web.view.history import MoveList
from ttt.web.view.overlay import paint_overlay
from ttt.web.view.seats import Seats

_CONFETTI_PIECES = 36


class Screen:
    """The screen paints a Page in two steps: `paint` at once, and `finish` after the next frame."""

    def __init__(self) -> None:
        self._paint = Painter()
        self.board = Cells()
        self.moves = MoveList()
        self._dialog = Dialog(self._paint)
        self._seats = Seats(self._paint)
        self._effects = Effects(self._paint)
        self._study: Any = None  # The StudyView is downloaded with the study.
        self._selected = self._title = ""
        self._door_game = "classic"
        self._address: str | None = None
        self._unfinished: Page | None = None
        self._finish_later = create_proxy(self.finish)

    def paint(self, page: Page) -> None:
        """Paint what the next frame needs, and all that the public interface exposes."""
        if not self._unfinished:
            host.afterFrame(self._finish_later)
        self._unfinished = page
        paint = self._paint
        focused = document.activeElement
        self.board.paint(page.board)
        paint.attribute("board", "aria-label", page.board.grid.label)
        paint_overlay(paint, page.board)
        self._paint_bar(page)
        self._paint_actions(page)
        self._paint_door(page.door)
        self._paint_status(page)
        self._seats.paint(page.score)
        self._paint_panel(page)
        self._paint_study(page)
        self._paint_progress(page.progress)
        if page.title != self._title:
            document.title = self._title = page.title
        self._paint_live(page.live)
        paint.text("speech", *page.speech)
        paint.attribute("page", "data-activity", page.activity)
        paint.attribute("page", "data-engine", page.engine or None)
        paint.attribute("page", "data-outcome", page.outcome or None)
        paint.attribute("frame", "data-notation", "" if page.shows_notation else None)
        paint.show("history", page.shows_notation and bool(page.history.line))
        self._dialog.paint(page.sheet, page.notice.serial)
        if focused.tagName != "BODY" and (not focused.isConnected or closest(focused, "[hidden]")):
            self._refocus(focused)
        self._select(page.link if page.must_copy else "")

    def finish(self) -> None:
        """Paint the rest. This comes after the frame, so that a new mark need not wait for it."""
        page, self._unfinished = self._unfinished, None
        if page:
            self.board.paint_names(page.board)
            self._seats.paint_turn(page.score)
            self._effects.paint(page.moment, page.is_muted)
            self.moves.paint(*page.history, is_shown=page.shows_notation)

    def focus_move(self) -> None:
        self.finish()
        self.moves.focus()

    def _paint_bar(self, page: Page) -> None:
        paint, (opponent, rules), way_out = self._paint, page.bar, page.way_out
        paint.text("opponent-name", opponent)
        paint.text("rules-name", rules)
        leaving = way_out and button_html(way_out) + f"<span>{escape(rules)}</span>"
        paint.html("way-out", leaving or "")
        for name in ("games", "names", "players"):
            paint.show(name, not way_out)

    def _paint_actions(self, page: Page) -> None:
        for name, is_enabled in zip(("undo", "redo", "hint"), page.actions):
            self._paint.state(name, "aria-disabled", not is_enabled)
        for name in ACTIONS:
            self._paint.show(name, name in page.actions.offered)

    def _paint_door(self, door: Door | None) -> None:
        self._paint.show("door", bool(door))
        if not door:
            return
        for name in ("here", "computer", "far"):
            self._paint.state(name, "aria-pressed", door.seat == name)
        if door.game != self._door_game:
            self._door_game, classic = door.game, by_id("to-classic")
            for tile in by_id("other-games").querySelectorAll("button"):
                tile.hidden = tile.getAttribute("data-do") == "rules " + door.game
                if tile.hidden and door.game != "classic":
                    tile.before(classic)  # Classic takes that place, so the other tiles stay put.

    def _paint_status(self, page: Page) -> None:
        paint, status = self._paint, page.status
        paint.attribute("status", "class", status.headline or None)
        paint.text("before", status.before)
        paint.text("standing", status.standing, write=host.writeProse)
        paint.attribute("standing", "class", "tie" if status.mark == DRAW else status.mark.lower())
        paint.text("detail", status.detail)
        paint.text("after", status.after)

    def _paint_panel(self, page: Page) -> None:
        paint, offer, text = self._paint, page.offer, page.card.text
        paint.text("notice", *page.notice, write=host.writeProse)
        paint.attribute("notice", "class", "alarm" if page.is_fault else "refusal")
        paint.text("card-text", text, write=host.writeProse)
        paint.attribute("panel", "class", "brief" if page.is_brief else None)
        paint.html("offer", button_html(offer.button) if offer else "")
        paint.html("card-buttons", "".join([button_html(one) for one in page.card.buttons]))
        paint.show("link-text", bool(page.link))
        paint.attribute("link-text", "value", page.link)

    def _paint_live(self, live: LiveView) -> None:
        paint = self._paint
        paint.attribute("page", "data-live", live.state or None)
        paint.attribute("page", "data-friend", live.friend or None)
        paint.text("presence", live.presence)
        paint.text("delivery", live.delivery)
        paint.html("code", live.code)
        paint.show("code", bool(live.code))
        if live.address not in (None, self._address):
            self._address = live.address
            host.showAddress(live.address)

    def _paint_study(self, page: Page) -> None:
        self._paint.show("graph", bool(page.graph))
        self._paint.show("outlook", bool(page.outlook))
        if page.graph or page.outlook:
            self._study = self._study or class_named(STUDY_VIEW)(self._paint)
            self._study.paint(page.graph, page.outlook)

    def _refocus(self, gone: Element) -> None:
        """Move the focus from an element that has been removed or hidden.

        It goes to a button with the same intent, or else to a study's main button, or else to the
        board.
        """
        now = document.activeElement
        if now.tagName == "BODY" or now.isSameNode(gone):
            asks, row = gone.getAttribute("data-do"), by_id("card-buttons").children
            buttons = [row.item(place) for place in range(row.length)]
            twins = [one for one in buttons if one.getAttribute("data-do") == asks]
            main = [one for one in buttons if one.className == "primary"]
            in_a_study = [] if by_id("graph").hidden else main + buttons
            (twins + in_a_study + [self.board])[0].focus()

    def _paint_progress(self, progress: Progress | None) -> None:
        paint = self._paint
        paint.attribute("loading", "class", "busy" if progress else None)
        paint.show("sheet-loading", bool(progress and progress.is_library_work))
        if progress:
            for prefix in ("", "sheet-"):
                paint.text(prefix + "loading-text", progress.text)
                paint.attribute(prefix + "progress", "value", str(progress.percent))

    def _select(self, link: str) -> None:
        if link and link != self._selected:
            by_id("link-text").focus()
            by_id("link-text").select()
        self._selected = link


class Effects:
    """This object plays the sound and vibration of a move or a result, and shows confetti."""

    def __init__(self, paint: Painter) -> None:
        self._paint = paint
        self._serial = 0

    def paint(self, moment: Alert, is_muted: bool) -> None:
        name, is_new, self._serial = moment.text, moment.serial != self._serial, moment.serial
        if name != WON:
            self._paint.html("confetti", "")
        elif is_new:
            # The two numbers scatter the pieces evenly, with no two alike.
            pieces = [
                f'<i style="--n:{n};--far:{n * n % 13}"></i>' for n in range(_CONFETTI_PIECES)
            ]
            self._paint.html("confetti", "".join(pieces))
        if name and is_new and not is_muted:
            host.playSound(name)
