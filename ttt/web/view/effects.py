"""Sound, vibration and confetti."""

from pyscript.js_modules import host

from ttt.web.model import WON, Alert
from ttt.web.view.dom import Painter

_PIECES = 36


class Effects:
    """This object plays the sound and vibration of a move or a result, and shows confetti."""

    def __init__(self, paint: Painter) -> None:
        self._paint = paint
        self._serial = 0

    def paint(self, moment: Alert, is_muted: bool) -> None:
        name, is_new, self._serial = moment.text, moment.serial != self._serial, moment.serial
        if name != WON:
            self._paint.html("confetti", "")
        elif is_new:
            # The two numbers scatter the pieces evenly, with no two alike.
            pieces = [f'<i style="--n:{n};--far:{n * n % 13}"></i>' for n in range(_PIECES)]
            self._paint.html("confetti", "".join(pieces))
        if name and is_new and not is_muted:
            host.playSound(name)
