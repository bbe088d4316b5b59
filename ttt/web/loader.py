"""Find the handler of an intent, and download each feature when it is first wanted."""

from collections.abc import Awaitable, Callable

from ttt.match.record import Record
from ttt.match.seats import COMPUTER
from ttt.sentences import say
from ttt.web import intents
from ttt.web.activity import ActivityView
from ttt.web.controls import Controls
from ttt.web.intents import BOOKMARK, INTENTS, LOOKING, PREPARING, class_named, scope_of
from ttt.web.links import Links
from ttt.web.model import Button, Card
from ttt.web.scene import Feature, Scene
from ttt.web.sharing import Sharing
from ttt.web.tasks import VISIT, Task

_OFFERS = "ttt.web.offers:Offers"
# These features work without an intent. Each is downloaded as soon as its condition holds.
_AUTOMATIC: tuple[tuple[str, Callable[[Scene], object]], ...] = (
    (intents.ANALYSIS, lambda scene: scene.library.settings.analysis),
    (intents.REMOTE, lambda scene: scene.tab.record.is_far),
    (intents.LIVE, lambda scene: _has_a_seat(scene.tab.record) and scene.host.hasRelays()),
    ("ttt.web.computer.opponent:Opponent", lambda scene: scene.tab.record.second.kind == COMPUTER),
    (_OFFERS, lambda scene: _may_offer(scene)),
)
# The features in these packages of ttt.web need sheets.css and a stylesheet of their own name.
_STYLED = ("puzzles", "remote", "sheets", "study")
_VIEWS = {"study": intents.STUDY_VIEW}


class DownloadError(Exception):
    """This error means that a part of the page did not arrive. Its message is for the player."""


def has_something_to_lose(scene: Scene) -> bool:
    """Say whether the player has more in storage than the moves of one unfinished game."""
    record, library = scene.tab.record, scene.library
    is_valuable = record.result or record.sent or record.side_lines or library.settings.solved
    return bool(is_valuable or scene.tab.has_earlier_game or library.store.is_full)


def _may_offer(scene: Scene) -> object:
    """Say whether offers.py may have something to offer, and so is worth downloading.

    A player gets a tag with their first remote game, so only then can a game be waiting.
    """
    is_ultimate = scene.tab.record.rules == "ultimate"
    return is_ultimate or scene.library.settings.tag or has_something_to_lose(scene)


def _has_a_seat(record: Record) -> bool:
    """Say whether the player has a seat in a live game, in this browser or in another."""
    return record.is_joined or record.is_unseated


class Loader(Feature):
    """The loader downloads features, and passes each intent to the feature that handles it."""

    _has_missed = False

    def __init__(self, scene: Scene) -> None:
        super().__init__(scene)
        first = ((intents.CONTROLS, Controls), (intents.LINKS, Links), (intents.SHARING, Sharing))
        self._loaded = {name: scene.feature(kind) for name, kind in first}
        self._fetching: dict[str, Task] = {}
        self._awaited: tuple[str, Task] | None = None

    def ask(self, intent: str, values: tuple[str, ...]) -> None:
        """Call the handler of `intent`, after downloading its feature if necessary.

        A handler may return a coroutine, which then runs in the intent's scope.
        """
        policy = INTENTS[intent]
        if policy[0] in self._loaded:
            work = getattr(self._loaded[policy[0]], "on_" + intent)(*values)
        else:
            work = self._ask_later(intent, values)
            if BOOKMARK in policy:
                self._scene.keep_unopened(" ".join((intent,) + values))
        if work:
            task = self._scene.start(work, scope_of(intent))
            for sign in (LOOKING, PREPARING):
                self._awaited = (sign, task) if sign in policy else self._awaited

    def after_change(self) -> None:
        self._has_missed = False  # Every change retries an automatic feature that did not arrive.
        for name, is_wanted in _AUTOMATIC:
            self._fetch_if_due(name, is_wanted)

    def fetch_for_first_drawing(self) -> None:
        """Download the features that give a remote game its buttons, if the game needs them."""
        for name, is_wanted in _AUTOMATIC:
            if name in (intents.REMOTE, intents.LIVE):
                self._fetch_if_due(name, is_wanted)

    def start_downloads(self, name: str) -> list[Awaitable[str]]:
        """Start to fetch and compile a feature's code and styles, and return the downloads.

        A sheet calls this ahead of time for a feature that it leads to. Each download gives a
        message for the player, or "" on success. If it fails, it is tried again on first use.
        """
        host, package = self._scene.host, name.split(":")[0].split(".")[2]
        downloads = [host.fetchStyles(one) for one in ("sheets", package) if package in _STYLED]
        names = filter(None, (name, _VIEWS.get(package)))
        return downloads + [host.fetchModule(one.split(":")[0]) for one in names]

    def describe(self, view: ActivityView) -> None:
        if self._awaited and self._awaited[1].is_running:
            view.message = Card(self._awaited[0], [])
        elif self._has_missed and not view.message:
            view.message = Card("", [Button(say("Try again"), "close")])  # Any intent retries.

    def _fetch_if_due(self, name: str, is_wanted: Callable[[Scene], object]) -> None:
        is_due = name not in self._loaded and is_wanted(self._scene)
        is_due = is_due and not (name == _OFFERS and self._scene.host.isEmbedded())
        if is_due and not (name in self._fetching and self._fetching[name].is_running):
            self._fetching[name] = self._scene.start(self._fetch_automatic(name, is_wanted), VISIT)

    async def _ask_later(self, intent: str, values: tuple[str, ...]) -> None:
        await self._fetch(INTENTS[intent][0])
        if BOOKMARK in INTENTS[intent]:
            self._scene.keep_unopened("")
        self._scene.ask(intent, *values)

    async def _fetch_automatic(self, name: str, is_wanted: Callable[[Scene], object]) -> None:
        try:
            await self._fetch(name)
        except DownloadError as error:
            is_missed = name != _OFFERS and bool(is_wanted(self._scene))
            self._has_missed |= is_missed
            raise DownloadError(str(error) if is_missed else "") from None

    async def _fetch(self, name: str) -> None:
        for download in self.start_downloads(name):
            problem = await download
            if problem:
                raise DownloadError(problem)
        self._loaded[name] = self._scene.feature(class_named(name))
