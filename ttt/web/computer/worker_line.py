"""The page's hold on the worker: it starts one, asks it, and starts another if that is lost."""

from typing import TYPE_CHECKING

from ttt.web.computer.messages import GO_ON, UNFINISHED

if TYPE_CHECKING:
    from collections.abc import Callable

    from ttt.web.scene import Scene

# The wait before the next start, by the failures since the last answer. A worker that the system
# has killed comes back at once, but one that cannot be had is not fetched at every move.
_RETRY_SECONDS = (0, 10, 60, 300)


class WorkerLine:
    def __init__(self, scene: "Scene") -> None:
        self.is_ready = False
        self._scene = scene
        self._is_starting = False
        self._failures = 0
        self._retry_at = 0.0

    def start(self) -> None:
        """In the background, unless it runs already or has only just failed."""
        if not (self.is_ready or self._is_starting or self._scene.tasks.clock() < self._retry_at):
            self._is_starting = True
            self._scene.tasks.start(self._start())

    async def ask(self, question: str, wanted: "Callable[[], bool]") -> str:
        """The answer, or "" if there is no worker. It thinks only while it is told to go on."""
        while self.is_ready:
            answer = await self._scene.host.askWorker(question)
            if not answer:
                self._note_failure()
                self.start()
            await self._scene.tasks.breathe(wanted)
            if answer and answer != UNFINISHED:
                self._failures = 0
                return answer
            question = GO_ON
            if not answer:
                break
        return ""

    async def _start(self) -> None:
        scene = self._scene
        self.is_ready = await scene.host.startWorker("ttt.web.computer.worker:Thinker")
        self._is_starting = False
        if not self.is_ready:
            self._note_failure()
        if scene.download is not None:
            scene.download = None
            scene.draw()

    def _note_failure(self) -> None:
        self.is_ready = False
        wait = _RETRY_SECONDS[min(self._failures, len(_RETRY_SECONDS) - 1)]
        self._retry_at = self._scene.tasks.clock() + wait
        self._failures += 1
