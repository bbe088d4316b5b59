"""Play the computer's moves."""

from ttt.levels import THINKING_SECONDS, is_solved
from ttt.match.record import VIEWED
from ttt.rules.state import GameState
from ttt.web.activity import ActivityView
from ttt.web.computer.service import DEEP_LEVELS, EngineService
from ttt.web.scene import Feature
from ttt.web.tasks import ACTIVITY, POSITION

# An instant reply looks like part of the player's own move.
_PAUSE_SECONDS = 0.45
# The tab in which the player moved should reply. Any other tab waits this long before it replies,
# in case that tab has been closed.
_FOLLOWING_SECONDS = 2.5


class Opponent(Feature):
    """This feature replies whenever it is the computer's turn in the tab's game."""

    _replied_from = ""
    _solving_for: object = None

    def at_new_position(self) -> None:
        scene, match, record = self._scene, self._tab.match, self._tab.record
        if not scene.shows_game:
            return
        if match.wants_reply:
            scene.start(self._reply(), POSITION)
        if record.origin == VIEWED or record.second.level not in DEEP_LEVELS:
            return
        if not is_solved(match.game.rules):
            scene.feature(EngineService).fetch_worker()
        elif record.rules == "infinite" and self._solving_for != record.id:
            self._solving_for = record.id
            scene.start(self._solve(record.rules), ACTIVITY)

    def describe(self, view: ActivityView) -> None:
        view.engine = self._replied_from

    async def _reply(self) -> None:
        scene, match = self._scene, self._tab.match
        if scene.is_following:
            await scene.host.sleep(_FOLLOWING_SECONDS)
        earliest = scene.slices.clock() + _PAUSE_SECONDS
        level = match.record.second.level
        move, where = await scene.feature(EngineService).choose(match.game, level)
        await scene.host.sleep(max(0.0, earliest - scene.slices.clock()))
        await scene.host.nextTask()
        match.reply(move)
        self._replied_from = where
        scene.mark_fresh()

    async def _solve(self, rules: str) -> None:
        """Solve the game while the player thinks, because a slow phone needs seconds for it."""
        await self._scene.feature(EngineService).assess(GameState(rules), THINKING_SECONDS)
