"""Write the whole library as one file, and check such a file before it is loaded.

A file may be megabytes long, so its text stays in JavaScript and Python handles one game at a time.
Writing and checking are generators, which yield the fraction of their work that is done.
"""

import json
from collections.abc import Callable, Iterator, Sequence
from typing import Any, Protocol

from ttt.match.fields import parse, require
from ttt.match.library import Library
from ttt.match.match import Match
from ttt.match.record import Record, check_id, read_record
from ttt.match.scores import read_point
from ttt.match.store import MAX_LENGTH, VERSION
from ttt.sentences import say

# A browser stores at most about 5 million characters for a site, and none takes over 6 bytes.
MAX_MEGABYTES = 50
_FORMAT = "ttt games"


class JsonFile(Protocol):
    """static/js/files.js gives this access to a file that the player has chosen."""

    def kindOf(self, name: str) -> str: ...
    def keysOf(self, name: str) -> Sequence[str]: ...
    def read(self, name: str, key: str, limit: int) -> str: ...
    def drop(self, name: str, key: str) -> None: ...


class BackupError(ValueError):
    """The file cannot be loaded. The message is for the player."""


def write_backup(library: Library, add: Callable[[str], object]) -> Iterator[float]:
    """Pass the file's text to `add` piece by piece, without what `check_backup` would refuse."""
    games, points = library.ids(), library.store.names("point:")
    settings, total = json.dumps(library.store.read("settings")), len(games) * 10 + len(points)
    add(f'{{"format":"{_FORMAT}","version":{VERSION},"settings":{settings},"games":[')
    comma = ""
    for done, game_id in enumerate(games):
        record = library.get(game_id)
        try:
            if record:
                _check_game(record)
                add(comma + library.store.text("game:" + game_id))
                comma = ","
        except ValueError:
            library.set_aside(game_id)
        yield done * 10 / total  # A game takes about ten times as long as a point.
    add('],"points":{')
    comma = ""
    for done, game_id in enumerate(points, len(games) * 10):
        text = library.store.text("point:" + game_id)
        try:
            _check_point(game_id, parse(text))
            add(f'{comma}"{game_id}":{text}')
            comma = ","
        except ValueError:
            pass  # A damaged point does not count in this browser's score either.
        yield done / total
    add("}}")


def check_backup(file: JsonFile) -> Iterator[float]:
    """Replay every game in `file`, and raise BackupError if anything is wrong. Store nothing."""
    if file.kindOf("") == "too long":
        text = say("That file is over {count} MB, so it is no file of games.", count=MAX_MEGABYTES)
        raise BackupError(text)
    if file.kindOf("") != "object":
        raise BackupError(say("That file is damaged, or is not a file of games."))
    if file.read("", "format", MAX_LENGTH) != json.dumps(_FORMAT):
        raise BackupError(say("That is not a file of games from this page."))
    version = file.read("", "version", MAX_LENGTH)
    if version.isdigit() and int(version) > VERSION:
        raise BackupError(say("That file comes from a newer version of this page."))
    try:
        kinds = [file.kindOf(name) for name in ("games", "points")]
        require(version == str(VERSION) and kinds == ["list", "object"], "version")
        read_object(file, "", "settings")
        games, points = file.keysOf("games"), file.keysOf("points")
        total = len(games) * 10 + len(points)
        for done, key in enumerate(games):
            _check_game(read_record(read_object(file, "games", key)))
            yield done * 10 / total
        for done, key in enumerate(points, len(games) * 10):
            _check_point(key, read_object(file, "points", key))
            yield done / total
    except ValueError:
        raise BackupError(say("That file of games is damaged.")) from None


def read_object(file: JsonFile, name: str, key: str) -> dict[str, Any]:
    """Return one object of the file, or {} if it is absent. Raises DamagedError."""
    return parse(file.read(name, key, MAX_LENGTH) or "{}")


def _check_game(record: Record) -> None:
    require(bool(record.id), "id")
    if record.is_known:
        Match(record)


def _check_point(game_id: str, point: dict[str, Any]) -> None:
    check_id(game_id)
    require(bool(game_id and read_point(point)[0]), "points")
