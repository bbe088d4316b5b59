"""Turn forms, pointing and browser events into intents, and connect the taps and the keys."""

from pyscript import document, when
from pyscript.js_modules import host

from ttt.rules.fragment import MAX_LENGTH, is_link
from ttt.rules.moves import Move
from ttt.web.app import App
from ttt.web.view.board import cell_at, move_of
from ttt.web.view.dom import WINDOW, Event, closest
from ttt.web.view.keys import listen_to_keys, listen_to_shortcuts
from ttt.web.view.screen import Screen
from ttt.web.view.taps import Taps

# Typed text is cut to this length. JavaScript counts an emoji as two characters, and a text that
# was cut must still exceed the limit in rules/reader.py.
_MAX_TYPED = 200_002


def take_fragment() -> str:
    """Return the address's fragment, and clear a link there so that a reload resumes the save."""
    fragment = str(host.readFragment(MAX_LENGTH))
    if is_link(fragment):
        host.clearFragment()
    return fragment


def take_pending_tap() -> Move | None:
    """Return the square that was tapped while Python loaded, if any. boot.js has marked it."""
    cell = document.querySelector("[data-pending]")
    if not cell:
        return None
    cell.removeAttribute("data-pending")
    return move_of(cell)


def listen(app: App, screen: Screen) -> None:
    """Add all the page's event handlers.

    `@when` never frees a handler, so each handler sits on a container and serves everything in it.
    """
    Taps(app, screen.board).listen()
    listen_to_keys(app, screen)
    listen_to_shortcuts(app, screen)
    _listen_to_sheet(app)
    _listen_to_pointing(app, screen)
    _listen_to_browser(app, screen)


def _listen_to_sheet(app: App) -> None:
    @when("close", "#sheet")
    def close(event: Event) -> None:
        """Note that Escape or Back has closed the sheet.

        The event comes late, so it may belong to an earlier sheet.
        """
        if app.scene.sheet and not event.target.open:
            app.do("close")

    @when("change", "#sheet")
    def change(event: Event) -> None:
        asks = event.target.getAttribute("data-do")
        if asks:
            intent, _, value = asks.partition(" ")
            app.do(intent, value)

    @when("keydown", "#sheet")
    def enter(event: Event) -> None:
        """Submit the form on Enter, even from a text area. Shift+Enter starts a new line."""
        box = event.key == "Enter" and closest(event.target, "form textarea")
        if box and not (event.shiftKey or event.isComposing):
            event.preventDefault()
            box.form.requestSubmit()

    @when("submit", "#sheet")
    def submit(event: Event) -> None:
        """Ask for the form's intent, with the text of each box as one line of the value."""
        event.preventDefault()
        boxes = event.target.querySelectorAll("input, textarea, select")
        lines = [host.readBox(boxes.item(at), _MAX_TYPED) for at in range(boxes.length)]
        app.do(event.target.getAttribute("data-do"), "\n".join(lines))


def _listen_to_pointing(app: App, screen: Screen) -> None:
    @when("pointerover", "#board")
    def hover(event: Event) -> None:
        if event.pointerType != "touch":
            cell = cell_at(event.target)
            app.point_at(move_of(cell) if cell else None)

    # A lifted finger sends `pointerleave` before its click, so listening to that would slow a tap.
    @when("mouseleave", "#board")
    def leave(_: Event) -> None:
        app.point_at(None)

    @when("focusin", "#board")
    def focus(event: Event) -> None:
        screen.board.set_tab_stop(move_of(event.target))
        if event.target.matches(":focus-visible"):
            app.point_at(screen.board.tab_stop)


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
    def reveal_move(_: Event) -> None:
        screen.moves.reveal()

    @when("ttt:download", WINDOW)
    @when("ttt:offline", WINDOW)
    @when("ttt:update", WINDOW)
    @when("ttt:outdated", WINDOW)
    def show_hosts_news(_: Event) -> None:
        app.draw()
