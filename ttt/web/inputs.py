"""Turns taps, keys and the browser's news into intents."""

from typing import TYPE_CHECKING

from pyscript import document, when
from pyscript.js_modules import host

from ttt.match.link import MAX_LENGTH, is_link
from ttt.rules.moves import Move
from ttt.rules.notation import square_name
from ttt.web.dom import WINDOW, by_id, closest
from ttt.web.double_taps import DoubleTaps

if TYPE_CHECKING:
    from ttt.web.app import App
    from ttt.web.dom import Element, Event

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


def take_fragment() -> str:
    """The address's fragment. A link is read once, so that a reload resumes the save."""
    fragment = str(host.readFragment(MAX_LENGTH))
    if is_link(fragment):
        host.clearFragment()
    return fragment


def take_pending_tap() -> Move | None:
    """The cell that boot.js marked while Python loaded."""
    cell = document.querySelector("[data-pending]")
    if not cell:
        return None
    cell.removeAttribute("data-pending")
    return _move_of(cell)


def listen(app: "App") -> None:
    """`@when` never frees a handler, so each sits on a container and serves all inside it."""
    _listen_to_taps(app)
    _listen_to_pointing(app)
    _listen_to_board_keys(app)
    _listen_to_other_keys(app)
    _listen_to_browser(app)


def _listen_to_taps(app: "App") -> None:
    by_finger = False
    double_taps = DoubleTaps()

    @when("pointerdown", "#board")
    def note_pointer(event: "Event") -> None:
        nonlocal by_finger
        by_finger = event.pointerType == "touch"

    @when("click", "#board")
    def tap_cell(event: "Event") -> None:
        nonlocal by_finger
        cell = closest(event.target, "button")
        if cell:
            # A click from the keyboard has no `detail`.
            touched, by_finger = by_finger and event.detail, False
            aims = touched and cell.offsetWidth < FINGER_PIXELS
            move = _move_of(cell)
            app.screen.board.set_tab_stop(move)  # Safari does not focus what is tapped.
            app.do(("aim " if aims else "play ") + square_name(move))

    @when("click", document)
    def press_button(event: "Event") -> None:
        button = closest(event.target, '[data-do]:not([aria-disabled="true"])')
        if button and not double_taps.is_stray(event, button):
            app.do(button.getAttribute("data-do"))


def _listen_to_pointing(app: "App") -> None:
    def point_at(target: "Element") -> None:
        """In ultimate, show where a move would send the opponent."""
        if app.scene.game.small_boards():
            cell, notes = closest(target, "button"), app.scene.notes
            notes.pointed = _move_of(cell) if cell else None
            app.screen.draw_notes(app.scene, notes)

    @when("pointerover", "#board")
    @when("pointerleave", "#board")
    def hover(event: "Event") -> None:
        if event.pointerType != "touch":
            point_at(event.target)

    @when("focusin", "#board")
    def focus(event: "Event") -> None:
        app.screen.board.set_tab_stop(_move_of(event.target))
        if event.target.matches(":focus-visible"):
            point_at(event.target)


def _listen_to_board_keys(app: "App") -> None:
    @when("keydown", "#board")
    def board_key(event: "Event") -> None:
        if event.ctrlKey or event.metaKey or event.altKey:
            return
        key = event.key.lower()
        if key in _STEPS:
            event.preventDefault()
            app.screen.board.step(*_STEPS[key])
        for letter, intent, _ in BOARD_KEYS:
            if key == letter:
                event.preventDefault()
                app.do(intent)


def _listen_to_other_keys(app: "App") -> None:
    @when("keydown", "#moves")
    def history_key(event: "Event") -> None:
        key = event.key.lower()
        if key in _STEPS and not event.altKey:
            event.preventDefault()
            timeline, step = app.scene.match.timeline, sum(_STEPS[key])
            count = timeline.shown + (step if abs(step) == 1 else step * len(timeline.line))
            app.do(f"jump {max(0, min(len(timeline.line), count))}")
            app.screen.history.focus()

    @when("keydown", document)
    def shortcut(event: "Event") -> None:
        if closest(event.target, "input, dialog"):
            return
        key = event.key.lower()
        if key == "?":
            app.do("open help")
        elif key in ("z", "y") and (event.ctrlKey or event.metaKey) and not event.altKey:
            event.preventDefault()
            app.do("redo" if key == "y" or event.shiftKey else "undo")


def _listen_to_browser(app: "App") -> None:
    @when("hashchange", WINDOW)
    def open_link(_: "Event") -> None:
        fragment = take_fragment()
        if is_link(fragment):
            by_id("sheet").close()
            app.do("link " + fragment)

    @when("storage", WINDOW)
    def follow_other_tab(_: "Event") -> None:
        app.catch_up()

    @when("focus", WINDOW)
    def take_over(_: "Event") -> None:
        app.catch_up()
        if app.scene.following:
            app.scene.following = False
            app.refresh()

    @when("resize", WINDOW)
    def centre_history(_: "Event") -> None:
        app.screen.history.centre()

    @when("ttt:update", WINDOW)
    def offer_update(_: "Event") -> None:
        app.scene.update_ready = True
        app.draw()

    @when("ttt:outdated", WINDOW)
    def offer_reload(_: "Event") -> None:
        app.scene.outdated = True
        app.draw()


def _move_of(cell: "Element") -> Move:
    return Move(int(cell.getAttribute("data-row")), int(cell.getAttribute("data-col")))
