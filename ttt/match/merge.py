"""Add another device's games and results to the library. A second merge changes nothing."""

from collections.abc import Iterator
from typing import Any

from ttt.match.backup import JsonFile, read_object
from ttt.match.fields import derived_key
from ttt.match.library import Library
from ttt.match.record import PLAYED, PRACTICE, VIEWED, Record, begins_with, key_of, read_record
from ttt.match.same_game import candidate_games, same_game
from ttt.match.scores import point_of
from ttt.match.seats import GUEST, HERE, OWNER, PERSON, is_remote, named, players_in, score_name
from ttt.match.settings import Settings, folded

_GUESTS_GAMES = {"origin": PLAYED, "result": True, "second.kind": HERE, "second.tag": False}
_WORTH_SEEING = ("rules", "you", "moves", "shown", "result", "resigned", "side_lines", "changed")


class Merge:
    """A merge loads one file, which must have passed `check_backup`.

    `games` and `points` count the games and the results that were new.
    """

    def __init__(self, library: Library, file: JsonFile) -> None:
        self._library, self._file = library, file
        self._offered = read_object(file, "", "settings")
        self.theirs = Settings(self._offered)
        self.games = self.points = 0
        self.is_cut_short = False  # Storage has no room for the rest.
        self._ids = {one: self._id_for(one) for one in (OWNER, GUEST)}

    @property
    def may_be_another_persons(self) -> bool:
        """Say whether the file's tag, or without a tag its name, differs from this device's."""
        mine, theirs = self._library.settings, self.theirs
        return mine.tag != theirs.tag if theirs.tag else theirs.name != mine.name

    def run(self, is_own: bool) -> Iterator[float]:
        """Merge the file, yielding the fraction that is done.

        Unless `is_own`, the file is somebody else's, and its games are added only for viewing.
        """
        file, library = self._file, self._library
        games = file.keysOf("games")
        total = len(games) * 10 + len(file.keysOf("points"))
        if is_own:
            self._add_settings()
        for done, key in enumerate(games):
            record = read_record(read_object(file, "games", key))
            point, counts = self._take_point(record.id), (self.games, self.points)
            first, second = map(self._person_here, record.players)
            if record.second.kind == HERE and second != record.players[1]:
                record.reseat(second=named(record.second, record.second.name, second))
            record.reseat(player=first)
            self._add_game(record, point) if is_own else self._add_to_look_at(record)
            if self._has_filled_storage(counts):
                return
            yield done * 10 / total
        for done, key in enumerate(file.keysOf("points") if is_own else [], len(games) * 10):
            point, counts = self._take_point(key), (self.games, self.points)
            self._add_point(self._id_here(key, point["score"], may_be_held=True), point)
            if self._has_filled_storage(counts):
                return
            yield done / total
        if is_own and self.theirs.tag:
            self._choose_tag(library.settings, self.theirs)

    def _choose_tag(self, mine: Settings, theirs: Settings) -> None:
        """Keep the tag that more games use, since friends know a player by a single tag."""
        used = [len(self._library.ids("", where={"first.tag": one.tag})) for one in (mine, theirs)]
        if used[1] >= used[0]:
            holder, seed = self._person_here(theirs.tag_holder), theirs.seed or mine.seed
            self._library.change_settings(tag=theirs.tag, tag_holder=holder, seed=seed)

    def _has_filled_storage(self, counts_before: tuple[int, int]) -> bool:
        if (self.games, self.points) != counts_before and self._library.store.is_full:
            self.is_cut_short, (self.games, self.points) = True, counts_before
        return self.is_cut_short

    def _take_point(self, game_id: str) -> dict[str, Any]:
        point = read_object(self._file, "points", game_id)
        self._file.drop("points", game_id)
        if point and self._ids != {OWNER: OWNER, GUEST: GUEST}:
            game, first, second = players_in(point["score"])
            point["score"] = score_name(game, self._person_here(first), self._person_here(second))
        return point

    def _id_for(self, person: str) -> str:
        """Return this device's id for the file's OWNER or GUEST, matching people by name."""
        mine, theirs = self._library.settings, self.theirs
        name, here = theirs.people.get(person, ""), mine.people.get(person, "")
        known = mine.ids_named(name) + theirs.ids_named(here)
        if person == GUEST and name and not known:
            # A nameless Player 2 with results here is the same person only if the file has some.
            games = [one for _, one in zip(range(100), self._library.ids("", where=_GUESTS_GAMES))]
            is_shared = any(read_object(self._file, "points", one) for one in games)
            return folded(name) if here or (games and not is_shared) else person
        return (folded(name) or derived_key(person)) if known and person not in known else person

    def _person_here(self, person: str) -> str:
        return self._ids.get(person, person)

    def _id_here(self, game_id: str, score: str, may_be_held: bool) -> str:
        """Return the id under which this device keeps, or should keep, a game of the file.

        Each device may have given a challenge's plain key to a different friend's answer. A game by
        link is therefore identified by its key and by its score's name, which includes the friend.
        """
        library, key = self._library, key_of(game_id)
        if not score.startswith("link "):
            return game_id
        ids = list(library.store.names("point:", key=key, where={"score": score}))
        ids += [record.id for record in library.records(key=key) if record.score_name == score]
        ids = [one for one in ids if may_be_held or not library.get(one)]
        if ids:
            return game_id if game_id in ids else ids[0]
        is_taken = library.get(game_id) or library.scores.point(game_id)
        return f"{key}-{derived_key(game_id, score)}" if is_taken else game_id

    def _add_to_look_at(self, record: Record) -> None:
        """Add a copy for viewing. It has no tags or keys, so it cannot move for its owner."""
        game_id, second = derived_key(VIEWED, record.id, record.moves), record.second
        if record.is_known and record.moves and not self._library.get(game_id):
            copy = read_record({name: getattr(record, name) for name in _WORTH_SEEING})
            second = named(PERSON if is_remote(second) else second, second.name, "")
            copy.reseat(named(PERSON, record.first.name, ""), second)
            copy.refile(game_id, VIEWED)
            self._put(copy)

    def _add_game(self, record: Record, point: dict[str, Any]) -> None:
        library = self._library
        copy = library.get(derived_key(VIEWED, record.id, record.moves))
        if copy and copy.side_lines == record.side_lines:  # It was loaded as somebody else's.
            library.remove(copy.id)
        if record.is_far and record.is_known:
            games = candidate_games(library, record)
            own = [one for one in games if one.id == record.id]
            held = _same_seat(record, games) or same_game(record, own, only_sent=True)
            held = held or same_game(record, games, only_sent=True)
            record.refile(held.id if held else self._id_here(record.id, record.score_name, False))
        else:
            held = library.get(record.id)
        if held and not self._is_better(record, held):
            lines = held.side_lines
            self._keep_beside(record, held)
            if held.side_lines != lines:
                self._put(held)
            self._add_point(held.id, point and (point_of(held) if held.is_known else point))
            return
        if held:
            self._keep_beside(held, record)
        if held and (record.result or held.result) and library.scores.point(record.id):
            library.scores.put(record.id, point or point_of(record))
        self._add_point(record.id, point)
        self._put(record)

    def _is_better(self, offered: Record, held: Record) -> bool:
        """Say whether `offered` should replace `held`, because it is further on.

        If their moves differ, the newer game is better, unless that would lose a result.
        """
        if held.is_joined or (held.is_live and offered.is_joined):
            is_further = not held.is_joined or _progress(offered) > _progress(held)
            return offered.is_joined and is_further
        if offered.sent != held.sent:
            return offered.sent > held.sent
        if begins_with(held.moves, offered.moves):
            return False
        is_newer = offered.changed > held.changed and (bool(offered.result) or not held.result)
        return is_newer or begins_with(offered.moves, held.moves)

    def _keep_beside(self, side: Record, main: Record) -> None:
        """Give `main` the side lines of its other copy, `side`. Keep `side` too if it differs.

        A played game that is kept in this way becomes practice, so that it does not count.
        """
        has_ending = side.replaced in (main.replaced, main.moves)
        main.add_lines(side.side_lines.split() + [side.replaced] * (not has_ending))
        side_id = derived_key(side.id, side.moves)
        # With a friend far away, the copies differ only by a move that was never sent.
        is_spare = side.is_far and (not side.result or side.moves == main.replaced)
        if not (is_spare or begins_with(main.moves, side.moves) or self._library.get(side_id)):
            record = read_record(side.stored)
            record.refile(side_id, PRACTICE if side.origin == PLAYED else side.origin)
            self._put(record)

    def _put(self, record: Record) -> None:
        self._library.put(record)
        self.games += 1

    def _add_point(self, game_id: str, point: dict[str, Any]) -> None:
        if point and not self._library.scores.point(game_id):
            self._library.scores.put(game_id, point)
            self.points += 1

    def _add_settings(self) -> None:
        """Keep this device's choices and names, and fill in the rest from the file."""
        library, mine, theirs = self._library, self._library.settings, self.theirs
        people = {self._person_here(one): name for one, name in theirs.people.items()}
        for person in [one for one in self._ids if self._ids[one] == one and mine.people.get(one)]:
            people.update([(one, mine.people[person]) for one in theirs.ids_of(person)])
        people.update([(one, name or people.get(one, "")) for one, name in mine.people.items()])
        player, guest = map(self._person_here, (theirs.player, theirs.guest_id))
        player = mine.player if mine.name or player in mine.ids_named(mine.guest) else player
        guest = mine.guest_id if mine.guest or guest in mine.ids_of(player) else guest
        library.add_settings(self._offered)
        library.change_settings(people=people, player=player, name=people[player])
        library.change_settings(guest_id=guest, guest=people.get(guest, ""))


def _same_seat(record: Record, games: list[Record]) -> Record | None:
    """Find the live game with this invitation and side. A take-back may have changed its moves."""
    seat = record.live.get("invitation"), record.you
    same = [one for one in games if one.is_live and (one.live.get("invitation"), one.you) == seat]
    return same[0] if same and record.is_live else None


def _progress(record: Record) -> tuple[int, int, int]:
    take_backs = record.live.get("take_backs")
    return take_backs if type(take_backs) is int else 0, record.length, len(record.resigned)
