"""Choices that outlast a game. The rules, the opponent and the side belong to each game."""

from typing import Any

from ttt.levels import LEVELS
from ttt.match.fields import derived_key, fill_in
from ttt.match.seats import GUEST, OWNER, PERSON, Seat, named, plain_name


class Settings:
    """A field that is absent or of the wrong type has its default. The Library changes them."""

    def __init__(self, fields: dict[str, Any]) -> None:
        self.take_turns = False  # Players swap marks between games.
        self.level = LEVELS[0]  # What the switch to the computer picks.
        self.analysis = False
        self.muted = False
        self.confirm_moves = False  # A tap aims on every board, and not only on small squares.
        self.notation = False  # 3×3 too shows its squares' names and its list of moves.
        self.move_numbers = False  # In a study beyond 3×3, each mark shows its move's number.
        self.tutorial_offered = False
        self.backup_offered = False
        self.draft = ""  # The bookmark of the last position that was set up and not finished.
        self.solved: list[int] = []  # See ttt/puzzles/catalog.py.
        self.tag, self.tag_holder = "", OWNER  # Made for the first game by link; and whose it is.
        self.seed = ""  # A secret, made for the first live game, of which a guest's keys come.
        self.name, self.player = "", OWNER  # Player 1's name and id.
        self.guest, self.guest_id = "", ""  # Player 2's.
        self.people: dict[str, str] = {}  # The name of each person who has played here, by id.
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
        """Every id with that person's name. Each device makes its own, and files bring them here.

        An id that is not among the `people` is a name in lower case, as older saves have it.
        """
        name = folded(self.people.get(person, "" if person in (OWNER, GUEST) else person))
        ids = [one for one in self.people if folded(self.people[one]) == name]
        return ids + [name] * (name not in self.people) if name else [person]

    def ids_named(self, name: str) -> list[str]:
        """The ids of whoever has `name`, or had it before it was corrected."""
        return [one for one in self.ids_of(folded(name)) if self.people.get(one)]

    def tag_of(self, person: str) -> str:
        """The word by which friends far away know that person."""
        return self.tag if self.tag_holder in self.ids_of(person) else derived_key(self.tag, person)


def folded(name: str) -> str:
    """`name` with its ASCII letters in lower case. The interpreters differ on other letters."""
    return name.encode().lower().decode()
