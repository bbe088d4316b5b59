"""Show the game's board in the workshop, to play on, to watch, or to replay a game."""

import asyncio
from html import escape

from pyscript import when, window

from ttt import words
from ttt.classroom.reports import game_fragment
from ttt.rules.errors import IllegalMoveError
from ttt.rules.marks import O, X
from ttt.rules.moves import Move
from ttt.rules.state import GameState, replay
from ttt.sentences import joined
from ttt.web.activity import ActivityView
from ttt.web.present.board import present_board
from ttt.web.view.board import Cells, move_of
from ttt.web.view.dom import Element, Event, Painter, by_id
from ttt.web.view.overlay import paint_overlay

_SMALL_PIXELS = 30


def pace(game: GameState) -> float:
    """Return the seconds for which a move is shown before the next one."""
    return 0.6 if game.rules.rows == 3 else 0.25


class BoardPanel:
    """This panel shows the board. It is also the `Player` for the person at the screen."""

    name = "You"

    def __init__(self) -> None:
        self._cells, self._paint = Cells(side=0), Painter()
        self._game = GameState()
        self._finished: GameState | None = None  # This game is being replayed.
        self._ending = ""  # This explains an ending that the board does not show, such as a fault.
        self._wanted: asyncio.Future[Move] | None = None
        self._aimed: Move | None = None
        self._playback: asyncio.Task[None] | None = None

        @when("keydown", "#board")
        def key(event: Event) -> None:
            self._cells.move_focus(event)

        @when("focusin", "#board")
        def focus(event: Event) -> None:
            self._cells.set_tab_stop(move_of(event.target))

        @when("input", "#move")
        def slide(event: Event) -> None:
            self._stop_playback()
            self._look_at(int(event.target.value))

    def open(self, names: dict[str, str]) -> None:
        self.hide()
        sides = [f'<b class="{m.lower()}">{m}</b> <bdi>{escape(names[m])}</bdi>' for m in (X, O)]
        self._paint.html("sides", " against ".join(sides))
        self._paint.show("board-panel", True)

    def come_into_view(self) -> None:
        by_id("board-panel").scrollIntoView(block="nearest")

    def hide(self) -> None:
        self._stop_playback()
        self._finished = None
        self._paint.show("board-panel", False)
        self._paint.show("replay", False)

    def show(self, game: GameState, remark: str = "") -> None:
        self._game = game
        view, aimed = ActivityView("", ""), self._aimed
        board = present_board(game, game.regions(), view, aimed, aimed, is_fresh=True)
        self._cells.paint(board)
        paint_overlay(self._paint, board)
        where = words.where_to_play(game.regions())
        standing = words.standing(game) + (f" {where}." if where else ".")
        self._paint.text("status", remark or joined(words.last_move(game), standing))

    def remark(self, text: str) -> None:
        self.show(self._game, text)

    async def move(self, game: GameState, seed: int) -> Move:
        self._wanted = asyncio.get_running_loop().create_future()
        try:
            return await self._wanted
        finally:
            self._wanted = self._aimed = None

    async def release(self) -> None:
        """Do nothing, since a person has no worker to close."""

    def tap(self, cell: Element, by_finger: bool) -> bool:
        """Play the tapped square, and return True if the tap has only aimed at it.

        A finger needs two taps for a small square.
        """
        move = self._game.landing(move_of(cell))
        if not self._wanted or self._wanted.done():
            return False
        try:
            self._game.after(move)
        except IllegalMoveError as error:
            self.remark(str(error))
            return False
        is_small = cell.offsetWidth < _SMALL_PIXELS and not self._game.marks_fall
        if by_finger and is_small and move != self._aimed:
            self._aimed = move
            self.remark("Tap it again to play there.")
            return True
        self._wanted.set_result(move)
        return False

    def offer_replay(self, game: GameState, ending: str = "") -> None:
        """Show a finished game at its end, with the controls to step through it."""
        self._finished, self._ending = game, ending
        by_id("move").max = by_id("move").value = len(game.moves)
        by_id("in-game").href = by_id("back").href + game_fragment(game)
        self._paint.show("replay", True)
        self._look_at(len(game.moves))

    def replay(self, names: dict[str, str], game: GameState, ending: str = "") -> None:
        """Replay a game once the board is in view, until the student uses the controls."""
        self.open(names)
        self.offer_replay(game, ending)
        if not window.matchMedia("(prefers-reduced-motion: reduce)").matches:
            self._playback = asyncio.create_task(self._play_back(game))

    def step(self, by: str) -> None:
        self._stop_playback()
        self._look_at(len(self._game.moves) + int(by))

    async def _play_back(self, game: GameState) -> None:
        while by_id("frame").getBoundingClientRect().bottom > window.innerHeight:
            await asyncio.sleep(pace(game))
        for count in range(len(game.moves) + 1):
            self._look_at(count)
            await asyncio.sleep(pace(game))

    def _stop_playback(self) -> None:
        if self._playback:
            self._playback.cancel()

    def _look_at(self, count: int) -> None:
        if self._finished:
            moves = list(self._finished.moves)[: max(0, count)]
            by_id("move").value = len(moves)
            is_end = len(moves) == len(self._finished.moves)
            self.show(replay(self._finished.rules.name, moves), self._ending * is_end)
