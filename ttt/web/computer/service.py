"""Run every search of the page: for the opponent, hints, analysis, review and puzzles.

A feature asks like this:

    assessment = await scene.feature(EngineService).assess(game, THINKING_SECONDS)

Requests take turns. Each search runs in the worker if that is ready, and otherwise in the page. A
search stops with the task that asked for it, so ask in the scope of the position that is searched.
"""

import random
from collections.abc import Callable

from ttt.engine.engine import Engine
from ttt.engine.findings import Findings
from ttt.engine.late import LATE_PLAYERS, OPENING_TABLES, module_in, opening_after
from ttt.engine.verdict import Assessment, Survey
from ttt.levels import THINKING_SECONDS, is_solved
from ttt.rules.moves import Move
from ttt.rules.state import GameState
from ttt.sentences import say
from ttt.web.activity import ActivityView
from ttt.web.computer import messages
from ttt.web.model import Progress
from ttt.web.scene import Feature, Scene
from ttt.web.tasks import POSITION, VISIT

# Only these levels use the worker. The others search little enough to run in the page.
DEEP_LEVELS = ("hard", "expert")
_QUEUE_SECONDS = 0.02
_REFETCH_SECONDS = 3
# A second of search in the page counts as this much of a second in the worker. Findings are
# measured in the worker's seconds.
_PAGE_SPEED = 1 / 3
# These are the waits before the worker is started again, after one, two, three or more failures in
# a row. A worker that the system has killed comes back at once, but a worker that cannot be
# downloaded is not fetched at every move.
_RETRY_SECONDS = (0, 10, 60, 300)


class EngineService(Feature):
    """This service queues requests for the engine, and remembers its recent findings."""

    def __init__(self, scene: Scene) -> None:
        super().__init__(scene)
        self._slices, self._worker = scene.slices, scene.feature(WorkerConnection)
        self._in_page, self._findings = Engine(scene.slices.clock), Findings()
        self._queue: list[object] = []
        self._has_waited_for_table = self._has_kept_table = False

    def fetch_worker(self) -> None:
        """Start the worker unless it runs, and show its progress at this position."""
        self._scene.feature(WorkerProgress, POSITION)
        self._worker.start()

    async def pause(self) -> None:
        """Let the browser draw, if the caller's own long work has used up its slice of time."""
        if self._slices.is_due:
            await self._slices.pause()

    def seconds_spent(self, game: GameState) -> float:
        return self._findings.seconds_spent(game) / self._speed

    async def assess(self, game: GameState, seconds: float, may_fetch: bool = True) -> Assessment:
        """Return an assessment of `game` from a search of at least `seconds`, new or remembered.

        With `may_fetch=False`, use the worker only if it is already running.
        """
        turn = object()
        try:
            # A hint need not wait for analysis to go deeper than it would itself.
            await self._wait_for(turn, lambda: bool(self._recall(game, seconds)))
            known = self._recall(game, seconds)
            if known:  # Adding it again passes a proof on to positions searched since.
                return self._findings.add(game, 0, known)
            await self._fetch_parts(game)
            answer = await self._ask_worker(messages.ASSESS, game, seconds, may_fetch=may_fetch)
            if answer:
                return self._findings.add(game, seconds, messages.read_assessment(answer))
            found = await self._slices.last_of(self._in_page.assess(game, seconds))
            return self._findings.add(game, seconds * _page_speed(game), found)
        finally:
            self._queue.remove(turn)

    async def survey(self, game: GameState, seconds: float) -> Survey:
        """Return the best lines that a search of `seconds` finds."""
        turn = object()
        try:
            await self._wait_for(turn)
            await self._fetch_parts(game)
            answer = await self._ask_worker(messages.SURVEY, game, seconds)
            if answer:
                return self._findings.add_survey(game, seconds, messages.read_survey(answer))
            found = await self._slices.last_of(self._in_page.survey(game, seconds))
            return self._findings.add_survey(game, seconds * _page_speed(game), found)
        finally:
            self._queue.remove(turn)

    async def choose(self, game: GameState, level: str) -> tuple[Move, str]:
        """Return the move that `level` plays, and where it was found: `page` or `worker`."""
        turn, is_big = object(), not is_solved(game.rules)
        try:
            await self._wait_for(turn)
            known = self._recall(game, 0) if is_big and level == "expert" else None
            if known and (known.estimate == 1 or self._recall(game, THINKING_SECONDS)):
                return known.best, "page"
            await self._fetch_parts(game, wants_openings=level == "expert")
            if level in DEEP_LEVELS:
                answer = await self._ask_worker(
                    messages.THINK, game, THINKING_SECONDS, level, may_fetch=False
                )
                if answer:
                    return messages.read_move(answer), "worker"
            steps = self._in_page.think(game, level, random.getrandbits(30), THINKING_SECONDS)
            return await self._slices.last_of(steps), "page"
        finally:
            self._queue.remove(turn)

    @property
    def _speed(self) -> float:
        return 1 if self._worker.is_ready else _PAGE_SPEED

    def _recall(self, game: GameState, seconds: float) -> Assessment | None:
        """Return a remembered assessment, if a new search of `seconds` would add nothing to it."""
        return self._findings.recall(game, 0 if is_solved(game.rules) else seconds * self._speed)

    async def _wait_for(
        self, turn: object, is_answered: Callable[[], bool] = lambda: False
    ) -> None:
        """Join the queue, and wait until `turn` is at its front or `is_answered()` is true."""
        self._queue.append(turn)
        await self._slices.pause()
        while self._queue[0] is not turn and not is_answered():
            await self._scene.host.sleep(_QUEUE_SECONDS)
            await self._slices.pause()

    async def _fetch_parts(self, game: GameState, wants_openings: bool = True) -> None:
        """Download the engine's modules for this game, if it has any that are fetched late.

        The search cannot run without its player module, so that download is tried until it
        succeeds. The opening table is optional, so a search waits for it only once.
        """
        scene, rules = self._scene, game.rules
        player, table = module_in(LATE_PLAYERS, rules), module_in(OPENING_TABLES, rules)
        download = scene.host.fetchModule(table) if table and wants_openings else None
        has_missed = False
        while player and (problem := await scene.host.fetchModule(player)):
            has_missed = True
            scene.show_message(problem)
            scene.draw()
            await scene.host.sleep(_REFETCH_SECONDS)
        if has_missed:
            scene.show_message("")
        if download and not self._has_waited_for_table:
            await download
            self._has_waited_for_table = True
        if download and not self._has_kept_table and _is_in_openings(GameState(rules.name)):
            self._has_kept_table = True
            scene.host.keepOffline("openings")

    async def _ask_worker(
        self, task: str, game: GameState, seconds: float, level: str = "", may_fetch: bool = True
    ) -> str:
        """Return the worker's answer, or "" if the page must do the search itself."""
        if is_solved(game.rules):
            return ""
        if may_fetch:
            self.fetch_worker()
        if _is_in_openings(game):
            return ""
        seed = random.getrandbits(30)
        return await self._worker.ask(messages.write_question(task, game, level, seed, seconds))


