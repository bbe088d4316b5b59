"""Answers the match's requests for a move: from the worker if it is ready, else from the page."""

import json
import random
from typing import TYPE_CHECKING

from pyscript import document, when
from pyscript.js_modules import host

from ttt.engine.engine import Engine
from ttt.levels import THINKING_SECONDS, is_solved
from ttt.rules.notation import read_moves, write_moves
from ttt.web.dom import WINDOW
from ttt.web.tasks import breathe, clock, last_of, spawn

if TYPE_CHECKING:
    from collections.abc import Callable

    from ttt.match.match import ReplyRequest
    from ttt.rules.moves import Move
    from ttt.web.app import App
    from ttt.web.dom import Event

# An instant reply looks like part of the player's own move.
_PAUSE_SECONDS = 0.45
_DEEP_LEVELS = ("hard", "expert")


class Opponent:
    def __init__(self, app: "App") -> None:
        self._app = app
        self._engine = Engine(clock)
        self._request: ReplyRequest | None = None
        self._worker_asked_for = False
        self._worker_ready = False

    def wake(self) -> None:
        """Start on the position shown if it waits for the computer. Earlier work lapses."""
        if self._is_deep() and not self._worker_asked_for:
            self._worker_asked_for = True
            spawn(self._start_worker(), self._app.report)
        request = self._wanted_request()
        if request != self._request:
            self._request = request
            if request is not None:
                spawn(self._answer(request), self._app.report)

    def _wanted_request(self) -> "ReplyRequest | None":
        scene = self._app.scene
        return None if scene.puzzle or scene.following else scene.match.request()

    def _is_deep(self) -> bool:
        match = self._app.scene.match
        return match.setup.opponent in _DEEP_LEVELS and not is_solved(match.game.rules)

    async def _answer(self, request: "ReplyRequest") -> None:
        def wanted() -> bool:
            # `wake` is not called once the opponent is a person, so ask the match as well.
            return self._request is request and self._wanted_request() == request

        try:
            earliest = clock() + _PAUSE_SECONDS
            move, where = await self._think(request, wanted)
            await host.sleep(max(0.0, earliest - clock()))
            self._app.catch_up()
            await breathe(wanted)
        finally:
            if self._request is request:
                self._request = None
        self._app.scene.match.reply(request, move)
        document.documentElement.setAttribute("data-engine", where)
        self._app.refresh()

    async def _think(
        self, request: "ReplyRequest", wanted: "Callable[[], bool]"
    ) -> "tuple[Move, str]":
        await breathe(wanted)
        rules, level, _ = request.setup
        seed = random.getrandbits(30)
        if self._worker_ready and self._is_deep():
            question = [rules, write_moves(request.moves), level, seed, THINKING_SECONDS]
            square = await host.askWorker(json.dumps(question))
            await breathe(wanted)
            if square:
                return read_moves(square)[0], "worker"
            self._worker_ready = False
        steps = self._engine.think(self._app.scene.match.game, level, seed, THINKING_SECONDS)
        return await last_of(steps, wanted), "page"

    async def _start_worker(self) -> None:
        screen = self._app.screen

        @when("ttt:download", WINDOW)
        def show_progress(event: "Event") -> None:
            screen.draw_download(event.detail)

        self._worker_ready = await host.startWorker("ttt.web.computer.worker:Thinker")
        screen.draw_download(None)
