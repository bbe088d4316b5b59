"""Convert a save of format 1, which was one object, into games, results and settings."""

from typing import Any

from ttt.match.fields import DamagedError, derived_key, field, parse, plain_key, require
from ttt.match.library import Library
from ttt.match.record import PLAYED, PRACTICE, VIEWED, Record, read_record
from ttt.match.scores import point_of
from ttt.match.seats import OPPONENTS, PERSON, Seat
from ttt.match.tab import pointer_to
from ttt.rules.marks import X

_OUTCOMES = ("won", "lost", "drawn")
_GAME_FIELDS = ("opponent", "played", "counts", "key")  # Format 2 does not have these.
_SAVE_FIELDS = ("version", "game", "previous", "recent", "tally", "settings")
_MAX_PUZZLES = 20


def migrate(library: Library) -> None:
    """Convert the save if it is of format 1. Ids derive from the save, so a rerun is harmless."""
    store = library.store
    try:
        if store.is_format_1:
            _convert(library, store.text(""))
            store.mark_version()  # This goes last, so that a full storage keeps the old save.
    except DamagedError:
        store.set_aside("")


def _convert(library: Library, text: str) -> None:
    """Store the contents of the old save, or raise DamagedError and change nothing."""
    save, digest = parse(text), derived_key(text)
    tally: dict[str, list[int]] = field(save, "tally", {})
    for counts in tally.values():
        require(isinstance(counts, list) and len(counts) == len(_OUTCOMES), "tally")
        require(all(type(count) is int and count >= 0 for count in counts), "tally")
    settings = {name: save[name] for name in save if name not in _SAVE_FIELDS}
    settings.update(field(save, "settings", {}))
    boards: list[Any] = [field(save, "game", {})] + list(filter(None, [save.get("previous")]))
    games = boards + field(save, "recent", [])
    now, takes_turns = library.now(), settings.get("take_turns") is True
    records = [
        _read_game(game, index == 0, now - index, takes_turns) for index, game in enumerate(games)
    ]
    sides = {one.id: one.you for one, game in zip(records, games) if one.id and _counts(game)}
    added: list[str] = []
    for index, (record, game) in enumerate(zip(records, games)):
        is_kept = record.length > record.opening or record.id
        # In format 1, opening your own link stored the friend's side as another game.
        if not _counts(game) and sides.get(record.id, record.you) != record.you:
            record.refile("", VIEWED)
            record.reseat(second=PERSON)
        if is_kept and (not record.id or record.id in added):
            record.refile(f"{record.id}-{derived_key(digest, str(index))}".strip("-"))
        if not is_kept:
            record.mark_stored({})
        elif not library.get(record.id):
            if _counts(game) and point_of(record):
                library.scores.put(record.id, point_of(record))
            library.put(record)
        added.append(record.id)
    for name, counts in tally.items():
        if any(counts):
            library.scores.put(derived_key(digest, name), dict(zip(_OUTCOMES, counts), score=name))
    solved = settings.pop("puzzles_solved", 0)
    course = range(min(solved, _MAX_PUZZLES) if type(solved) is int else 0)
    library.add_settings(dict(settings, solved=list(course)))
    pointers = [pointer_to(record) for record in records[: len(boards)]]
    _go_to(library, {"game": pointers[0], "trail": pointers[1:]})


def _counts(game: dict[str, Any]) -> bool:
    return field(game, "counts", True)


def _read_game(game: dict[str, Any], is_on_board: bool, changed: int, takes_turns: bool) -> Record:
    opponent, key = field(game, "opponent", "human"), plain_key(field(game, "key", ""))
    second = OPPONENTS.get(opponent, Seat(opponent, "", "", ""))
    fields = {name: game[name] for name in game if name not in _GAME_FIELDS}
    length, is_far = read_record(fields).length, opponent == "link"
    played = field(game, "played", length)
    shown = field(game, "shown", played)
    if played < length and (is_far or not is_on_board):
        shown = played  # Looking back as well would let the undone moves stand again.
    # After a reset of the score, a game by link may not count and yet be the player's own.
    origin = PLAYED if _counts(game) or is_far else PRACTICE
    rotated = takes_turns and field(game, "you", X) != X
    fields.update(id=key, origin=origin, changed=changed, rotated=rotated)
    record = read_record(dict(fields, shown=shown, undone=shown == played < length))
    record.reseat(PERSON, second)
    return record


def _go_to(library: Library, place: dict[str, Any]) -> None:
    """Make new tabs open the old save's board, and this tab too unless it has a game."""
    own = library.store.read_for_tab().get("game")
    if isinstance(own, dict) and library.get(str(own.get("id"))):
        library.store.write("tab", place)
    else:
        library.store.write_for_tab(place, is_latest=True)
