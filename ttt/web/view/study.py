"""Paint a study's graph, its bar and its best moves.

They change while the engine searches. Their elements are therefore kept and updated in place, so
that a repaint never loses a tap.
"""

from ttt.web.study.model import Choice, Graph, Outlook, Point
from ttt.web.view.dom import Element, Painter, by_id, set_attribute

_CHOICES = 3
_FURTHER_MOVES = 4  # A choice's button lists this many of the moves that would follow it.
_FIXED = ' translate="no"'
_PARTS = (("letter", ""), ("square", _FIXED), ("rest", _FIXED), ("worth", ""))


class StudyView:
    def __init__(self, paint: Painter) -> None:
        self._paint = paint
        self._points: list[Point] = []
        choices = [
            f'<button type="button" id="choice-{number}" class="line">'
            + " ".join([f'<span id="choice-{number}-{part}"{how}></span>' for part, how in _PARTS])
            + "</button>"
            for number in range(_CHOICES)
        ]
        by_id("outlook").innerHTML = (
            '<div id="lead-bar"></div><button type="button" id="lead" data-do="explain_analysis"'
            ' aria-haspopup="dialog"><b id="lead-text"></b> <span id="lead-state"></span></button>'
            + "".join(choices)
            + '<button type="button" id="veil" data-do="reveal"></button>'
            + '<p id="lead-spoken" class="unseen" aria-live="polite"></p>'
        )

    def paint(self, graph: Graph | None, outlook: Outlook | None) -> None:
        if graph:
            self._paint_graph(graph)
        if outlook:
            self._paint_outlook(outlook)

    def _paint_graph(self, graph: Graph) -> None:
        paint, points, columns = self._paint, graph.points, by_id("graph").children
        if [one.move for one in points] != [one.move for one in self._points]:
            html = [f'<i data-move="{one[0]}" data-do="to_game {one[0]}"></i>' for one in points]
            by_id("graph").innerHTML, self._points = "".join(html), []
        for place, point in enumerate(points):
            if self._points[place : place + 1] != [point]:
                _paint_point(columns.item(place), point)
        self._points = points
        first, last = points[0].move, points[-1].move
        paint.attribute("graph", "style", f"--at:{graph.shown - first};--count:{len(points)}")
        for name, value in (("min", first), ("max", last), ("now", graph.shown)):
            paint.attribute("graph", "aria-value" + name, str(value))
        paint.attribute("graph", "aria-valuetext", graph.spoken)

    def _paint_outlook(self, outlook: Outlook) -> None:
        paint, (lead, choices, veil) = self._paint, outlook
        paint.attribute("outlook", "class", "proved" if lead.is_proved else None)
        if lead.text:  # Until there is news the bar stays, and does not swing to the middle.
            paint.attribute("lead-bar", "style", f"--score:{lead.score:.3f}")
        paint.text("lead-text", lead.text or "…")
        paint.text("lead-state", lead.state)
        paint.text("lead-spoken", lead.spoken)
        for number in range(_CHOICES):
            paint.show(f"choice-{number}", number < len(choices))
        for number, choice in enumerate(choices):
            self._paint_choice(f"choice-{number}", choice)
        paint.show("veil", bool(veil))
        paint.text("veil", veil)

    def _paint_choice(self, name: str, choice: Choice) -> None:
        rest = " ".join(choice.rest.split()[:_FURTHER_MOVES])
        for (part, _), text in zip(_PARTS, (choice.letter, choice.square, rest, choice.worth)):
            self._paint.text(f"{name}-{part}", text)
        self._paint.attribute(name, "data-do", "follow " + choice.square)
        self._paint.attribute(name, "class", "line proved" if choice.is_proved else "line")
        self._paint.attribute(name, "title", choice.spoken)


def _paint_point(column: Element, point: Point) -> None:
    score = None if point.score is None else f"{point.score:.3f}"
    set_attribute(column, "data-score", score)
    set_attribute(column, "style", score and "--score:" + score)
    is_below = point.score is not None and point.score < 0.5
    styles = "proved " * point.is_proved + "below " * is_below + "forked " * point.has_line
    column.className = styles + point.turning.lower()
