"""Takes up saves of format 1: the first, and whatever a tab of that release has added since.

Such a tab goes on from the same save, under the key `v1`. Its games have no ids and its tally
only grows, so what was last taken up is remembered, and only the difference is added.
"""

from typing import Any

from ttt.match.fields import DamagedError, derived_key, field, parse, plain_key, require
from ttt.match.library import Library
from ttt.match.reconcile import begins_with, kin_of, same_game
from ttt.match.record import PRACTICE, VIEWED, read_record
from ttt.match.scores import point_of
from ttt.match.seats import OPPONENTS, PERSON, Seat
from ttt.match.tab import place_of
from ttt.rules.marks import X

_OUTCOMES = ("won", "lost", "drawn")
_GAME_FIELDS = ("opponent", "played", "counts", "key")  # Those that format 2 has no longer.
_SAVE_FIELDS = ("version", "game", "previous", "recent", "tally", "settings")
_MAX_PUZZLES = 20


def migrate(library: Library) -> None:
    """Every id is derived from the save, so two tabs that do this at once agree."""
    store = library.store
    for name in ("", "v1") if store.is_format_1 else ("v1",):
        text = store.text(name)
        try:
            if text:
                _take_up(library, text)
        except DamagedError:
            store.set_aside(name)
            continue
        if not name:
            if not store.text("v1"):
                store.write_text("v1", text)
            # Last, because storage keeps the order of writes when it is full.
            store.mark_version()
    library.catch_up()


class _OldGame:
    """A game of format 1, and the Record that it becomes."""

    def __init__(self, fields: "dict[str, Any]", is_on_board: bool = False) -> None:
        self.fields = fields
        self.key, self.counts = plain_key(field(fields, "key", "")), field(fields, "counts", True)
        opponent = field(fields, "opponent", "human")
        kept = {name: fields[name] for name in fields if name not in _GAME_FIELDS}
        record = self.record = read_record(dict(kept, id=self.key))
        record.first, record.second = PERSON, OPPONENTS.get(opponent, Seat(opponent, "", "", ""))
        played = field(fields, "played", record.length)
        record.shown = field(fields, "shown", played)
        if played < record.length and (record.is_far or not is_on_board):
            record.shown = played  # Looking back as well would let the undone moves stand again.
        record.undone = record.shown == played < record.length
        # A finished game by link may count no more and yet be the player's own, after a reset.
        if not self.counts and not record.is_far:
            record.origin = PRACTICE

    @property
    def point(self) -> "dict[str, Any]":
        return point_of(self.record) if self.counts else {}

    def is_same(self, earlier: "_OldGame") -> bool:
        mine, theirs = self.record, earlier.record
        return (mine.setup, mine.moves, self.key) == (theirs.setup, theirs.moves, earlier.key)

    def goes_on_from(self, earlier: "_OldGame") -> bool:
        mine, theirs = self.record, earlier.record
        if mine.setup != theirs.setup or theirs.result or self.counts != earlier.counts:
            return False
        return self.key == earlier.key if earlier.key else begins_with(mine.moves, theirs.moves)


def _take_up(library: Library, text: str) -> None:
    """Raises DamagedError, and then has changed nothing."""
    digest, taken = derived_key(text), library.store.read("migrated")
    if digest == taken.get("digest"):
        return
    save = parse(text)
    require(field(save, "version", 0) == 1, "version")
    tally, settings = _read_tally(save), _read_settings(save)
    board: dict[str, Any] = field(save, "game", {})
    cleared = [save["previous"]] if save.get("previous") else []
    recent: list[Any] = field(save, "recent", [])
    games = [_OldGame(board, is_on_board=True)] + [_OldGame(one) for one in cleared + recent]
    _mark_mirrors(games)
    left = {game_id: _OldGame(one) for game_id, one in taken.get("games", {}).items()}
    ancestors = _pair_off(games, left)
    kept: dict[str, Any] = {}
    now = library.now()
    for index, game in enumerate(games):
        record = game.record
        record.changed = now - index
        record.rotated = settings.get("take_turns") is True and record.you != X
        if record.length > record.opening or game.key:
            _add(library, game, ancestors.get(index), derived_key(digest, str(index)), kept)
            kept[record.id] = game.fields
        else:
            record.stored = {}
    for name, counts in _new_counts(tally, taken.get("tally", {}), list(left.values())).items():
        point = dict(zip(_OUTCOMES, counts), score=name)
        library.scores.put(derived_key(digest, name), point)
    _add_settings(library, settings, taken.get("settings", {}))
    boards = [game.record for game in games[: 1 + len(cleared)]]
    _go_to(library, place_of(boards[0], boards[1:]))
    taken = {"digest": digest, "games": kept, "tally": tally, "settings": settings}
    library.store.write("migrated", taken)


