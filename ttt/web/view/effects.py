"""Sound, vibration and confetti. They come a frame after the mark, which must not wait."""

from pyscript.ffi import create_proxy
from pyscript.js_modules import host

from ttt.web.model import WON, Alert
from ttt.web.view.dom import Painter

_PIECES = 36


class Effects:
    def __init__(self, paint: Painter) -> None:
        self._paint = paint
        self._moment, self._is_muted = Alert("", 0), False
        self._play_later = create_proxy(self._play)

    def paint(self, moment: Alert, is_muted: bool) -> None:
        is_new = moment.text and moment.serial != self._moment.serial
        self._moment, self._is_muted = moment, is_muted
        if moment.text != WON:
            self._paint.html("confetti", "")
        if is_new:
            host.afterFrame(self._play_later)

    def _play(self) -> None:
        name = self._moment.text
        if name == WON:
            # The two numbers scatter the pieces evenly, with no two alike.
            pieces = [f'<i style="--n:{n};--far:{n * n % 13}"></i>' for n in range(_PIECES)]
            self._paint.html("confetti", "".join(pieces))
        if name and not self._is_muted:
            host.playSound(name)
