"""Paint the list of moves. Like the board, the list is a single tab stop."""

from ttt.rules.marks import player_of
from ttt.rules.moves import Move
from ttt.rules.notation import square_name
from ttt.sentences import say
from ttt.web.markup import does, escape
from ttt.web.view.dom import Element, by_id, set_attribute


class MoveList:
    def __init__(self) -> None:
        self._list = by_id("moves")
        self._list.innerHTML = _item(0, escape(say("Start")), "yes")
        self._line: list[Move] = []
        self._shown = 0
        self._is_shown = False
        self._mark_current(True)

    def paint(self, line: list[Move], shown: int, is_shown: bool) -> None:
        is_new, was_shown = (line, shown) != (self._line, self._shown), self._is_shown
        if is_new:
            self._mark_current(False)
            self._draw_items(line)
            self._line, self._shown = list(line), shown
            self._mark_current(True)
        self._is_shown = is_shown
        if is_shown and (is_new or not was_shown):
            self.reveal()

    def focus(self) -> None:
        self._button(self._shown).focus()

    def reveal(self) -> None:
        """Scroll the current move into view, but no further, so a tapped move stays in place.

        Only the list scrolls. `scrollIntoView` would move the page, and the board with it.
        """
        button, box = self._button(self._shown), self._list
        left, top = button.offsetLeft, button.offsetTop
        box.scrollTo(
            max(min(box.scrollLeft, left), left + button.offsetWidth - box.clientWidth),
            max(min(box.scrollTop, top), top + button.offsetHeight - box.clientHeight),
        )

    def _mark_current(self, current: bool) -> None:
        button = self._button(self._shown)
        set_attribute(button, "aria-current", "step" if current else None)
        button.setAttribute("tabindex", "0" if current else "-1")

    def _draw_items(self, line: list[Move]) -> None:
        kept = min(len(line), len(self._line))
        if line[:kept] != self._line[:kept]:
            kept = next(index for index in range(kept) if line[index] != self._line[index])
        for _ in range(len(self._line) - kept):
            self._list.lastElementChild.remove()
        items = [
            _item(index + 1, f"{index + 1}. {player_of(index)} {square_name(line[index])}")
            for index in range(kept, len(line))
        ]
        self._list.insertAdjacentHTML("beforeend", "".join(items))

    def _button(self, count: int) -> Element:
        return self._list.children.item(count).firstElementChild


def _item(count: int, label: str, translate: str = "no") -> str:
    asks = does("jump", str(count))
    button = f'<button type="button" tabindex="-1" {asks}>{label}</button>'
    return f'<li translate="{translate}">{button}</li>'
