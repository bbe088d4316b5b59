"""Makes the computer's moves: in the worker if that is ready, and otherwise in the page."""

import json
import random
from typing import TYPE_CHECKING

from ttt.engine.engine import Engine
from ttt.levels import THINKING_SECONDS, is_solved
from ttt.match.match import Match
from ttt.match.record import VIEWED
from ttt.rules.moves import Move
from ttt.rules.notation import read_moves
from ttt.rules.state import GameState
from ttt.web.scene import Scene

if TYPE_CHECKING:
    from collections.abc import Callable

    from ttt.web.intents import Handlers, Work

# An instant reply looks like part of the player's own move.
_PAUSE_SECONDS = 0.45
# The tab in which the player moved answers. If it has not by now, it may have been closed.
_FOLLOWING_SECONDS = 2.5
_DEEP_LEVELS = ("hard", "expert")


class Opponent:
    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self._engine = Engine(scene.tasks.clock)
        self._request: tuple[Match, str] | None = None
        self._worker_asked_for = False
        self._worker_ready = False
        self._has_begun_solving = False
        self.handlers: Handlers = {"reply": self._wake, "warm_up": self._warm_up}

    def _wake(self, _: str) -> "Work | None":
        """Start on the position shown if it waits for the computer. Earlier work lapses."""
        request = self._wanted_request()
        if request == self._request:
            return None
        self._request = request
        return self._answer(request) if request else None

    def _warm_up(self, _: str) -> "Work | None":
        match = self._scene.tab.match
        if _needs_solving(match) and not self._has_begun_solving:
            self._has_begun_solving = True
            return self._solve(match.game.rules.name)
        if self._worker_asked_for or not _is_deep(match):
            return None
        self._worker_asked_for = True
        return self._start_worker()

    def _wanted_request(self) -> tuple[Match, str] | None:
        """Names the position that waits, so that a late answer can be told apart."""
        match = self._scene.tab.match
        return (match, match.record.moves) if self._scene.shows_game and match.wants_reply else None

    async def _answer(self, request: tuple[Match, str]) -> None:
        scene, match = self._scene, request[0]

        def wanted() -> bool:
            # `_wake` is not called once the opponent is a person, so ask the match as well.
            return self._request is request and self._wanted_request() == request

        try:
            if scene.following:
                await scene.host.sleep(_FOLLOWING_SECONDS)
            earliest = scene.tasks.clock() + _PAUSE_SECONDS
            move, where = await self._think(match, wanted)
            await scene.host.sleep(max(0.0, earliest - scene.tasks.clock()))
            await scene.host.nextTask()
            scene.catch_up()
            if wanted():
                match.reply(move)
                scene.engine = where
                scene.note_moment()
        finally:
            if self._request is request:
                self._request = None

    async def _think(self, match: Match, wanted: "Callable[[], bool]") -> tuple[Move, str]:
        scene, record = self._scene, match.record
        await scene.tasks.breathe(wanted)
        level, seed = record.second.level, random.getrandbits(30)
        if self._worker_ready and _is_deep(match):
            question = [record.rules, record.moves, level, seed, THINKING_SECONDS]
            square = await scene.host.askWorker(json.dumps(question))
            await scene.tasks.breathe(wanted)
            if square:
                return read_moves(square)[0], "worker"
            self._worker_ready = False
        steps = self._engine.think(match.game, level, seed, THINKING_SECONDS)
        return await scene.tasks.last_of(steps, wanted), "page"

    async def _solve(self, rules: str) -> None:
        """On the player's time, since a slow phone needs seconds for it."""
        tab = self._scene.tab
        steps = self._engine.assess(GameState(rules), THINKING_SECONDS)
        await self._scene.tasks.last_of(steps, lambda: tab.match.record.rules == rules)

    async def _start_worker(self) -> None:
        self._worker_ready = await self._scene.host.startWorker("ttt.web.computer.worker:Thinker")
        self._scene.download = None


def _needs_solving(match: Match) -> bool:
    return match.record.rules == "infinite" and _is_strong(match)


def _is_strong(match: Match) -> bool:
    return match.record.origin != VIEWED and match.record.second.level in _DEEP_LEVELS


def _is_deep(match: Match) -> bool:
    return _is_strong(match) and not is_solved(match.game.rules)
