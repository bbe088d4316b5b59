"""Turn key presses into intents."""

from pyscript import document, when

from ttt.rules.moves import Move
from ttt.rules.notation import square_name
from ttt.web.app import App
from ttt.web.intents import BOARD_KEYS
from ttt.web.view.board import STEPS
from ttt.web.view.dom import Event, by_id, closest
from ttt.web.view.screen import Screen


def _latin_key(event: Event) -> str:
    """Return the key in lower case. A key of another script gives the Latin letter in its place."""
    key, place = str(event.key), str(event.code)
    if key >= "\u0370" and place.startswith("Key"):
        return place[3:].lower()
    # A Russian layout has its comma there.
    is_question = key == "," and place == "Slash" and event.shiftKey
    return "?" if is_question or key in ("\u061f", "\uff1f") else key.lower()


def listen_to_keys(app: App, screen: Screen) -> None:
    @when("keydown", "#board")
    def board_key(event: Event) -> None:
        screen.board.move_focus(event)
        key, is_plain = _latin_key(event), not (event.ctrlKey or event.metaKey or event.altKey)
        # `code` is used because some keyboards need Shift for a digit.
        digit = str(event.code)[-1:]
        is_column = screen.board.has_columns and "1" <= digit <= str(screen.board.grid.cols)
        if is_column and is_plain and len(key) == 1 and not event.repeat:
            screen.board.set_tab_stop(Move(screen.board.tab_stop.row, int(digit) - 1))
            screen.board.focus()
            app.do("play", square_name(screen.board.tab_stop))
        for letter, intent, _ in BOARD_KEYS:
            if key == letter and is_plain:
                event.preventDefault()
                square = square_name(screen.board.tab_stop)
                app.do(intent, {"say_lines": square, "undo": "held" * event.repeat}.get(intent, ""))

    @when("keydown", "#moves")
    @when("keydown", "#graph")
    def stepping_key(event: Event) -> None:
        step, shown = STEPS.get(event.key.lower()), event.target.getAttribute("aria-valuenow")
        if step and not event.altKey:
            event.preventDefault()
            if shown:  # The graph is a slider, on which up leads forward.
                app.do("to_game", str(int(shown) + step[1] - step[0]))
            else:
                app.do("step", str(sum(step)))
                screen.focus_move()


def listen_to_shortcuts(app: App, screen: Screen) -> None:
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
            app.do("redo" if key == "y" or event.shiftKey else "undo", "held" * event.repeat)
            if is_in_list:
                screen.focus_move()
