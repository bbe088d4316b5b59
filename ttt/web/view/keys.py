"""Turns keys into intents."""

from pyscript import document, when

from ttt.rules.notation import square_name
from ttt.web.app import App
from ttt.web.intents import BOARD_KEYS
from ttt.web.view.board import STEPS
from ttt.web.view.dom import Event, by_id, closest
from ttt.web.view.screen import Screen


def listen_to_keys(app: App, screen: Screen) -> None:
    _listen_to_board_keys(app, screen)
    _listen_to_stepping_keys(app, screen)
    _listen_to_shortcuts(app, screen)


def _latin_key(event: Event) -> str:
    """A key of another script counts as the Latin one in its place. Latin ones stay as typed."""
    key, place = str(event.key), str(event.code)
    if key >= "\u0370" and place.startswith("Key"):
        return place[3:].lower()
    # A Russian layout has its comma there.
    is_question = key == "," and place == "Slash" and event.shiftKey
    return "?" if is_question or key in ("\u061f", "\uff1f") else key.lower()


def _held(event: Event) -> str:
    return "held" if event.repeat else ""


def _listen_to_board_keys(app: App, screen: Screen) -> None:
    @when("keydown", "#board")
    def board_key(event: Event) -> None:
        screen.board.heed_arrow(event)
        key, is_plain = _latin_key(event), not (event.ctrlKey or event.metaKey or event.altKey)
        for letter, intent, _ in BOARD_KEYS:
            if key == letter and is_plain:
                event.preventDefault()
                square = square_name(screen.board.tab_stop)
                app.do(intent, {"say_lines": square, "undo": _held(event)}.get(intent, ""))


def _listen_to_stepping_keys(app: App, screen: Screen) -> None:
    @when("keydown", "#moves")
    def history_key(event: Event) -> None:
        key = event.key.lower()
        if key in STEPS and not event.altKey:
            event.preventDefault()
            app.do("step", str(sum(STEPS[key])))
            screen.moves.focus()

    @when("keydown", "#graph")
    def graph_key(event: Event) -> None:
        key = event.key.lower()
        if key in STEPS and not event.altKey:
            event.preventDefault()
            down, across = STEPS[key]
            shown = int(event.target.getAttribute("aria-valuenow"))
            app.do("to_game", str(shown + across - down))


def _listen_to_shortcuts(app: App, screen: Screen) -> None:
    @when("keydown", document)
    def shortcut(event: Event) -> None:
        if closest(event.target, "input, dialog"):
            return
        key = _latin_key(event)
        if key == "?":
            app.do("open", "help")
        elif key == "escape" and app.scene.position.aimed:
            app.do("close")
        elif key in ("arrowleft", "arrowright") and not (event.defaultPrevented or event.altKey):
            if not by_id("graph").hidden:
                app.do("step", str(sum(STEPS[key])))
        elif key in ("z", "y") and (event.ctrlKey or event.metaKey) and not event.altKey:
            event.preventDefault()
            is_in_list = closest(event.target, "#moves")
            app.do("redo" if key == "y" or event.shiftKey else "undo", _held(event))
            if is_in_list:
                screen.moves.focus()
