"""Show the list of games, and handle Remove, Remove old games and Reset the score."""

from collections.abc import Callable, Iterator, Sequence

from ttt.match.record import Record
from ttt.sentences import joined, say, say_count
from ttt.web.markup import button_html, does, escape
from ttt.web.model import Button, Progress, Sheet
from ttt.web.scene import Action, Feature, Scene
from ttt.web.sheets import parts
from ttt.web.sheets.rows import row_html, summary_html
from ttt.web.tasks import SHEET, VISIT

_Swap = Callable[[str, str], str]

# The sheet opens with its first rows and the rest follow, so it opens as fast however long it is.
_FIRST_ROWS, _BATCH, _PAGE = 3, 8, 500
_AT_ONCE = 25  # This many items are removed during the tap, and any more in slices.
# Games that wait for a friend, were studied or were set up by hand are never among the old ones.
_MAY_BE_OLD = {"urgency": False, "side_lines": False, "placed": False}


class Games(Feature):
    def on_games(self, start: str = "0") -> None:
        show_games(self._scene, start=int(start))

    def on_ask_remove(self, game_id: str) -> None:
        scene, record = self._scene, self._library.get(game_id)
        if record is None:
            show_games(scene, say("That game is no longer here."))
            return
        going_on = say("It is still going on with your friend.") * bool(record.awaits)
        text = joined(going_on, say("The score stays as it is."))
        keep, remove = Button(say("Keep it"), "games"), Button(say("Remove"), "remove", game_id)
        summary = f'<div class="choice">{summary_html(record, _date(scene, record))}</div>'
        if record.can_resign:
            resign = does("ask_resign", game_id)
            summary += parts.choice(resign, say("Resign"), say("So that your friend does not wait"))
        scene.open_sheet(parts.question(say("Remove this game?"), text, keep, remove, summary))

    def on_remove(self, game_id: str) -> None:
        scene, library, tab = self._scene, self._library, self._tab
        record, is_on_board = library.get(game_id), game_id == tab.record.id
        if record is None:
            show_games(scene, say("That game is no longer here."))
            return

        def bring_back() -> None:
            if not library.get(game_id):
                library.put(record)
            if is_on_board and scene.shows_game and not tab.match.is_begun:
                tab.resume(game_id)

        if is_on_board:
            scene.show_game()
            tab.start_game()
        library.remove(game_id)
        done = say("The game has been removed.")
        scene.offer_undo(done, say("Bring the game back"), bring_back)
        show_games(scene, done)

    def on_ask_remove_old(self) -> None:
        count = len(self._old_games())
        title = say_count("Remove {count} old game?", "Remove {count} old games?", count)
        text = say("Scores stay, and so do games that you have studied or that wait for a friend.")
        keep, remove = Button(say("Keep them"), "games"), Button(say("Remove"), "remove_old")
        download = button_html(Button(say("Download all"), "download"))
        self._scene.open_sheet(parts.question(title, text, keep, remove, download))

    def on_remove_old(self) -> None:
        store = self._library.store

        def swap(game_id: str, text: str) -> str:
            before = store.text("game:" + game_id)
            if not (text and before):
                store.write_text("game:" + game_id, text)
            return before

        bring_back = self._remove_all(self._old_games(), swap)
        self._scene.offer_undo(say("Old games were removed."), say("Bring them back"), bring_back)

    def on_ask_reset(self) -> None:
        text = say(
            "This sets the scores against every opponent to zero, and with them your stars."
            " Your games stay."
        )
        keep, reset = Button(say("Keep them"), "close"), Button(say("Reset"), "reset_score")
        self._scene.open_sheet(parts.question(say("Reset the score?"), text, keep, reset))

    def on_reset_score(self) -> None:
        library = self._library

        def swap(game_id: str, text: str) -> str:
            """Swap a stored point, but restore none over a newer point or for an undone result."""
            game = library.store.read("game:" + game_id) if text else {}
            is_stale = text and ((game and not game.get("result")) or library.scores.point(game_id))
            return "" if is_stale else library.scores.swap(game_id, text)

        bring_back = self._remove_all(library.store.names("point:"), swap)
        done = say("All scores are back at zero.")
        self._scene.offer_undo(done, say("Bring the score back"), bring_back)

    def _old_games(self) -> list[str]:
        """Return the ids of the older half of the games that may be removed, oldest first."""
        ids = self._library.ids("changed", where=_MAY_BE_OLD)
        older = [ids[index] for index in range(len(ids) - 1, len(ids) // 2 - 1, -1)]
        return [game_id for game_id in older if game_id != self._tab.record.id]

    def _remove_all(self, ids: Sequence[str], swap: _Swap) -> Action:
        """Remove the items with these ids, and return an action that brings them back.

        `swap` stores a text under an id, and returns the text that was there.
        """
        removed = []

        def remove() -> Iterator[float]:
            for done, game_id in enumerate(ids):
                removed.append((game_id, swap(game_id, "")))
                yield done / len(ids)

        def put_back() -> Iterator[float]:
            yield from removal  # Undo may come before the removal has had its turn.
            for done, (game_id, text) in enumerate(removed):
                if text:
                    swap(game_id, text)
                yield done / len(removed)

        removal = remove()
        self._run(say("Removing…"), removal)
        return lambda: self._run(say("Bringing back…"), put_back())

    def _run(self, text: str, steps: Iterator[float]) -> None:
        """Run the first steps at once, and any others in the background.

        A small job thus finishes during the tap, so that a reload cannot cut it in half.
        """
        is_done = not self._scene.progress and len(list(zip(range(_AT_ONCE), steps))) < _AT_ONCE
        if not is_done:
            self._scene.start(in_slices(self._scene, text, steps), VISIT)


class GameList(Sheet):
    """This sheet shows one page of the list of games, from the game at index `start`."""

    def __init__(self, scene: Scene, news: str, start: int) -> None:
        ids = scene.library.ids()
        self._scene, self._ids, self._next = scene, ids, start
        self._end = min(len(ids), start + _PAGE)
        older = Button(say("Older games"), "games", str(self._end))
        load, empty = escape(say("Load a file")), parts.paragraph(say("No games yet."), "aside")
        is_short = len(ids) > 0 and scene.host.isRoomShort()
        html = [
            f'<p role="status">{escape(news)}</p>' if news else "",
            parts.restore_button(scene),
            _storage_advice(scene, is_short) if len(ids) else "",
            parts.pair(
                button_html(Button(say("Download all"), "download")),
                f'<label class="file">{load}<input type="file" {does("load")}></label>',
            ),
            button_html(Button(say("Remove old games"), "ask_remove_old")) * is_short,
            '<ul id="sheet-rows"></ul>' if len(ids) else empty,
            button_html(older) if self._end < len(ids) else "",
        ]
        super().__init__(say("Your games"), "".join(html))
        self._add_rows(_FIRST_ROWS)

    async def fill(self) -> None:
        await self._scene.host.nextFrame()
        while self._next < self._end:
            self._add_rows(_BATCH)
            self._scene.draw()
            await self._scene.slices.pause()

    def _add_rows(self, count: int) -> None:
        scene, start = self._scene, self._next
        self._next = min(self._end, start + count)
        for index in range(start, self._next):
            record = scene.library.get(self._ids[index])
            if record and not (record.is_false_start or record.is_called_off):
                is_on_board = record.id == scene.tab.record.id
                is_followed = record.id in scene.up_to_date
                self.rows.append(row_html(record, _date(scene, record), is_on_board, is_followed))


def show_games(scene: Scene, news: str = "", start: int = 0) -> None:
    """Open the list, with `news` at its head."""
    sheet = GameList(scene, news, start)
    scene.open_sheet(sheet)
    scene.start(sheet.fill(), SHEET)


async def in_slices(scene: Scene, text: str, steps: Iterator[float]) -> None:
    """Run long work on the library in slices, and show its progress.

    `steps` yields the fraction of the work that is done.
    """
    while scene.progress:  # Such work takes turns, so that a file never holds half of a reset.
        await scene.host.sleep(0.1)
    try:
        shown = Progress(text, 0, True)
        scene.show_progress(shown)
        await scene.slices.pause()
        for done in steps:
            if scene.slices.is_due:
                scene.tab.catch_up()  # This work itself may have changed the game on the board.
                if int(100 * done) > shown.percent:
                    shown = Progress(text, int(100 * done), True)
                    scene.show_progress(shown)
                    scene.draw()
                await scene.slices.pause()
    finally:
        scene.show_progress(None)
        scene.tab.catch_up()


def _storage_advice(scene: Scene, is_short: bool) -> str:
    if is_short:
        text = say("Download your games to keep them, and then remove old ones.")
        text = joined(say("Storage for your games is running short."), text)
        return parts.paragraph(text, "alarm")
    text = say(
        "A browser may erase these games, as Safari does after a week away. Download them, or add"
        " this page to your home screen and load the file there."
    )
    return "" if scene.host.isStorageKept() else parts.paragraph(text, "aside")


def _date(scene: Scene, record: Record) -> str:
    return scene.host.formatDate(float(record.changed))
