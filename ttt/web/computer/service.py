"""The one engine of the page. The opponent, hints, analysis, review and puzzles all ask here.

    request = engine_of(scene).request("hint", wanted)
    assessment = await request.assess(game, THINKING_SECONDS)

Requests take turns, each search in the worker if that is ready and otherwise in the page. There
is one way to cancel: once `wanted()` is false, whatever the request awaits raises UnwantedError.
"""

import random
from typing import TYPE_CHECKING

from ttt.engine.engine import Engine
from ttt.engine.findings import Findings
from ttt.levels import THINKING_SECONDS, is_solved
from ttt.web.computer.messages import (
    ASSESS,
    SURVEY,
    THINK,
    read_assessment,
    read_move,
    read_survey,
    write_question,
)
from ttt.web.computer.worker_line import WorkerLine

if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Literal, TypeVar

    from ttt.engine.verdict import Assessment, Survey
    from ttt.rules.moves import Move
    from ttt.rules.state import GameState
    from ttt.web.scene import Scene

    Name = Literal["opponent", "pondering", "hint", "analysis", "review", "puzzle"]
    _Found = TypeVar("_Found")

# The other levels count few enough steps for the page.
DEEP_LEVELS = ("hard", "expert")
_QUEUE_SECONDS = 0.02
# What a second of search in the page is worth in the worker, whose seconds the findings count.
_PAGE_SPEED = 1 / 3


def engine_of(scene: "Scene") -> "EngineService":
    """The first feature to need the service makes it."""
    if not isinstance(scene.engine, EngineService):
        scene.engine = EngineService(scene)
    return scene.engine


class EngineService:
    def __init__(self, scene: "Scene") -> None:
        self.host, self.tasks = scene.host, scene.tasks
        self.in_page = Engine(scene.tasks.clock)
        self.worker = WorkerLine(scene)
        self.findings = Findings()
        self.queue: list[EngineRequest] = []
        self._awaiting_worker: dict[Name, Callable[[], bool]] = {}

    def request(self, name: "Name", wanted: "Callable[[], bool]") -> "EngineRequest":
        return EngineRequest(self, name, wanted)

    def fetch_worker(self, name: "Name", wanted: "Callable[[], bool]") -> None:
        """Unless it is there, or on its way. Its progress is shown while `wanted()`."""
        self._awaiting_worker[name] = wanted
        self.worker.start()

    @property
    def speed(self) -> float:
        return 1 if self.worker.is_ready else _PAGE_SPEED

    def recall(self, game: "GameState", seconds: float) -> "Assessment | None":
        """What is known, if a search of `seconds` would now add nothing."""
        return self.findings.recall(game, 0 if is_solved(game.rules) else seconds * self.speed)

    def is_worker_awaited(self) -> bool:
        return any(wanted() for wanted in self._awaiting_worker.values())


class EngineRequest:
    """Leave a game alone while it is searched, or make `wanted()` false."""

    def __init__(self, service: EngineService, name: "Name", wanted: "Callable[[], bool]") -> None:
        self._service = service
        self._name = name
        self._wanted = wanted

    async def pause(self) -> None:
        """For the asker's own long work: lets the page draw, if that is due."""
        await self._service.tasks.pause(self._wanted)

    async def breathe(self) -> None:
        """For work that starts later than it was asked for, and may be unwanted by then."""
        await self._service.tasks.breathe(self._wanted)

    def seconds_spent(self, game: "GameState") -> float:
        return self._service.findings.seconds_spent(game) / self._service.speed

    async def assess(self, game: "GameState", seconds: float) -> "Assessment":
        """What is known of `game` after a search of at least `seconds`, now or earlier."""
        service = self._service
        try:
            # A hint need not wait for analysis to go deeper than it would itself.
            await self._take_turn(lambda: bool(service.recall(game, seconds)))
            known = service.recall(game, seconds)
            if known:  # Added again, a proof reaches a position that has been searched since.
                return service.findings.add(game, 0, known)
            found = await self._search(ASSESS, game, seconds, read_assessment, Engine.assess)
            return service.findings.add(game, *found)
        finally:
            service.queue.remove(self)

    async def survey(self, game: "GameState", seconds: float) -> "Survey":
        """The best lines after a search of `seconds`."""
        try:
            await self._take_turn()
            found = await self._search(SURVEY, game, seconds, read_survey, Engine.survey)
            return self._service.findings.add_survey(game, *found)
        finally:
            self._service.queue.remove(self)

    async def choose(self, game: "GameState", level: str) -> "tuple[Move, str]":
        """The move of `level`, and where it was worked out: `page` or `worker`."""
        service, is_big = self._service, not is_solved(game.rules)
        try:
            await self._take_turn()
            known = service.recall(game, 0) if is_big and level == "expert" else None
            if known and (known.estimate == 1 or service.recall(game, THINKING_SECONDS)):
                return known.best, "page"
            if is_big and level in DEEP_LEVELS:
                answer = await self._ask_worker(THINK, game, level, THINKING_SECONDS)
                if answer:
                    return read_move(answer), "worker"
            steps = service.in_page.think(game, level, random.getrandbits(30), THINKING_SECONDS)
            return await service.tasks.last_of(steps, self._wanted), "page"
        finally:
            service.queue.remove(self)

    async def _take_turn(self, is_answered: "Callable[[], bool]" = lambda: False) -> None:
        service = self._service
        service.queue.append(self)
        await service.tasks.breathe(self._wanted)
        while service.queue[0] is not self and not is_answered():
            await service.host.sleep(_QUEUE_SECONDS)
            await service.tasks.breathe(self._wanted)

    async def _search(
        self,
        task: str,
        game: "GameState",
        seconds: float,
        read: "Callable[[str], _Found]",
        in_page: "Callable[[Engine, GameState, float], Iterator[_Found | None]]",
    ) -> "tuple[float, _Found]":
        """What the search was worth, and what it found."""
        service, answer = self._service, ""
        if not is_solved(game.rules):
            service.fetch_worker(self._name, self._wanted)
            answer = await self._ask_worker(task, game, "expert", seconds)
        if answer:
            return seconds, read(answer)
        steps = in_page(service.in_page, game, seconds)
        return seconds * _PAGE_SPEED, await service.tasks.last_of(steps, self._wanted)

    async def _ask_worker(self, task: str, game: "GameState", level: str, seconds: float) -> str:
        question = write_question(task, game, level, random.getrandbits(30), seconds)
        return await self._service.worker.ask(question, self._wanted)
