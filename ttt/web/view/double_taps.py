"""Detect the second half of a double tap, for both the game and the workshop.

The first tap may open or close something, and the second would then hit what has taken its place.
"""

from ttt.web.view.dom import Event

_MILLISECONDS = 400
# The two halves of a double tap land less than this far apart.
_FINGER_PIXELS = 16
_MOUSE_PIXELS = 2


class DoubleTaps:
    """This object remembers the last click, to compare the next click with it."""

    def __init__(self) -> None:
        self._then, self._x, self._y = -_MILLISECONDS, 0, 0
        self._job, self._may_repeat = "", False

    def note(self, event: Event, job: str, may_repeat: bool) -> None:
        """Remember a click that has been acted on. `job` names what it asked for."""
        self._then, self._x, self._y = event.timeStamp, event.clientX, event.clientY
        self._job, self._may_repeat = job, may_repeat

    def is_stray(self, event: Event, job: str, by_finger: bool) -> bool:
        """Say whether this click is the second half of a double tap, and so should do nothing."""
        if event.timeStamp - self._then >= _MILLISECONDS:
            return False
        # `detail` counts a mouse's clicks, though not every finger's. A key has none.
        is_double = by_finger or event.detail > 1
        apart = max(abs(event.clientX - self._x), abs(event.clientY - self._y))
        is_near = apart < (_FINGER_PIXELS if is_double else _MOUSE_PIXELS)
        is_unmeant = job != self._job or (is_double and not self._may_repeat)
        return bool(event.detail and is_near and is_unmeant)
