"""Makes the computer's moves."""

from typing import TYPE_CHECKING

from ttt.levels import THINKING_SECONDS, is_solved
from ttt.match.match import Match
from ttt.match.record import VIEWED
from ttt.rules.state import GameState
from ttt.web.computer.service import DEEP_LEVELS, engine_of
from ttt.web.scene import Scene

if TYPE_CHECKING:
    from ttt.web.intents import Handlers, Work

# An instant reply looks like part of the player's own move.
_PAUSE_SECONDS = 0.45
# The tab in which the player moved answers. If it has not by now, it may have been closed.
_FOLLOWING_SECONDS = 2.5


class Opponent:
    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self._engine = engine_of(scene)
        self._waiting: tuple[Match, str] | None = None
        self._has_begun_solving = False
        self.handlers: Handlers = {"reply": self._wake, "warm_up": self._warm_up}

    def _wake(self, _: str) -> "Work | None":
        """Start on the position shown if it waits for the computer. Earlier work lapses."""
        waiting = self._waiting_position()
        if waiting == self._waiting:
            return None
        self._waiting = waiting
        return self._answer(waiting) if waiting else None

    def _warm_up(self, _: str) -> "Work | None":
        match = self._scene.tab.match
        if self._thinks_deeply():
            self._engine.fetch_worker("opponent", self._thinks_deeply)
        elif match.record.rules == "infinite" and _is_strong(match) and not self._has_begun_solving:
            self._has_begun_solving = True
            return self._solve(match.record.rules)
        return None

    def _thinks_deeply(self) -> bool:
        match = self._scene.tab.match
        return self._scene.shows_game and _is_strong(match) and not is_solved(match.game.rules)

    def _waiting_position(self) -> tuple[Match, str] | None:
        """Names the position that waits, so that a late answer can be told apart."""
        match = self._scene.tab.match
        return (match, match.record.moves) if self._scene.shows_game and match.wants_reply else None

    async def _answer(self, waiting: tuple[Match, str]) -> None:
        scene, match = self._scene, waiting[0]

        def wanted() -> bool:
            # `_wake` is not called once the opponent is a person, so ask the match as well.
            return self._waiting is waiting and self._waiting_position() == waiting

        try:
            if scene.following:
                await scene.host.sleep(_FOLLOWING_SECONDS)
            earliest = scene.tasks.clock() + _PAUSE_SECONDS
            request = self._engine.request("opponent", wanted)
            move, where = await request.choose(match.game, match.record.second.level)
            await scene.host.sleep(max(0.0, earliest - scene.tasks.clock()))
            await scene.host.nextTask()
            scene.catch_up()
            if wanted():
                match.reply(move)
                scene.replied_from = where
                scene.note_moment()
        finally:
            if self._waiting is waiting:
                self._waiting = None

    async def _solve(self, rules: str) -> None:
        """On the player's time, since a slow phone needs seconds for it."""
        tab = self._scene.tab
        request = self._engine.request("pondering", lambda: tab.match.record.rules == rules)
        await request.assess(GameState(rules), THINKING_SECONDS)


def _is_strong(match: Match) -> bool:
    return match.record.origin != VIEWED and match.record.second.level in DEEP_LEVELS
