"""A match as JSON text. docs/formats.md describes the format."""

import json
import re
from typing import Any

from ttt.levels import LEVELS
from ttt.match.archive import Score
from ttt.match.link import plain_key
from ttt.match.match import Match
from ttt.match.settings import Settings
from ttt.match.setup import LINK, make_setup
from ttt.match.timeline import Record, Timeline
from ttt.rules.marks import DRAW, O, X
from ttt.rules.notation import read_moves

VERSION = 1
MAX_LENGTH = 500_000
_MAX_MOVES_LENGTH = 8192
# MicroPython takes quadratic time over a long number, and its patterns have no {40}.
_LONG_NUMBER = re.compile("[0-9]" * 40)


class DamagedSaveError(ValueError):
    """The text is no whole save."""


class NewerSaveError(ValueError):
    """A later release wrote the save."""


def write_save(match: Match) -> str:
    settings = match.settings
    return json.dumps(
        {
            "version": VERSION,
            "game": _write_record(match.timeline.record()),
            "previous": match.previous and _write_record(match.previous),
            "recent": [_write_record(record) for record in match.archive.recent],
            "tally": {name: list(score) for name, score in match.archive.tally.items()},
            "settings": {
                "take_turns": settings.take_turns,
                "level": settings.level,
                "analysis": settings.analysis,
                "puzzles_solved": settings.puzzles_solved,
            },
        }
    )


def read_save(text: str) -> Match:
    """The match that `text` holds. Raises NewerSaveError or DamagedSaveError."""
    try:
        _require(len(text) <= MAX_LENGTH and not _LONG_NUMBER.search(text), "length")
        data = json.loads(text)
        version = _field(data, "version", int)
        if version <= VERSION:
            _require(version == VERSION, "version")
            return _read_match(data)
    except (ValueError, RuntimeError) as error:  # RuntimeError: JSON nested too deeply.
        raise DamagedSaveError(str(error)) from None
    raise NewerSaveError(f"The save has format {version}; this release reads format {VERSION}.")


def _write_record(record: Record) -> dict[str, object]:
    return {
        "rules": record.setup.rules,
        "opponent": record.setup.opponent,
        "you": record.setup.you,
        "moves": record.moves,
        "shown": record.shown,
        "played": record.played,
        "sent": record.sent,
        "result": record.result,
        "counts": record.counts,
        "key": record.key,
    }


def _read_match(data: dict[str, Any]) -> Match:
    match = Match()
    match.timeline = Timeline.from_record(_read_record(_field(data, "game", dict)))
    if data.get("previous") is not None:
        match.previous = Timeline.from_record(_read_record(data["previous"])).record()
    # Recent games are replayed only when resumed, so that a long list cannot slow the start.
    match.archive.recent = [_read_record(record) for record in _field(data, "recent", list)]
    for name, counts in _field(data, "tally", dict).items():
        whole = type(counts) is list and len(counts) == 3 and all(map(_is_count, counts))
        _require(whole, "tally")
        match.archive.tally[name] = Score(*counts)
    match.settings = _read_settings(_field(data, "settings", dict))
    return match


def _read_record(data: dict[str, Any]) -> Record:
    setup = make_setup(*[_field(data, name, str) for name in ("rules", "opponent", "you")])
    moves, key = _field(data, "moves", str), _field(data, "key", str)
    shown, played, sent = [_field(data, name, int) for name in ("shown", "played", "sent")]
    result = data.get("result")
    _require(result in (None, X, O, DRAW), "result")
    _require(key == plain_key(key), "key")
    _require(len(moves) <= _MAX_MOVES_LENGTH, "moves")
    if setup.opponent == LINK:  # These are compared with each link that arrives.
        read_moves(moves)
    return Record(setup, moves, shown, played, sent, result, _field(data, "counts", bool), key)


def _read_settings(data: dict[str, Any]) -> Settings:
    settings = Settings()
    settings.take_turns = _field(data, "take_turns", bool)
    settings.level = _field(data, "level", str)
    settings.analysis = _field(data, "analysis", bool)
    settings.puzzles_solved = _field(data, "puzzles_solved", int)
    _require(settings.level in LEVELS, "level")
    return settings


def _field(data: object, name: str, kind: type) -> Any:
    value = data.get(name) if isinstance(data, dict) else None
    _require(_is_count(value) if kind is int else type(value) is kind, name)
    return value


def _is_count(value: object) -> bool:
    return type(value) is int and 0 <= value < 1_000_000_000


def _require(condition: bool, name: str) -> None:
    if not condition:
        raise ValueError(f"Its {name} is missing or wrong.")
