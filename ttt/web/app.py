"""Where an intent becomes a change, and every change is saved and drawn. It knows no DOM."""

from typing import TYPE_CHECKING

from ttt.match.link import is_link
from ttt.match.seats import COMPUTER, by_link
from ttt.match.tab import CannotOpenError
from ttt.rules.errors import IllegalMoveError
from ttt.rules.marks import DRAW
from ttt.sentences import joined, say
from ttt.web.controls import Controls
from ttt.web.intents import ABOUT_THE_POSITION, AIMING, BOOKMARKS, WITHIN_A_SHEET
from ttt.web.links import Links
from ttt.web.loader import DownloadError, Loader
from ttt.web.model import Card
from ttt.web.present.page import present
from ttt.web.scene import Scene, is_small
from ttt.web.tasks import UnwantedError

if TYPE_CHECKING:
    from collections.abc import Callable

    from ttt.rules.moves import Move
    from ttt.web.host import Host
    from ttt.web.intents import Intent, Work
    from ttt.web.model import Page
    from ttt.web.tasks import Starter

# Long enough for a tap to be drawn, or for another tab to finish a run of writes.
_MOMENT_SECONDS = 0.05


class App:
    def __init__(self, host: "Host", paint: "Callable[[Page], None]", start: "Starter") -> None:
        self._paint = paint
        scene = self.scene = Scene(host, self.draw, start)
        self._loader = Loader(scene)
        for part in (Controls(scene, self._loader.ask), Links(scene, self._loader.ask)):
            self._loader.handlers.update(part.handlers)
        self._is_behind = False

    async def begin(self, fragment: str, pending_tap: "Move | None") -> None:
        """Go on from the save or the link in `fragment`, and play a tap made while loading."""
        scene, tab = self.scene, self.scene.tab
        if scene.library.store.needs_migration():
            await self._finish(self._loader.ask("migrate"))
        try:
            tab.restore()
        except CannotOpenError as error:
            scene.notice = str(error)
        if is_link(fragment):
            await self._finish(self._loader.ask("link", fragment))
        else:
            name, _, value = tab.bookmark.partition(" ")
            for intent in BOOKMARKS:
                if intent == name:
                    await self._finish(self._loader.ask(intent, value))
        is_blank = is_small(tab.match.game.rules) and not tab.match.line and scene.shows_game
        if pending_tap and is_blank and tab.match.is_players_turn:
            tab.play(pending_tap)
        scene.notice = joined(scene.notice, scene.host.languageProblem())
        self.refresh()

    def do(self, intent: "Intent", value: str = "") -> None:
        """Carry out what the player has asked for, such as `play` with `b2`."""
        scene = self.scene
        if scene.catch_up() and intent in ABOUT_THE_POSITION:
            self.refresh()
            return
        notes = scene.notes
        scene.notice = notes.refusal = ""
        scene.attempts += 1
        scene.following = False
        if intent not in WITHIN_A_SHEET:
            scene.sheet = None
        try:
            self._spawn(self._loader.ask(intent, value))
        except IllegalMoveError as error:
            scene.notes.refusal = str(error)
        except CannotOpenError as error:
            scene.notice = str(error)
        if intent not in AIMING:
            notes.aimed = None
        self.refresh()

    def point_at(self, move: "Move | None") -> None:
        """In ultimate, show where a move would send the opponent."""
        if self.scene.activity.game.regions() and move != self.scene.notes.pointed:
            self.scene.notes.pointed = move
            self.draw()

    def follow_other_tabs(self) -> None:
        """Storage has changed, or may have."""
        if not self._is_behind:
            self._is_behind = True
            self._spawn(self._catch_up())

    def refresh(self) -> None:
        """Save, draw, and start whatever the position calls for."""
        scene, library = self.scene, self.scene.library
        record = scene.tab.match.record
        if record.is_live and not scene.host.hasRelays():
            record.second = by_link(record.second)
            scene.notes.card = Card(say("There is no live play here, so this goes by link."), [])
        scene.tab.bookmark = scene.activity.bookmark
        scene.tab.save()
        self._spawn(scene.activity.wake())
        if library.settings.analysis:
            self._spawn(self._loader.ask("analyse"))
        self.draw()
        if record.is_joined or scene.live:
            self._spawn(self._loader.ask("keep_live"))
        if record.second.kind == COMPUTER:
            self._spawn(self._loader.ask("reply"))
            self._spawn(self._loader.ask("warm_up"))
        if _may_offer(scene) and not scene.host.isEmbedded():
            scene.notes.offer_sought = True
            self._spawn(self._offer())
        if library.has_grown:
            library.has_grown = False
            scene.tasks.start(self._make_room())  # It changes nothing that is drawn.

    def draw(self) -> None:
        """For a change that needs no saving."""
        scene = self.scene
        scene.notice = joined(scene.notice, scene.library.store.take_problem())
        self._paint(present(scene))

    async def _catch_up(self) -> None:
        await self.scene.host.sleep(_MOMENT_SECONDS)
        self._is_behind = False
        self.scene.library.scores.recount()
        self.scene.catch_up()

    async def _offer(self) -> None:
        try:
            await (self._loader.ask("offer") or self.scene.host.nextTask())
        except DownloadError:
            pass  # The player did not ask for it.

    async def _make_room(self) -> None:
        await self.scene.host.sleep(_MOMENT_SECONDS)
        self.scene.tab.make_room()

    def _spawn(self, work: "Work | None") -> None:
        async def run() -> None:
            await self.scene.host.nextTask()
            if await self._finish(work):
                self.refresh()
            else:
                self.draw()  # A refresh might ask for the same work again.

        if work:
            self.scene.tasks.start(run())

    async def _finish(self, work: "Work | None") -> bool:
        """Says whether all went well. If not, the player is told."""
        scene = self.scene
        try:
            if work:
                await work
        except UnwantedError:
            pass
        except DownloadError as error:
            scene.notice, scene.sheet = str(error), None
            return False
        except Exception:
            scene.notice = say("The game hit an error in its own code. Reload the page to go on.")
            self.draw()
            raise
        return True


def _may_offer(scene: Scene) -> bool:
    """A quick test, so that offers.py is fetched only where it could have something to say."""
    notes, game, record = scene.notes, scene.activity.game, scene.tab.match.record
    if notes.offer_sought or not scene.shows_game:
        return False
    if record.is_live:  # A friend is waiting.
        return False
    if game.winner() is None:
        return game.rules.name == "ultimate" and not scene.library.settings.tutorial_offered
    return notes.is_fresh and (record.result == DRAW or record.second.kind == COMPUTER)
