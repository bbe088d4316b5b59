"""The whole library as one file, to keep or to load on another device."""

import json
from typing import TYPE_CHECKING, Any, NamedTuple

from ttt.match.fields import field, parse, require
from ttt.match.library import Library
from ttt.match.match import Match
from ttt.match.record import Record, check_id, read_record
from ttt.match.scores import read_point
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


class BackupError(ValueError):
    """The file cannot be loaded. The message is for the player."""


def write_backup(library: Library) -> "Iterator[str | None]":
    """Yields None between games, and then the text. One damaged game must not spoil the file."""
    games = []
    for record in library.records():
        try:
            _check(record)
            games.append(record.stored)
        except ValueError:
            library.set_aside(record.id)
        yield None
    points = library.scores.points()
    yield json.dumps(
        {
            "format": _FORMAT,
            "version": VERSION,
            "games": games,
            "points": points,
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
            _check(read_record(stored))
            backup.games.append(read_record(stored))
            yield None
    except (ValueError, RuntimeError):
        raise BackupError(say("That file of games is damaged.")) from None
    yield backup


def _check(record: Record) -> None:
    """Raises ValueError. The replay may change `record`, though not what it has as `stored`."""
    require(bool(record.id), "id")
    if record.is_known:
        Match(record)
