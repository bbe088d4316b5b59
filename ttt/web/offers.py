"""Suggest what to do next, with a sentence and a button.

An offer leads to a harder level, another game, a game that is waiting, the tutorial, the player's
stars or a backup.
"""

from ttt import words
from ttt.levels import LEVELS
from ttt.match.record import THEIR_MOVE, Record
from ttt.match.scores import point_of
from ttt.rules.catalog import NAMED, rules_named
from ttt.rules.marks import DRAW
from ttt.sentences import joined, say, say_count
from ttt.web.activity import ActivityView
from ttt.web.loader import has_something_to_lose
from ttt.web.model import DRAWN, WON, Button, Card, Offer
from ttt.web.scene import Feature
from ttt.web.stars import RUN, count_star_games, draw_earns_star, is_on_a_run, next_level
from ttt.web.tasks import POSITION, VISIT

# This gives the game to suggest after each game. For any other game, it is ultimate.
_NEXT_GAMES = {
    "classic": "infinite",
    "misere": "infinite",
    "infinite": "gravity",
    "ultimate": "gomoku",
}
# With fewer games and puzzles than this, advice on keeping them would only be in the way.
_WORTH_ADVICE = 3
_MAKE_ROOM = Button(say("Make room"), "games")


class Offers(Feature):
    """This feature looks for an offer at each position, and asks the browser to keep the games."""

    _has_asked_to_keep = _may_be_erased = _has_greeted = False

    def at_new_position(self) -> None:
        scene = self._scene
        # Firefox shows the player a prompt for this request. Once a refusal has led to the offer of
        # a backup, the request is not made again.
        is_due = not (self._has_asked_to_keep or self._library.settings.backup_offered)
        if is_due and has_something_to_lose(scene):
            self._has_asked_to_keep = True
            scene.start(self._ask_to_keep(), VISIT)
        offer = scene.feature(PositionOffer, POSITION)
        if scene.shows_game and (offer.may_warn or offer.may_teach):
            scene.start(offer.choose(self._may_be_erased), POSITION)
        is_first, self._has_greeted = not self._has_greeted, True
        if self._library.settings.tag and (is_first or not self._tab.match.is_begun):
            scene.start(scene.feature(WaitingGame, POSITION).find(is_first), POSITION)

    def describe(self, view: ActivityView) -> None:
        if self._scene.shows_game and self._library.store.is_full:
            view.card = Card(view.card.text, view.card.buttons + [_MAKE_ROOM])

    async def _ask_to_keep(self) -> None:
        self._may_be_erased = not await self._scene.host.keepStorage()


class PositionOffer(Feature):
    """This feature chooses and shows the offer for one position."""

    _offer: Offer | None = None

    @property
    def may_warn(self) -> bool:
        """Say whether advice on storage may show, which it does only between games.

        Storage that is already full has a warning of its own.
        """
        match = self._tab.match
        return bool(match.winner or not match.is_begun) and not self._library.store.is_full

    @property
    def may_teach(self) -> bool:
        """Say whether to offer the tutorial of ultimate."""
        is_new = not self._library.settings.tutorial_offered
        # It waits for the player's turn, since a reply would take the offer away.
        return is_new and self._tab.record.rules == "ultimate" and self._tab.match.is_players_turn

    async def choose(self, may_be_erased: bool) -> None:
        """Choose the most pressing offer, if there is any.

        This runs as a task, so that a winning mark is drawn without waiting for it.
        """
        scene, record = self._scene, self._tab.record
        if self.may_warn and scene.host.isRoomShort():
            self._offer = Offer(say("Storage for your games is running short."), _MAKE_ROOM)
        elif record.is_live and not record.result:
            return  # A friend is waiting.
        elif self.may_teach:
            self._library.change_settings(tutorial_offered=True)
            button = Button(say("Learn in five moves"), "tutorial")
            self._offer = Offer(say("New to ultimate?"), button)
        elif scene.position.is_fresh and point_of(record) and not record.is_far:
            self._offer = self._after_a_run(record) or self._for_a_star(record)
        if may_be_erased and self.may_warn and not (self._offer or record.awaits):
            self._offer = self._backup()

    def describe(self, view: ActivityView) -> None:
        if self._offer and not (view.message or self._tab.record.request):
            view.offer = self._offer

    def _backup(self) -> Offer | None:
        settings = self._library.settings
        count = len(self._library.ids("")) + len(settings.solved)
        is_worth_it = count >= _WORTH_ADVICE or self._tab.record.is_joined
        if settings.backup_offered or not is_worth_it or self._scene.position.message:
            return None
        self._library.change_settings(backup_offered=True)
        button = Button(say("Keep them safe"), "games")
        return Offer(say("This browser may erase your games."), button)

    def _after_a_run(self, record: Record) -> Offer | None:
        level, is_draw = record.second.level, record.result == DRAW
        if not is_on_a_run(self._library, record.score_name, DRAWN if is_draw else WON):
            return None
        wins = say_count("{count} win in a row!", "{count} wins in a row!", RUN)
        if level in ("", LEVELS[-1]):
            draws = say_count("{count} draw in a row!", "{count} draws in a row!", RUN)
            return self._another_game(record, draws if is_draw else wins)
        if is_draw:
            return None
        harder = LEVELS[LEVELS.index(level) + 1]
        label = say("Play {level}", level=words.OPPONENT_NAMES[harder])
        return Offer(wins, Button(label, "opponent", harder).pictured(harder))

    def _another_game(self, record: Record, praise: str) -> Offer:
        rules = rules_named(_NEXT_GAMES.get(record.rules, "ultimate"))
        level = record.second.level and next_level(self._library, rules)
        label = say("Try {game}", game=words.title(rules))
        text = joined(praise, say("Ready for a new game?"))
        return Offer(text, Button(label, "rules", f"{rules.name} {level}").pictured(level))

    def _for_a_star(self, record: Record) -> Offer | None:
        rules, level = rules_named(record.rules), record.second.level
        needed = DRAW if draw_earns_star(rules, level) else record.you
        if not level or record.result != needed or rules not in NAMED:
            return None
        if count_star_games(self._library, rules, level) != 1:
            return None
        button = Button(say("See your stars"), "open", "stars").pictured("star")
        return Offer(say("A new star!"), button)


class WaitingGame(Feature):
    """This feature offers a remote game in which the player has something to do.

    The offer shows at the start of a visit, and at the front door.
    """

    _game_id, _is_first = "", False

    async def find(self, is_first: bool) -> None:
        """Note the first game in the library, where games that wait for the player come first."""
        ids = self._library.ids()
        self._game_id, self._is_first = ids[0] if len(ids) else "", is_first

    def describe(self, view: ActivityView) -> None:
        is_busy = view.offer or view.message or view.way_out or self._tab.record.awaits
        is_wanted = self._game_id and (view.has_door or self._is_first) and not is_busy
        record = self._library.get(self._game_id) if is_wanted else None
        if record and record.awaits not in ("", THEIR_MOVE):
            named = say("Your game with {name} is waiting", name=record.second.name)
            label = named if record.second.name else say("A game is waiting for you")
            view.offer = Offer("", Button(label, "resume", record.id).pictured("far"))
