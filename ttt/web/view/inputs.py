"""Turns taps, keys and the browser's news into intents."""

from pyscript import document, when
from pyscript.js_modules import host

from ttt.match.link import MAX_LENGTH, is_link
from ttt.rules.moves import Move
from ttt.rules.notation import square_name
from ttt.web.app import App
from ttt.web.intents import BOARD_KEYS
from ttt.web.view.dom import WINDOW, Element, Event, closest
from ttt.web.view.double_taps import DoubleTaps
from ttt.web.view.screen import Screen

FINGER_PIXELS = 44
_MAX_TYPED = 2 * MAX_LENGTH
_FAR = 999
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


def listen(app: App, screen: Screen) -> None:
    """`@when` never frees a handler, so each sits on a container and serves all inside it."""
    _listen_to_taps(app, screen)
    _listen_to_sheet(app)
    _listen_to_pointing(app, screen)
    _listen_to_board_keys(app, screen)
    _listen_to_other_keys(app, screen)
    _listen_to_browser(app, screen)


def _listen_to_taps(app: App, screen: Screen) -> None:
    by_finger = False
    double_taps = DoubleTaps()

    @when("pointerdown", "#board")
    def note_pointer(event: Event) -> None:
        nonlocal by_finger
        by_finger = event.pointerType == "touch"

    @when("click", "#board")
    def tap_cell(event: Event) -> None:
        nonlocal by_finger
        cell = closest(event.target, "button")
        if cell and not double_taps.is_stray(event, "square"):
            # A click from the keyboard has no `detail`.
            touched, by_finger = by_finger and event.detail, False
            aims = touched and cell.offsetWidth < FINGER_PIXELS
            move = _move_of(cell)
            screen.board.set_tab_stop(move)  # Safari does not focus what is tapped.
            app.do("aim" if aims else "play", square_name(move))

    @when("click", document)
    def press_button(event: Event) -> None:
        button = closest(event.target, 'button[data-do]:not([aria-disabled="true"])')
        # A tap beside the sheet has the dialog itself as its target, and that asks to close.
        button = event.target if event.target.id == "sheet" else button
        if not button:
            return
        intent, _, value = button.getAttribute("data-do").partition(" ")
        if not double_taps.is_stray(event, intent):
            app.do(intent, square_name(screen.board.tab_stop) if intent == "say_lines" else value)


def _listen_to_sheet(app: App) -> None:
    @when("close", "#sheet")
    def close(event: Event) -> None:
        """By the Escape key. The event comes late, and so may be an earlier sheet's."""
        if app.scene.sheet and not event.target.open:
            app.do("close")

    @when("change", "#sheet")
    def change(event: Event) -> None:
        asks = event.target.getAttribute("data-do")
        if asks:
            intent, _, value = asks.partition(" ")
            app.do(intent, value)

    @when("submit", "#sheet")
    def submit(event: Event) -> None:
        """The value is what the form's boxes hold, a line each."""
        event.preventDefault()
        boxes = event.target.querySelectorAll("input")
        lines = [host.readBox(boxes.item(at), _MAX_TYPED) for at in range(boxes.length)]
        app.do(event.target.getAttribute("data-do"), "\n".join(lines))


def _listen_to_pointing(app: App, screen: Screen) -> None:
    def point_at(target: Element) -> None:
        cell = closest(target, "button")
        app.point_at(_move_of(cell) if cell else None)

    @when("pointerover", "#board")
    @when("pointerleave", "#board")
    def hover(event: Event) -> None:
        if event.pointerType != "touch":
            point_at(event.target)

    @when("focusin", "#board")
    def focus(event: Event) -> None:
        screen.board.set_tab_stop(_move_of(event.target))
        if event.target.matches(":focus-visible"):
            point_at(event.target)


def _listen_to_board_keys(app: App, screen: Screen) -> None:
    @when("keydown", "#board")
    def board_key(event: Event) -> None:
        if event.ctrlKey or event.metaKey or event.altKey:
            return
        key = event.key.lower()
        if key in _STEPS:
            event.preventDefault()
            screen.board.step(*_STEPS[key])
        for letter, intent, _ in BOARD_KEYS:
            if key == letter:
                event.preventDefault()
                app.do(intent, square_name(screen.board.tab_stop))


def _listen_to_other_keys(app: App, screen: Screen) -> None:
    @when("keydown", "#moves")
    def history_key(event: Event) -> None:
        key = event.key.lower()
        if key in _STEPS and not event.altKey:
            event.preventDefault()
            app.do("step", str(sum(_STEPS[key])))
            screen.moves.focus()

    @when("keydown", document)
    def shortcut(event: Event) -> None:
        if closest(event.target, "input, dialog"):
            return
        key = event.key.lower()
        if key == "?":
            app.do("open", "help")
        elif key in ("z", "y") and (event.ctrlKey or event.metaKey) and not event.altKey:
            event.preventDefault()
            app.do("redo" if key == "y" or event.shiftKey else "undo")


def _listen_to_browser(app: App, screen: Screen) -> None:
    @when("hashchange", WINDOW)
    def open_link(_: Event) -> None:
        fragment = take_fragment()
        if is_link(fragment):
            app.do("link", fragment)

    @when("storage", WINDOW)
    @when("focus", WINDOW)
    def follow_other_tabs(_: Event) -> None:
        app.follow_other_tabs()

    @when("resize", WINDOW)
    def centre_history(_: Event) -> None:
        screen.moves.centre()

    @when("ttt:download", WINDOW)
    def show_progress(event: Event) -> None:
        app.scene.download = event.detail
        app.draw()

    @when("ttt:update", WINDOW)
    def offer_update(_: Event) -> None:
        app.scene.update_ready = True
        app.draw()

    @when("ttt:outdated", WINDOW)
    def offer_reload(_: Event) -> None:
        app.scene.outdated = True
        app.draw()


def _move_of(cell: Element) -> Move:
    return Move(int(cell.getAttribute("data-row")), int(cell.getAttribute("data-col")))
