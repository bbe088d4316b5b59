"""The list of games, and the only two things that destroy anything: Remove and Reset."""

from typing import TYPE_CHECKING

from ttt.match.library import CAPACITY
from ttt.match.record import Record
from ttt.sentences import joined, say
from ttt.web.markup import button_html, does, escape
from ttt.web.model import Button, Card, Sheet
from ttt.web.scene import Reversal, Scene
from ttt.web.sheets import parts
from ttt.web.sheets.rows import row_html, summary_html

if TYPE_CHECKING:
    from collections.abc import Callable

    from ttt.web.intents import Handlers, Work

# The first batch fills a screen. The rest follow it, so the list opens as fast however long it is.
_BATCH = 8


class Games:
    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self.handlers: Handlers = {
            "games": lambda _: show_games(scene),
            "ask_remove": self._ask_before_removing,
            "remove": self._remove,
            "reset_score": self._reset_score,
        }

    def _ask_before_removing(self, game_id: str) -> "Work | None":
        scene, record = self._scene, self._scene.library.get(game_id)
        if record is None:
            return show_games(scene, say("That game is no longer here."))
        text = say("The score stays as it is.")
        if record.awaits:
            text = joined(say("It is still going on with your friend."), text)
        keep, remove = Button(say("Keep it"), "games"), Button(say("Remove"), "remove", game_id)
        summary = f'<div class="choice">{summary_html(record, _date(scene, record))}</div>'
        scene.sheet = Sheet(say("Remove this game?"), summary + parts.question(text, keep, remove))
        return None

    def _remove(self, game_id: str) -> "Work | None":
        scene, library, tab = self._scene, self._scene.library, self._scene.tab
        record, is_on_board = library.get(game_id), game_id == tab.match.record.id
        if record is None:
            return show_games(scene, say("That game is no longer here."))

        def bring_back() -> None:
            if not library.get(game_id):
                library.put(record)
            if is_on_board and not tab.match.is_begun:
                tab.resume(game_id)

        if is_on_board:
            scene.play_on()
            tab.change()
        library.remove(game_id)
        done = say("The game has been removed.")
        self._offer(done, say("Bring the game back"), bring_back, say("The game is back."))
        return show_games(scene, done)

    def _reset_score(self, _: str) -> None:
        library = self._scene.library
        points = library.scores.points()

        def bring_back() -> None:
            for game_id, point in points.items():
                record = library.get(game_id)
                is_taken_back = record and not record.result
                if not (is_taken_back or library.scores.point(game_id)):
                    library.scores.put(game_id, point)

        for game_id in points:
            library.scores.put(game_id, {})
        done = say("All scores are back at zero.")
        self._offer(done, say("Bring the score back"), bring_back, say("The score is back."))

    def _offer(self, done: str, label: str, action: "Callable[[], None]", undone: str) -> None:
        scene = self._scene
        scene.reversals.append(Reversal(label, action, undone))
        scene.notes.card, scene.notes.undo_restores = Card(done, [Button(label, "restore")]), True


def show_games(scene: Scene, news: str = "") -> "Work | None":
    """Open the list, with `news` at its head."""
    ids = scene.library.ids()
    load = escape(say("Load a file"))
    full = say(
        "The list is full. As new games come, the least valuable go; the score stays, and so"
        " does every game that is going on with a friend."
    )
    html = [
        f'<p role="status">{escape(news)}</p>' if news else "",
        parts.restore_button(scene),
        parts.pair(
            button_html(Button(say("Download all"), "download")),
            f'<label class="file">{load}<input type="file" {does("load")}></label>',
        ),
        parts.paragraph(full, "aside") if len(ids) >= CAPACITY else "",
        '<ul id="sheet-rows"></ul>' if ids else parts.paragraph(say("No games yet."), "aside"),
    ]
    sheet = scene.sheet = Sheet(say("Games"), "".join(html))

    def add_rows(start: int) -> None:
        on_board = scene.tab.match.record.id
        for record in map(scene.library.get, ids[start : start + _BATCH]):
            if record:
                date, is_followed = _date(scene, record), bool(scene.live)
                sheet.rows.append(row_html(record, date, record.id == on_board, is_followed))

    async def add_the_rest() -> None:
        await scene.host.sleep(0.05)  # The sheet's first frame comes first.
        for start in range(_BATCH, len(ids), _BATCH):
            await scene.tasks.breathe(lambda: scene.sheet is sheet)
            add_rows(start)
            scene.draw()

    add_rows(0)
    return add_the_rest() if len(ids) > _BATCH else None


def _date(scene: Scene, record: Record) -> str:
    return scene.host.formatDate(float(record.changed))
