"""Carry out each intent, and then save and draw the result. This module does not use the DOM."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from ttt.match.tab import CannotOpenError
from ttt.rules.errors import IllegalMoveError
from ttt.rules.fragment import is_link
from ttt.rules.moves import Move
from ttt.sentences import say
from ttt.web.intents import AIMS, INTENTS, values_of
from ttt.web.loader import DownloadError, Loader
from ttt.web.model import Page, is_small
from ttt.web.present.page import present
from ttt.web.scene import Scene
from ttt.web.tasks import POSITION, VISIT, Task, Work

if TYPE_CHECKING:
    from ttt.web.host import Host


# This is long enough for another tab to finish a run of writes.
_MOMENT_SECONDS = 0.05


class App:
    """The app connects the player's intents, the scene, background tasks and drawing.

    `paint` shows a Page. `spawn` runs a coroutine in the background, as `asyncio.create_task` does.
    """

    def __init__(
        self, host: "Host", paint: Callable[[Page], None], spawn: Callable[[Work], object]
    ) -> None:
        self._paint, self._spawn = paint, spawn
        self.scene = Scene(host, self)
        self._loader = self.scene.feature(Loader)
        self._first_tasks: list[Task] | None = []  # It is None once the page has begun.
        self._catching_up: Task | None = None

    async def begin(self, fragment: str, pending_tap: Move | None) -> None:
        """Open the link in `fragment` or the saved game, and play any tap made during loading."""
        scene, tab = self.scene, self.scene.tab
        if scene.library.store.is_format_1:
            self.ask("migrate")
            await self._finish_first_tasks()
        try:
            tab.restore()
        except CannotOpenError as error:
            scene.add_notice(str(error))
        notice = scene.notice
        if is_link(fragment):
            self.ask("link", fragment)
            await self._finish_first_tasks()
        is_refused = scene.notice != notice and not scene.unopened
        if is_refused or not is_link(fragment):
            scene.open_bookmark(tab.bookmark)
            await self._finish_first_tasks()
        self._loader.fetch_for_first_drawing()
        await self._finish_first_tasks()
        is_blank = is_small(tab.match.game.rules) and not tab.match.line and scene.shows_game
        if pending_tap and is_blank and tab.match.is_players_turn and not scene.unopened:
            tab.play(pending_tap)
        scene.add_notice(scene.host.languageProblem())
        self._first_tasks = None
        self.refresh()

    def do(self, intent: str, text: str = "") -> None:
        """Carry out what the player has asked for, such as `play` with `b2`."""
        scene = self.scene
        # An intent about the position is dropped if another tab has just changed that position.
        if not (scene.catch_up() and POSITION in INTENTS[intent]):
            scene.begin_intent(intent)
            if AIMS not in INTENTS[intent]:
                scene.aim_at(None)
            self.ask(intent, *values_of(intent, text))
        self.refresh()

    def ask(self, intent: str, *values: str) -> None:
        """Run the handler of `intent`, and show any refusal to the player.

        If the handler's feature has not been downloaded yet, the handler runs when it arrives.
        """
        try:
            self._loader.ask(intent, values)
        except IllegalMoveError as error:
            self.scene.refuse(str(error))
        except CannotOpenError as error:
            self.scene.show_problem(str(error))

    def start(self, work: Work, scope: str) -> Task:
        """Run `work` in the background until it finishes, or until the current `scope` ends."""
        scene, owner = self.scene, self.scene.scope(scope)
        task = Task(work, lambda: scene.scope(scope) is owner, scene.catch_up)
        if self._first_tasks is not None:
            self._first_tasks.append(task)
        self._spawn(self._run(task, scope))
        return task

    def refresh(self) -> None:
        """Save, tell the activity and the features that something has changed, and draw."""
        scene = self.scene
        if self._first_tasks is None:
            scene.notify([scene.activity])
            scene.tab.save(scene.unopened or scene.activity.bookmark)
            scene.notify(scene.features)
            self.draw()

    def draw(self) -> None:
        """Draw the page without saving anything."""
        if self._first_tasks is None:
            self.scene.add_notice(self.scene.library.store.take_problem())
            self._paint(present(self.scene))

    def point_at(self, move: Move | None) -> None:
        """Show where a mark would land, or to which region it would send the opponent."""
        game = self.scene.activity.game
        move = move and game.landing(move)
        if (game.marks_fall or game.regions()) and move != self.scene.position.pointed:
            self.scene.point_at(move)
            self.draw()

    def follow_other_tabs(self) -> None:
        """Catch up shortly with anything that another tab may have saved."""
        if not (self._catching_up and self._catching_up.is_running):
            self._catching_up = self.start(self._recount(), VISIT)

    async def _recount(self) -> None:
        await self.scene.host.sleep(_MOMENT_SECONDS)
        self.scene.library.scores.recount()

    async def _finish_first_tasks(self) -> None:
        while any(task.is_running for task in self._first_tasks or []):
            await self.scene.host.sleep(0.005)

    async def _run(self, task: Task, scope: str) -> None:
        scene, finish = self.scene, self.refresh
        try:
            await scene.host.nextTask()
            await task
        except DownloadError as error:
            (scene.add_notice if scope == VISIT else scene.show_problem)(str(error))
            finish = self.draw  # A refresh would ask for the same download again.
        except Exception:
            text = say("The game hit an error in its own code. Reload the page to go on.")
            scene.add_notice(text)
            self.draw()
            raise
        finally:
            task.close()
        finish()
