"""The whole page, painted from the view model."""

from pyscript import document

from ttt.rules.marks import DRAW
from ttt.sentences import say
from ttt.web.markup import button_html, escape, icon
from ttt.web.model import Page, Scoreline, Side
from ttt.web.view.board import Cells
from ttt.web.view.dialog import Dialog
from ttt.web.view.dom import Painter, by_id
from ttt.web.view.history import MoveList
from ttt.web.view.overlay import paint_overlay


class Screen:
    def __init__(self) -> None:
        self._paint = Painter()
        self.board = Cells()
        self.moves = MoveList()
        self._dialog = Dialog(self._paint)
        self._selected = ""

    def paint(self, page: Page) -> None:
        paint = self._paint
        had_focus = document.activeElement.tagName != "BODY"
        self.board.paint(page.board)
        paint.attribute("board", "aria-label", page.board.grid.label)
        paint_overlay(paint, page.board)
        self._paint_bar(page)
        self._paint_status(page)
        self._paint_score(page.score)
        self._paint_panel(page)
        self._paint_download(page.download)
        paint.text("speech", *page.speech)
        paint.attribute("page", "data-engine", page.engine or None)
        paint.show("history", bool(page.history.line))
        self.moves.paint(*page.history)
        self._dialog.paint(page.sheet, page.notice.serial)
        # The focused button may just have been removed. The board is the place to go on from.
        if had_focus and document.activeElement.tagName == "BODY":
            self.board.focus()
        self._select(page.link if page.must_copy else "")

    def _paint_bar(self, page: Page) -> None:
        paint, actions = self._paint, page.actions
        for name in ("friend", "computer"):
            paint.state(name, "aria-pressed", page.bar.switch == name)
        paint.text("opponent-name", page.bar.opponent)
        paint.text("rules-name", page.bar.rules)
        paint.state("undo", "aria-disabled", not actions.undo)
        paint.state("redo", "aria-disabled", not actions.redo)
        paint.state("hint", "aria-disabled", not actions.hint)
        paint.attribute("new-game", "class", "primary" if actions.suggests_new_game else None)

    def _paint_status(self, page: Page) -> None:
        paint, status = self._paint, page.status
        paint.text("before", status.before)
        paint.text("standing", status.standing)
        paint.attribute("standing", "class", "tie" if status.mark == DRAW else status.mark.lower())
        paint.text("detail", status.detail)
        paint.text("after", status.after)

    def _paint_score(self, score: "Scoreline | str") -> None:
        counts: tuple[str | None, ...] = (None, None, None)
        if isinstance(score, str):
            html = f"<span>{escape(score)}</span>"
        else:
            draws = f"<span>{say('Draws')} <b>{score.drawn}</b></span>"
            html = _tally(score.first) + draws + _tally(score.second)
            counts = (str(score.first.points), str(score.second.points), str(score.drawn))
        self._paint.html("score", html)
        for name, count in zip(("data-won", "data-lost", "data-drawn"), counts):
            self._paint.attribute("score", name, count)

    def _paint_panel(self, page: Page) -> None:
        paint = self._paint
        paint.text("notice", *page.notice)
        paint.text("card-text", page.card.text)
        paint.html("card-buttons", "".join([button_html(one) for one in page.card.buttons]))
        paint.show("link-text", bool(page.link))
        paint.attribute("link-text", "value", page.link)

    def _paint_download(self, percent: int | None) -> None:
        self._paint.attribute("loading", "class", None if percent is None else "busy")
        if percent is not None:
            fetching = say("Fetching a stronger engine… {percent}%", percent=percent)
            starting = say("Fetching a stronger engine… starting")
            self._paint.text("loading-text", fetching if percent < 100 else starting)
            self._paint.attribute("progress", "value", str(percent))

    def _select(self, link: str) -> None:
        if link and link != self._selected:
            by_id("link-text").focus()
            by_id("link-text").select()
        self._selected = link


def _tally(side: Side) -> str:
    mark = side.mark.lower()
    picture = icon(mark, mark) if mark else ""
    spoken = f'<i class="unseen">, {side.mark}:</i>' if mark else ""
    return f"<span>{picture}<bdi>{escape(side.name)}</bdi>{spoken} <b>{side.points}</b></span>"
