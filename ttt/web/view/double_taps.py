"""Some buttons go once pressed, so the rest of a double tap would hit what takes their place."""

from ttt.web.view.dom import Element, Event, closest

_MILLISECONDS = 400
_PIXELS = 12


class DoubleTaps:
    def __init__(self) -> None:
        self._first = (-_MILLISECONDS, 0, 0, "")

    def is_stray(self, event: Event, button: Element) -> bool:
        """Whether this click is the second half of a double tap that began on another button."""
        then, x, y, pressed = self._first
        intent = button.getAttribute("data-do").partition(" ")[0]
        near = max(abs(event.clientX - x), abs(event.clientY - y)) < _PIXELS
        # A click from the keyboard has no `detail`.
        if event.detail and near and event.timeStamp - then < _MILLISECONDS and intent != pressed:
            return True
        if closest(button, "#card-buttons, [data-asks-first]"):
            self._first = (event.timeStamp, event.clientX, event.clientY, intent)
        return False
