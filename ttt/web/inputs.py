"""Turns taps, keys and the browser's news into intents."""

from typing import TYPE_CHECKING

import ttt_host as host
from js import document, location, window

from ttt.match.link import is_link
from ttt.rules.moves import Move
from ttt.rules.notation import square_name
from ttt.web.dom import by_id, closest, listen
from ttt.web.double_taps import DoubleTaps

if TYPE_CHECKING:
    from ttt.web.app import App
    from ttt.web.dom import Element, Event
    from ttt.web.view.screen import Screen

FINGER_PIXELS = 44
_FAR = 99
_STEPS = {
    "arrowup": (-1, 0),
    "arrowdown": (1, 0),
    "arrowleft": (0, -1),
    "arrowright": (0, 1),
    "home": (0, -_FAR),
    "end": (0, _FAR),
    "pageup": (-_FAR, 0),
    "pagedown": (_FAR, 0),
}
# Plain letters work only on the board, so that they never get in the way of assistive software.
BOARD_KEYS = (
    ("u", "undo", "Undo"),
    ("r", "redo", "Redo"),
    ("h", "hint", "Hint"),
    ("l", "say_last", "Say the last move"),
    ("a", "say_lines", "Say the lines around a square"),
)


class Inputs:
    def __init__(self, app: "App", screen: "Screen") -> None:
        self._app = app
        self._screen = screen
        self._by_finger = False
        self._double_taps = DoubleTaps()

    def take_fragment(self) -> str:
        """The address's fragment. A link is read once, so that a reload resumes the save."""
        fragment = str(location.hash)
        if is_link(fragment):
            host.clearFragment()
        return fragment

    def take_pending_tap(self) -> Move | None:
        """The cell that boot.js marked while Python loaded."""
        cell = document.querySelector("[data-pending]")
        if not cell:
            return None
        cell.removeAttribute("data-pending")
        return _move_of(cell)

    def listen(self) -> None:
        board = by_id("board")
        listen(board, "click", self._on_cell)
        listen(board, "keydown", self._on_board_key)
        listen(board, "pointerdown", self._on_pointer_down)
        listen(board, "pointerover", self._on_hover)
        listen(board, "pointerleave", self._on_hover)
        listen(board, "focusin", self._on_focus)
        listen(by_id("moves"), "keydown", self._on_history_key)
        listen(document, "click", self._on_button)
        listen(document, "keydown", self._on_shortcut)
        listen(window, "hashchange", self._on_fragment)
        listen(window, "storage", self._on_storage)
        listen(window, "focus", self._on_return)
        listen(window, "resize", lambda _: self._screen.history.centre())
        listen(window, "ttt:update", self._on_update)

    def _on_cell(self, event: "Event") -> None:
        cell = closest(event.target, "button")
        if cell:
            # A click from the keyboard has no `detail`.
            touched, self._by_finger = self._by_finger and event.detail, False
            aims = touched and cell.offsetWidth < FINGER_PIXELS
            move = _move_of(cell)
            self._screen.board.set_tab_stop(move)  # Safari does not focus what is tapped.
            self._app.do(("aim " if aims else "play ") + square_name(move))

    def _on_pointer_down(self, event: "Event") -> None:
        self._by_finger = event.pointerType == "touch"

    def _on_hover(self, event: "Event") -> None:
        if event.pointerType != "touch":
            self._point_at(event.target)

    def _on_focus(self, event: "Event") -> None:
        self._screen.board.set_tab_stop(_move_of(event.target))
        if event.target.matches(":focus-visible"):
            self._point_at(event.target)

    def _point_at(self, target: "Element") -> None:
        """In ultimate, show where a move would send the opponent."""
        scene = self._app.scene
        if scene.game.small_boards():
            cell, notes = closest(target, "button"), scene.notes
            notes.pointed = _move_of(cell) if cell else None
            self._screen.draw_notes(scene, notes)

    def _on_board_key(self, event: "Event") -> None:
        if event.ctrlKey or event.metaKey or event.altKey:
            return
        key = event.key.lower()
        if key in _STEPS:
            event.preventDefault()
            self._screen.board.step(*_STEPS[key])
        for letter, intent, _ in BOARD_KEYS:
            if key == letter:
                event.preventDefault()
                self._app.do(intent)

    def _on_history_key(self, event: "Event") -> None:
        key = event.key.lower()
        if key in _STEPS and not event.altKey:
            event.preventDefault()
            timeline, step = self._app.scene.match.timeline, sum(_STEPS[key])
            count = timeline.shown + (step if abs(step) == 1 else step * len(timeline.line))
            self._app.do(f"jump {max(0, min(len(timeline.line), count))}")
            self._screen.history.focus()

    def _on_shortcut(self, event: "Event") -> None:
        if closest(event.target, "input, dialog"):
            return
        key = event.key.lower()
        if key == "?":
            self._app.do("open help")
        elif key in ("z", "y") and (event.ctrlKey or event.metaKey) and not event.altKey:
            event.preventDefault()
            self._app.do("redo" if key == "y" or event.shiftKey else "undo")

    def _on_button(self, event: "Event") -> None:
        button = closest(event.target, '[data-do]:not([aria-disabled="true"])')
        if button and not self._double_taps.is_stray(event, button):
            self._app.do(button.getAttribute("data-do"))

    def _on_fragment(self, _: "Event") -> None:
        fragment = self.take_fragment()
        if is_link(fragment):
            by_id("sheet").close()
            self._app.do("link " + fragment)

    def _on_storage(self, _: "Event") -> None:
        self._app.catch_up()

    def _on_return(self, _: "Event") -> None:
        self._app.catch_up()
        if self._app.scene.following:
            self._app.scene.following = False
            self._app.refresh()

    def _on_update(self, _: "Event") -> None:
        self._app.scene.update_ready = True
        self._app.draw()


def _move_of(cell: "Element") -> Move:
    return Move(int(cell.getAttribute("data-row")), int(cell.getAttribute("data-col")))
