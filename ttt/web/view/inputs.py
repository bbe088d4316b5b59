"""Turns forms, pointing and the browser's news into intents, and wires up taps and keys."""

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

# JavaScript counts an emoji twice, and what is cut must still be past the limit of rules/reader.py.
_MAX_TYPED = 200_002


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
    return move_of(cell)


def listen(app: App, screen: Screen) -> None:
    """`@when` never frees a handler, so each sits on a container and serves all inside it."""
    Taps(app, screen.board).listen()
    listen_to_keys(app, screen)
    listen_to_shortcuts(app, screen)
    _listen_to_sheet(app)
    _listen_to_pointing(app, screen)
    _listen_to_browser(app, screen)


def _listen_to_sheet(app: App) -> None:
    @when("close", "#sheet")
    def close(event: Event) -> None:
        """By Escape or Back. The event comes late, and so may be an earlier sheet's."""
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
        """In a box of several lines too, Enter submits. Shift+Enter starts a line."""
        box = event.key == "Enter" and closest(event.target, "form textarea")
        if box and not (event.shiftKey or event.isComposing):
            event.preventDefault()
            box.form.requestSubmit()

    @when("submit", "#sheet")
    def submit(event: Event) -> None:
        """The value is what the form's boxes hold, a line each."""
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
    @when("ttt:update", WINDOW)
    @when("ttt:outdated", WINDOW)
    def show_hosts_news(_: Event) -> None:
        app.draw()
