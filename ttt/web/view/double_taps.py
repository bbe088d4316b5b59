"""A tap may open or close something, so the rest of a double tap would hit what takes its place."""

from ttt.web.view.dom import Event

_MILLISECONDS = 400
# How far apart the two halves may land.
_FINGER_PIXELS = 16
_MOUSE_PIXELS = 2


class DoubleTaps:
    def __init__(self) -> None:
        self._then, self._x, self._y = -_MILLISECONDS, 0, 0
        self._job, self._may_repeat = "", False

    def note(self, event: Event, job: str, may_repeat: bool) -> None:
        """This click has done its job."""
        self._then, self._x, self._y = event.timeStamp, event.clientX, event.clientY
        self._job, self._may_repeat = job, may_repeat

    def is_stray(self, event: Event, job: str, by_finger: bool) -> bool:
        """Whether this click is the second half of a double tap, and so should do nothing."""
        if event.timeStamp - self._then >= _MILLISECONDS:
            return False
        # `detail` counts a mouse's clicks, though not every finger's. A key has none.
        is_double = by_finger or event.detail > 1
        apart = max(abs(event.clientX - self._x), abs(event.clientY - self._y))
        is_near = apart < (_FINGER_PIXELS if is_double else _MOUSE_PIXELS)
        is_unmeant = job != self._job or (is_double and not self._may_repeat)
        return bool(event.detail and is_near and is_unmeant)
