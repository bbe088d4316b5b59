"""Turns keys into intents."""

from pyscript import document, when

from ttt.rules.notation import square_name
from ttt.web.app import App
from ttt.web.intents import BOARD_KEYS
from ttt.web.view.dom import Event, closest
from ttt.web.view.screen import Screen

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
_CORNERS = {"home": (-_FAR, -_FAR), "end": (_FAR, _FAR)}


def listen_to_keys(app: App, screen: Screen) -> None:
    _listen_to_board_keys(app, screen)
    _listen_to_other_keys(app, screen)


def _listen_to_board_keys(app: App, screen: Screen) -> None:
    @when("keydown", "#board")
    def board_key(event: Event) -> None:
        if event.altKey:
            return
        key, is_plain = event.key.lower(), not (event.ctrlKey or event.metaKey)
        step = (_STEPS if is_plain else _CORNERS).get(key)
        if step:
            event.preventDefault()
            screen.board.step(*step)
        for letter, intent, _ in BOARD_KEYS:
            if key == letter and is_plain:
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
        elif key == "escape" and app.scene.notes.aimed:
            app.do("close")
        elif key in ("z", "y") and (event.ctrlKey or event.metaKey) and not event.altKey:
            event.preventDefault()
            is_in_list = closest(event.target, "#moves")
            app.do("redo" if key == "y" or event.shiftKey else "undo")
            if is_in_list:
                screen.moves.focus()
