"""Hold the choices that outlast a game. The rules, opponent and side belong to each game."""

from typing import Any

from ttt.levels import LEVELS
from ttt.match.fields import derived_key, fill_in
from ttt.match.seats import GUEST, OWNER, PERSON, Seat, named, plain_name


class Settings:
    """Only the Library changes settings. A field that is absent or invalid has its default."""

    def __init__(self, fields: dict[str, Any]) -> None:
        self.take_turns = False  # Players swap marks between games.
        self.level = LEVELS[0]  # Switching to the computer picks this level.
        self.analysis = False
        self.muted = False
        self.confirm_moves = False  # A tap aims on every board, and not only on small squares.
        self.notation = False  # 3×3 too shows its squares' names and its list of moves.
        self.move_numbers = False  # In a study beyond 3×3, each mark shows its move's number.
        self.tutorial_offered = False
        self.backup_offered = False
        self.draft = ""  # This bookmark leads to the last position whose set-up is unfinished.
        self.solved: list[int] = []  # See ttt/puzzles/catalog.py.
        self.tag, self.tag_holder = "", OWNER  # The first remote game creates the holder's tag.
        self.seed = ""  # The keys of live games derive from this secret, made for the first one.
        self.name, self.player = "", OWNER  # These are Player 1's name and id.
        self.guest, self.guest_id = "", ""  # These are Player 2's.
        self.people: dict[str, str] = {}  # This maps the id of each person here to their name.
        fill_in(self, fields)
        self.level = self.level if self.level in LEVELS else LEVELS[0]
        self.solved = [number for number in self.solved if type(number) is int]
        self.name, self.guest = plain_name(self.name), plain_name(self.guest)
        self.guest_id = self.guest_id or folded(self.guest) or GUEST
        self.people = {key: plain_name(str(name)) for key, name in self.people.items()}
        self.people.update({self.player: self.name, self.guest_id: self.guest})

    @property
    def guest_seat(self) -> Seat:
        return named(PERSON, self.guest, self.guest_id * (self.guest_id != GUEST))

    def ids_of(self, person: str) -> list[str]:
        """Return every id with that person's name. Files bring in the ids of other devices.

        An id that is not among the `people` is a name in lower case, as older saves have it.
        """
        name = folded(self.people.get(person, "" if person in (OWNER, GUEST) else person))
        ids = [one for one in self.people if folded(self.people[one]) == name]
        return ids + [name] * (name not in self.people) if name else [person]

    def ids_named(self, name: str) -> list[str]:
        """Return the ids of the person who has `name`, or had it before it was corrected."""
        return [one for one in self.ids_of(folded(name)) if self.people.get(one)]

    def tag_of(self, person: str) -> str:
        """Return the tag by which remote friends know that person."""
        return self.tag if self.tag_holder in self.ids_of(person) else derived_key(self.tag, person)


def folded(name: str) -> str:
    """Put only the ASCII letters of `name` in lower case. The interpreters differ on others."""
    return name.encode().lower().decode()
