"""What to try next: a harder level, another game, or the tutorial. An offer is only a button."""

from typing import TYPE_CHECKING

from ttt import words
from ttt.levels import LEVELS
from ttt.match.progress import RUN, is_held_only, is_on_a_run, next_level, starring_games
from ttt.match.record import PLAYED, Record
from ttt.rules.catalog import NAMED, rules_named
from ttt.rules.marks import DRAW
from ttt.sentences import joined, say, say_count
from ttt.web.model import DRAWN, WON, Button, Offer
from ttt.web.scene import Scene

if TYPE_CHECKING:
    from ttt.web.intents import Handlers

# Any other game leads to ultimate.
_NEXT_GAMES = {"classic": "infinite", "misere": "infinite", "ultimate": "gomoku"}


class Offers:
    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self.handlers: Handlers = {"offer": self._offer}

    def _offer(self, _: str) -> None:
        scene, match = self._scene, self._scene.tab.match
        notes, record = scene.notes, match.record
        if not notes.offer_sought or notes.offer:  # The board has moved on since it was asked for.
            return
        if match.game.winner() is None:
            notes.offer = self._tutorial()
        elif record.origin == PLAYED and not record.is_far:
            notes.offer = self._after_a_run(record) or self._for_a_star(record)

    def _tutorial(self) -> Offer | None:
        if not self._scene.activity.is_players_turn:  # The next move would take the offer away.
            return None
        self._scene.library.settings.tutorial_offered = True
        return Offer(say("New to ultimate?"), Button(say("Learn in five moves"), "tutorial"), "")

    def _after_a_run(self, record: Record) -> Offer | None:
        level, is_draw = record.second.level, record.result == DRAW
        if not is_on_a_run(self._scene.library, record.score_name, DRAWN if is_draw else WON):
            return None
        wins = say_count("{count} win in a row!", "{count} wins in a row!", RUN)
        if level in ("", LEVELS[-1]):
            draws = say_count("{count} draw in a row!", "{count} draws in a row!", RUN)
            return self._another_game(record, draws if is_draw else wins)
        if is_draw:
            return None
        harder = LEVELS[LEVELS.index(level) + 1]
        label = say("Play {level}", level=words.opponent_name(harder, rules_named(record.rules)))
        return Offer(wins, Button(label, "opponent", harder), harder)

    def _another_game(self, record: Record, praise: str) -> Offer:
        rules = rules_named(_NEXT_GAMES.get(record.rules, "ultimate"))
        level = record.second.level and next_level(self._scene.library, rules)
        label = say("Try {game}", game=words.title(rules))
        text = joined(praise, say("Ready for a new game?"))
        return Offer(text, Button(label, "challenge", f"{rules.name} {level}"), level)

    def _for_a_star(self, record: Record) -> Offer | None:
        rules, level = rules_named(record.rules), record.second.level
        needed = DRAW if is_held_only(rules, level) else record.you
        if not level or record.result != needed or rules not in NAMED:
            return None
        if starring_games(self._scene.library, rules, level) != 1:
            return None
        return Offer(say("A new star!"), Button(say("See your stars"), "open", "stars"), "")
