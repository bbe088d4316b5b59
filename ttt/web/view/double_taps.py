"""A tap may open or close something, so the rest of a double tap would hit what takes its place."""

from ttt.web.view.dom import Event

_MILLISECONDS = 400
_PIXELS = 12


class DoubleTaps:
    def __init__(self) -> None:
        self._first = (-_MILLISECONDS, 0, 0, "")

    def is_stray(self, event: Event, job: str) -> bool:
        """Whether this click is the second half of a double tap that began with another job."""
        then, x, y, first_job = self._first
        near = max(abs(event.clientX - x), abs(event.clientY - y)) < _PIXELS
        # A click from the keyboard has no `detail`.
        if event.detail and near and event.timeStamp - then < _MILLISECONDS and job != first_job:
            return True
        self._first = (event.timeStamp, event.clientX, event.clientY, job)
        return False
