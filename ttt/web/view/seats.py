"""The two seat cards and the draws between them."""

from ttt.web.markup import face, icon
from ttt.web.model import Scoreline, Side
from ttt.web.view.dom import Painter


def paint_seats(paint: Painter, score: "Scoreline | str") -> None:
    """A string is a title, which takes their place."""
    counts: tuple[str | None, ...] = (None, None, None)
    if isinstance(score, str):
        paint.text("score-title", score)
    else:
        paint.text("score-title", "")
        _paint_seat(paint, "first", score.first)
        _paint_seat(paint, "second", score.second)
        paint.text("draws", str(score.drawn))
        counts = (str(score.first.points), str(score.second.points), str(score.drawn))
    for name, count in zip(("data-won", "data-lost", "data-drawn"), counts):
        paint.attribute("score", name, count)
    paint.attribute("score", "class", "titled" if counts[0] is None else None)


def _paint_seat(paint: Painter, seat: str, side: Side) -> None:
    mark = side.mark.lower()
    picture = face(side.level, side.mood) if side.level else ""
    paint.attribute(seat, "class", f"seat {mark} {side.mood}")
    paint.html(seat + "-pictures", (icon(mark) if mark else "") + picture)
    paint.text(seat + "-name", side.name)
    paint.text(seat + "-mark", mark and f", {side.mark}:")
    paint.text(seat + "-points", str(side.points))
