"""The whole library as one file, to keep or to load on another device."""

import json
from typing import TYPE_CHECKING, Any, NamedTuple

from ttt.match.fields import derived_key, field, parse, require
from ttt.match.library import Library
from ttt.match.match import Match
from ttt.match.reconcile import begins_with, same_game
from ttt.match.record import PLAYED, PRACTICE, Record, check_id, read_record
from ttt.match.scores import point_of, read_point
from ttt.match.settings import Settings
from ttt.match.store import VERSION
from ttt.sentences import say

if TYPE_CHECKING:
    from collections.abc import Iterator

MAX_BYTES = 900_000
_FORMAT = "ttt games"

Backup = NamedTuple(
    "Backup",
    [("games", "list[Record]"), ("points", "dict[str, Any]"), ("settings", "dict[str, Any]")],
)
# How many games were new or further on, and how many results joined the score.
Merged = NamedTuple("Merged", [("games", int), ("points", int)])


class BackupError(ValueError):
    """The file cannot be loaded. The message is for the player."""


def write_backup(library: Library) -> str:
    points = library.scores.points()
    return json.dumps(
        {
            "format": _FORMAT,
            "version": VERSION,
            "games": [record.stored for record in library.records()],
            "points": {game_id: point for game_id, point in points.items() if point},
            "settings": library.store.read("settings"),
        }
    )


def read_backup(text: str) -> "Iterator[Backup | None]":
    """Replays every game, yielding None between them, and then the Backup. Raises BackupError."""
    try:
        fields = parse(text)
    except ValueError:
        raise BackupError(say("That file is damaged, or is not a file of games.")) from None
    if fields.get("format") != _FORMAT:
        raise BackupError(say("That is not a file of games from this page."))
    if type(fields.get("version")) is int and fields["version"] > VERSION:
        raise BackupError(say("That file comes from a newer version of this page."))
    try:
        # Comparing is what a tap does with stored fields, and deep nesting would fail there.
        require(fields == parse(text) and fields.get("version") == VERSION, "version")
        require(all(name in fields for name in ("games", "points")), "games")
        backup = Backup([], field(fields, "points", {}), field(fields, "settings", {}))
        for game_id, point in backup.points.items():
            check_id(game_id)
            require(bool(game_id and read_point(point)[0]), "points")
        games: list[Any] = field(fields, "games", [])
        for stored in games:
            backup.games.append(_checked(stored))
            yield None
    except (ValueError, RuntimeError):
        raise BackupError(say("That file of games is damaged.")) from None
    yield backup


def merge(library: Library, backup: Backup) -> Merged:
    """Add what `backup` has and `library` lacks. Loading a file again changes nothing."""
    offered, games, points = dict(backup.points), 0, 0
    for record in backup.games:
        point = offered.pop(record.id, {})
        held = _held_as(library, record)
        had_point = library.scores.point(record.id)
        kept = _choose(library, held, record) if held else record
        if kept is record:
            library.put(record)
            games += 1
        if (point or had_point) and kept.is_known and kept.result:
            point = point_of(kept) if kept is record or not had_point else had_point
        if point and point != had_point and (kept is record or not had_point):
            library.scores.put(record.id, point)
            points += not had_point
    for game_id, point in offered.items():
        if not library.scores.point(game_id):
            library.scores.put(game_id, point)
            points += 1
    _merge_settings(library, backup.settings)
    return Merged(games, points)


def _checked(stored: "dict[str, Any]") -> Record:
    record = read_record(stored)
    require(bool(record.id), "id")
    if record.is_known:
        Match(read_record(stored))
    return record


def _held_as(library: Library, record: Record) -> Record | None:
    """The library's own copy of `record`, whose id is changed to that of its place here."""
    held = library.get(record.id)
    if not (record.is_by_link and record.is_known):
        return held
    # Each device may have given the plain key to another friend's answer to one challenge.
    kin = [one for one in library.records(record.key) if one.setup == record.setup]
    same = held if held and same_game(record, [held]) else same_game(record, kin)
    if same:
        record.id = same.id
    elif held:
        record.id = f"{record.key}-{derived_key(record.second.tag, record.moves)}"
    return same


def _choose(library: Library, held: Record, offered: Record) -> Record:
    """The one that is further on, or else finished, or else newer. A side line is kept too."""
    if not (held.is_known and offered.is_known):
        return offered if offered.changed > held.changed else held
    if begins_with(held.moves, offered.moves):
        return held
    if begins_with(offered.moves, held.moves):
        return offered
    ranks = [(bool(one.result), one.changed) for one in (offered, held)]
    kept, other = (offered, held) if ranks[0] > ranks[1] else (held, offered)
    side_id = derived_key(other.id, other.moves)
    if not (other.is_by_link or library.get(side_id)):
        side_line = read_record(other.stored)
        side_line.id = side_id
        side_line.origin = PRACTICE if other.origin == PLAYED else other.origin
        library.put(side_line)
    return kept


def _merge_settings(library: Library, offered: "dict[str, Any]") -> None:
    """This device's choices stand. Puzzles solved on either are solved."""
    solved = library.settings.solved + Settings(offered).solved
    chosen = library.store.read("settings")
    news = {name: offered[name] for name in offered if name not in chosen}
    library.store.update("settings", dict(news, solved=sorted(set(solved))))
    library.catch_up()