def _is_in_openings(game: GameState) -> bool:
    """Say whether the position is in the opening table, which only the page has."""
    return bool(opening_after(game.rules, list(game.moves)))


def _page_speed(game: GameState) -> float:
    return 1 if _is_in_openings(game) else _PAGE_SPEED


class WorkerProgress(Feature):
    """This feature shows the worker's download, at a position that has asked for the worker."""

    def describe(self, view: ActivityView) -> None:
        is_starting = self._scene.feature(WorkerConnection).is_starting
        percent = self._scene.host.workerProgress() if is_starting else -1
        if percent >= 0:
            fetching = say("Fetching a stronger engine… {percent}%", percent=percent)
            starting = say("Fetching a stronger engine… starting")
            view.progress = Progress(fetching if percent < 100 else starting, percent, False)


class WorkerConnection(Feature):
    """This feature starts the worker, sends it questions, and restarts it after a failure."""

    is_ready = is_starting = False
    _failures, _retry_at = 0, 0.0

    def start(self) -> None:
        """Start the worker in the background, unless it is running or has only just failed."""
        if not (self.is_ready or self.is_starting or self._scene.slices.clock() < self._retry_at):
            self.is_starting = True
            self._scene.start(self._start(), VISIT)

    async def ask(self, question: str) -> str:
        """Return the worker's answer to `question`, or "" if there is no worker.

        The worker searches one slice at a time, so the search stops soon after this task does.
        """
        while self.is_ready:
            answer = await self._scene.host.askWorker(question)
            if not answer:
                self._note_failure()
                self.start()
            await self._scene.slices.pause()
            if answer != messages.UNFINISHED:
                if answer:
                    self._failures = 0
                return answer
            question = messages.GO_ON
        return ""

    async def _start(self) -> None:
        self.is_ready = await self._scene.host.startWorker("ttt.web.computer.worker:Thinker")
        self.is_starting = False
        if not self.is_ready:
            self._note_failure()

    def _note_failure(self) -> None:
        self.is_ready = False
        wait = _RETRY_SECONDS[min(self._failures, len(_RETRY_SECONDS) - 1)]
        self._retry_at = self._scene.slices.clock() + wait
        self._failures += 1