def _go_to(library: Library, place: "dict[str, Any]") -> None:
    """A new tab goes on from the old save's board, and so does this one unless it has a game."""
    own = library.store.read_for_tab().get("game")
    if isinstance(own, dict) and library.get(str(own.get("id"))):
        library.store.write("tab", place)
    else:
        library.store.write_for_tab(place, is_latest=True)


def _read_tally(save: "dict[str, Any]") -> dict[str, list[int]]:
    tally: dict[str, list[int]] = field(save, "tally", {})
    for counts in tally.values():
        require(isinstance(counts, list) and len(counts) == len(_OUTCOMES), "tally")
        require(all(type(count) is int and count >= 0 for count in counts), "tally")
    return tally


def _read_settings(save: "dict[str, Any]") -> "dict[str, Any]":
    """With any field of the save that this release does not know."""
    settings = {name: save[name] for name in save if name not in _SAVE_FIELDS}
    settings.update(field(save, "settings", {}))
    return settings


def _add_settings(library: Library, settings: "dict[str, Any]", before: "dict[str, Any]") -> None:
    changes = {name: value for name, value in settings.items() if value != before.get(name)}
    solved = changes.pop("puzzles_solved", 0)
    if type(solved) is int:
        course = set(range(min(solved, _MAX_PUZZLES)))
        changes["solved"] = sorted(course | set(library.settings.solved))
    library.store.update("settings", changes)
    library.catch_up()


def _mark_mirrors(games: list[_OldGame]) -> None:
    """Opening one's own link used to store the friend's side as one more game."""
    sides = {game.key: game.record.you for game in games if game.key and game.counts}
    for game in games:
        if not game.counts and sides.get(game.key, game.record.you) != game.record.you:
            game.record.origin, game.record.second, game.record.id = VIEWED, PERSON, ""


def _pair_off(games: list[_OldGame], left: dict[str, _OldGame]) -> dict[int, tuple[str, _OldGame]]:
    """For a game's index, its id and its earlier self, which is taken out of `left`."""
    pairs = {}
    for fits in (_OldGame.is_same, _OldGame.goes_on_from):
        for index, game in enumerate(games):
            ids = [game_id for game_id in sorted(left) if fits(game, left[game_id])]
            if ids and index not in pairs:
                pairs[index] = (ids[0], left.pop(ids[0]))
    return pairs


def _add(
    library: Library,
    game: _OldGame,
    ancestor: tuple[str, _OldGame] | None,
    spare_id: str,
    placed: "dict[str, Any]",
) -> None:
    """Give `game` its id, and store it unless the library has it as far on."""
    record = game.record
    if ancestor and ancestor[1].fields == game.fields:
        record.id = ancestor[0]
        return
    if ancestor:
        held = library.get(ancestor[0])
    elif record.id:
        held = same_game(record, [one for one in kin_of(library, record) if one.id not in placed])
    else:
        held = library.get(spare_id)
    is_untouched = bool(held and ancestor and held.moves == ancestor[1].record.moves)
    if held and begins_with(held.moves, record.moves) and (held.result or not is_untouched):
        record.id = held.id
        return
    if held and (is_untouched or begins_with(record.moves, held.moves)):
        record.id, record.first, record.second = held.id, held.first, held.second
    elif ancestor and not held:
        record.id = ancestor[0]
    elif not record.id or library.get(record.id) or library.scores.point(record.id):
        record.id = f"{record.id}-{spare_id}" if record.id else spare_id
    library.put(record)
    if game.point:
        library.scores.put(record.id, game.point)


def _new_counts(
    tally: dict[str, list[int]], before: dict[str, list[int]], gone: list[_OldGame]
) -> dict[str, list[int]]:
    """What `tally` has gained, less the games that were taken up whole and have joined it since."""
    for name, counts in before.items():
        if any(now < then for now, then in zip(tally.get(name, [0, 0, 0]), counts)):
            before, gone = {}, []  # It was reset, so all of it is new.
            break
    gains = {}
    for name, counts in tally.items():
        points = [game.point for game in gone if game.record.score_name == name]
        known = [
            then + len([point for point in points if outcome in point])
            for then, outcome in zip(before.get(name, [0, 0, 0]), _OUTCOMES)
        ]
        gains[name] = [max(0, now - then) for now, then in zip(counts, known)]
    return {name: counts for name, counts in gains.items() if any(counts)}
