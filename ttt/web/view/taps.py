"""Turn taps and clicks into intents."""

import asyncio

from pyscript import document, when
from pyscript.js_modules import host

from ttt.rules.notation import square_name
from ttt.web.app import App
from ttt.web.intents import INTENTS, REPEATS
from ttt.web.view.board import Cells, cell_at, move_of
from ttt.web.view.dom import WINDOW, Element, Event, closest
from ttt.web.view.double_taps import DoubleTaps

_CONTROLS = "button, input, label, a, [data-move]"
_FINGER_PIXELS = 44
# Ultimate's squares are smaller on a phone, but are hit well enough with Undo at hand.
_ONE_TAP_SIDE = 9
_ONE_TAP_PIXELS = 360
_HOLD_SECONDS = 0.45
_STEP_SECONDS = 0.12


class Taps:
    def __init__(self, app: App, cells: Cells) -> None:
        self._app, self._cells = app, cells
        self._double_taps = DoubleTaps()
        self._by_finger = self._began_outside_sheet = self._has_stepped = False
        self._held: Event | None = None

    def listen(self) -> None:
        @when("pointerdown", document)
        def press(event: Event) -> None:
            self._by_finger, self._has_stepped = event.pointerType == "touch", False
            self._began_outside_sheet = event.target.id == "sheet"

        @when("click", document)
        def click(event: Event) -> None:
            self._click(event)

        @when("pointerdown", "#undo, #redo")
        def hold(event: Event) -> None:
            if not event.button:
                self._held = event
                asyncio.create_task(self._keep_stepping(event, event.currentTarget))  # noqa: RUF006

        @when("pointerup", "#undo, #redo")
        @when("pointerleave", "#undo, #redo")
        @when("pointercancel", "#undo, #redo")
        def let_go(_: Event) -> None:
            self._held = None

    def _click(self, event: Event) -> None:
        target = event.target
        cell = cell_at(target)
        if not cell:
            self._click_elsewhere(event, target)
        elif not self._double_taps.is_stray(event, "square", self._by_finger):
            self._tap_cell(cell, event.detail)
            self._double_taps.note(event, "square", may_repeat=self._is_aiming())

    def _click_elsewhere(self, event: Event, target: Element) -> None:
        # A tap beside the sheet has the dialog itself as its target, and that asks to close.
        control = target if target.id == "sheet" else closest(target, _CONTROLS)
        if not control:
            if self._is_aiming():
                self._app.do("close")
            return
        is_label = control.tagName == "LABEL"
        control = (is_label and control.control) or control
        job = control.getAttribute("data-do") or "other"
        if self._double_taps.is_stray(event, job, self._by_finger):
            event.preventDefault()
        elif not is_label:  # A label's input gets a click of its own.
            was_aiming = self._is_aiming()
            if self._asks(control, event.detail):
                self._press(control)
            # An Undo that has cancelled the aim would take back a move next.
            repeats = REPEATS in INTENTS.get(job.partition(" ")[0], ())
            self._double_taps.note(event, job, repeats and was_aiming == self._is_aiming())

    def _is_aiming(self) -> bool:
        return self._app.scene.position.aimed is not None

    def _tap_cell(self, cell: Element, clicks: int) -> None:
        move = move_of(cell)
        self._cells.note_tap(move)
        intent = "tap" if clicks else "play"
        if clicks and self._by_finger and self._is_too_small(cell):
            intent = "aim"
        self._app.do(intent, square_name(move))

    def _is_too_small(self, cell: Element) -> bool:
        """Say whether a finger needs to aim at this cell before it plays there."""
        side = max(self._cells.grid.rows, self._cells.grid.cols)
        if self._cells.has_columns or (
            side <= _ONE_TAP_SIDE and WINDOW.innerWidth >= _ONE_TAP_PIXELS
        ):
            return False
        return bool(min(cell.offsetWidth, cell.offsetHeight) < _FINGER_PIXELS)

    def _asks(self, control: Element, clicks: int) -> bool:
        """Say whether a click on `control` should ask for the control's intent."""
        if control.id == "sheet":  # A selection that is dragged out of the sheet must not close it.
            return self._began_outside_sheet
        is_end_of_hold = self._has_stepped and clicks
        asks = control.matches('[data-do]:not(input, [aria-disabled="true"])')
        return asks and not is_end_of_hold

    def _press(self, button: Element) -> None:
        intent, _, value = button.getAttribute("data-do").partition(" ")
        self._app.do(intent, square_name(self._cells.tab_stop) if intent == "say_lines" else value)

    async def _keep_stepping(self, press: Event, button: Element) -> None:
        """Repeat Undo or Redo for as long as its button is held down."""
        await host.sleep(_HOLD_SECONDS)
        while self._held is press and button.getAttribute("aria-disabled") != "true":
            self._app.do(button.id, "held" * self._has_stepped)
            self._has_stepped = True
            await host.sleep(_STEP_SECONDS)
