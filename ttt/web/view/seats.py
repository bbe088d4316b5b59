"""Paint the two players' cards, and the count of draws between them."""

from ttt.web.markup import face, icon
from ttt.web.model import Scoreline, Side
from ttt.web.view.dom import Painter


class Seats:
    def __init__(self, paint: Painter) -> None:
        self._paint = paint
        self._score: Scoreline | str = ""

    def paint(self, score: Scoreline | str) -> None:
        """Paint the cards, or a title in their place if `score` is a string.

        A change of turn alone is left to `paint_turn`, which runs after the frame.
        """
        if _without_moods(score) != _without_moods(self._score):
            self._paint_all(score)

    def paint_turn(self, score: Scoreline | str) -> None:
        if score != self._score:
            self._paint_all(score)

    def _paint_all(self, score: Scoreline | str) -> None:
        paint, self._score = self._paint, score
        counts: tuple[str | None, ...] = (None, None, None)
        if not isinstance(score, str):
            self._paint_seat("first", score.first)
            self._paint_seat("second", score.second)
            paint.text("draws", str(score.drawn))
            counts = (str(score.first.points), str(score.second.points), str(score.drawn))
        for name, count in zip(("data-won", "data-lost", "data-drawn"), counts):
            paint.attribute("score", name, count)
        paint.text("score-title", score if isinstance(score, str) else "")
        paint.attribute("score", "class", "titled" if isinstance(score, str) else None)

    def _paint_seat(self, seat: str, side: Side) -> None:
        paint, mark = self._paint, side.mark.lower()
        picture = face(side.level, side.mood) if side.level else ""
        paint.attribute(seat, "class", f"seat {mark} {side.mood}")
        paint.html(seat + "-pictures", (icon(mark) if mark else "") + picture)
        paint.text(seat + "-name", side.name)
        paint.text(seat + "-mark", mark and f", {side.mark}:")
        paint.text(seat + "-points", str(side.points))


def _without_moods(score: Scoreline | str) -> object:
    return score if isinstance(score, str) else (score.first[:3], score.second[:3], score.drawn)
