"""Adds another device's games and points to the library. Doing it again changes nothing."""

from typing import Any

from ttt.match.backup import Backup
from ttt.match.fields import derived_key
from ttt.match.library import Library
from ttt.match.reconcile import begins_with, kin_of, same_game
from ttt.match.record import PLAYED, PRACTICE, Record, key_of, read_record
from ttt.match.scores import point_of
from ttt.match.settings import Settings


class Merge:
    def __init__(self, library: Library, backup: Backup) -> None:
        self._library = library
        self.games: set[str] = set()  # The ids of those that were new, or further on.
        self.points = 0
        # Each device may have given a challenge's plain key to another friend's answer. So across
        # devices a game by link is known by its key and its score, which names the friend.
        self._ids: dict[tuple[str, str], list[str]] = {}
        for game_id, point in library.scores.points().items():
            self._note(game_id, str(point.get("score")))
        for record in library.records():
            self._note(record.id, record.score_name)
        points = dict(backup.points)
        for record in backup.games:
            self._add_game(record, points.pop(record.id, {}))
        for game_id, point in points.items():
            self._add_point(self._id_here(game_id, point["score"], may_be_held=True), point)
        self._add_settings(backup.settings)

    def _note(self, game_id: str, score: str) -> None:
        self._ids.setdefault((key_of(game_id), score), []).append(game_id)

    def _id_here(self, game_id: str, score: str, may_be_held: bool) -> str:
        library, key = self._library, key_of(game_id)
        if not score.startswith("link "):
            return game_id
        ids = [
            one for one in self._ids.get((key, score), []) if may_be_held or not library.get(one)
        ]
        if ids:
            return game_id if game_id in ids else ids[0]
        is_taken = library.get(game_id) or library.scores.point(game_id)
        return f"{key}-{derived_key(game_id, score)}" if is_taken else game_id

    def _add_game(self, record: Record, point: "dict[str, Any]") -> None:
        library = self._library
        if record.is_far and record.is_known:
            kin = kin_of(library, record)
            own = [one for one in kin if one.id == record.id]
            held = same_game(record, own, only_sent=True) or same_game(record, kin, only_sent=True)
            held = _same_seat(record, kin) or held
            record.id = held.id if held else self._id_here(record.id, record.score_name, False)
        else:
            held = library.get(record.id)
        if held:
            self._share_lines(record, held)
        if held and not self._is_better(record, held):
            self._keep_side_line(record, held)
            self._add_point(held.id, point and (point_of(held) if held.is_known else point))
            return
        if held:
            self._keep_side_line(held, record)
        library.put(record)
        self.games.add(record.id)
        if held and record.result and library.scores.point(record.id):
            library.scores.put(record.id, point or point_of(record))
        self._add_point(record.id, point)

    def _is_better(self, offered: Record, held: Record) -> bool:
        """The one that is further on. Of two lines the newer, if that costs no result."""
        if held.is_joined or (held.is_live and offered.is_joined):
            return offered.is_joined and (
                not held.is_joined or _progress(offered) > _progress(held)
            )
        if offered.sent != held.sent:
            return offered.sent > held.sent
        if begins_with(held.moves, offered.moves):
            return False
        is_newer = offered.changed > held.changed and (bool(offered.result) or not held.result)
        return is_newer or begins_with(offered.moves, held.moves)

    def _share_lines(self, offered: Record, held: Record) -> None:
        """Whichever is kept has the variations of both."""
        own = held.side_lines.split()
        offered.side_lines = " ".join(
            own + [one for one in offered.side_lines.split() if one not in own]
        )
        if offered.side_lines != held.side_lines:
            held.side_lines = offered.side_lines
            self._library.put(held)
            self.games.add(held.id)

    def _keep_side_line(self, side: Record, main: Record) -> None:
        side_id = derived_key(side.id, side.moves)
        if not (side.is_far or begins_with(main.moves, side.moves) or self._library.get(side_id)):
            record = read_record(side.stored)
            record.id, record.origin = side_id, PRACTICE if side.origin == PLAYED else side.origin
            self._library.put(record)
            self.games.add(side_id)

    def _add_point(self, game_id: str, point: "dict[str, Any]") -> None:
        if point and not self._library.scores.point(game_id):
            self._library.scores.put(game_id, point)
            self.points += 1

    def _add_settings(self, offered: "dict[str, Any]") -> None:
        """This device's choices stand. Puzzles solved on either are solved."""
        library = self._library
        solved = library.settings.solved + Settings(offered).solved
        chosen = library.store.read("settings")
        news = {name: offered[name] for name in offered if name not in chosen}
        library.store.update("settings", dict(news, solved=sorted(set(solved))))
        library.catch_up()


def _same_seat(record: Record, kin: list[Record]) -> Record | None:
    """A live game is known by its invitation, since a take-back may have changed its moves."""
    seat = record.live.get("invitation"), record.you
    same = [one for one in kin if one.is_live and (one.live.get("invitation"), one.you) == seat]
    return same[0] if same and record.is_live else None


def _progress(record: Record) -> tuple[int, int, int]:
    take_backs = record.live.get("take_backs")
    return take_backs if type(take_backs) is int else 0, record.length, len(record.resigned)
