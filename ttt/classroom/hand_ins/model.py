"""A student, and the work that they have handed in."""

import hashlib
import re
import unicodedata
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from ttt.classroom.files import StudentFile
from ttt.classroom.link import read_link, signature_of
from ttt.classroom.same_code import fingerprint

NO_CODE = "The link carries no code. A student gets the right link from Share."


@dataclass(frozen=True)
class Person:
    """Where only a file's name is known, that stands for the student, and `is_named` is False."""

    name: str
    id: str = ""
    email: str = ""
    group: str = ""  # Such as "7B". It tells apart two students who have one name.
    is_named: bool = True

    @property
    def identifier(self) -> str:
        """What a gradebook knows the student by: the id, or else the email address."""
        return self.id or self.email

    @cached_property
    def words(self) -> tuple[str, ...]:
        """The parts of the name, which are the same for "Lovelace, Ada" and "ada lovelace"."""
        surname, _, given = self.name.partition(",")
        return _words(f"{given} {surname}")

    def has_id_of(self, other: "Person") -> bool:
        """The names must fit too, since twins may give one address, and anybody a wrong id."""
        by_id, by_email = self._agreements(other)
        return (by_email is True if by_id is None else by_id) and self._name_fits(other)

    def has_name_of(self, other: "Person") -> bool:
        """The names are the same, and no id, address or class tells the two apart."""
        return (
            self.words == other.words
            and False not in self._agreements(other)
            and _agreement(self.group, other.group) is not False
        )

    def completed_by(self, other: "Person") -> "Person":
        return replace(
            self,
            id=self.id or other.id,
            email=self.email or other.email,
            group=self.group or other.group,
        )

    def _name_fits(self, other: "Person") -> bool:
        """Ben and Ben L. both fit Benjamin Li. So does an address that stands for a name."""
        if any(one.name in (one.id, one.email) for one in (self, other)):
            return True
        short, long = sorted((self.words, other.words), key=len)
        return all(any(a.startswith(b) or b.startswith(a) for b in long) for a in short)

    def _agreements(self, other: "Person") -> tuple[bool | None, ...]:
        return _agreement(self.id, other.id), _agreement(self.email, other.email)


@dataclass(frozen=True)
class HandIn:
    """One file or link."""

    file: StudentFile
    source: str  # What a teacher knows it by, such as "main.py" or "link of 1/12/2026 9:15".
    path: str = ""  # Where it was found, if it is a file.
    signature: str = ""  # The name that the student typed under Share.
    is_late: bool = False
    serial: int = 0  # Canvas numbers the files in the order in which they came.

    @cached_property
    def key(self) -> str:
        """It is the same when the same work comes again, in another download."""
        content = (self.file.text, self.file.problem, sorted(self.file.beside.items()), self.source)
        return hashlib.sha256(ascii(content).encode()).hexdigest()[:16]

    @property
    def problem(self) -> str:
        """Why it cannot be graded, as far as that is known before it is run."""
        return self.file.problem or ("" if self.file.text.strip() else "The file is empty.")

    @cached_property
    def fingerprint(self) -> str:
        """It is the same for the same code, whatever its comments and spacing."""
        return " ".join(sorted(map(fingerprint, [self.file.text, *self.file.beside.values()])))


@dataclass(frozen=True)
class Submission:
    """One student's hand-ins from one upload, the oldest first. There is at least one."""

    person: Person
    hand_ins: tuple[HandIn, ...]


def missing(why: str, source: str = "", path: str = "") -> HandIn:
    """This takes the place of a student's work, so that they still get a row."""
    return HandIn(StudentFile("", "", why), source, path)


def linked(address: str, source: str) -> HandIn:
    """The work in a link from Share."""
    try:
        link = read_link(address)
    except ValueError as error:
        why = f"The link cannot be opened. {error}"
        return replace(missing(why, source), signature=signature_of(address))
    if link is None or link.code is None:
        return missing(NO_CODE, source)
    return HandIn(StudentFile(link.name, link.code), source, signature=signature_of(address))


def _agreement(one: str, other: str) -> bool | None:
    """None if either is unknown."""
    return _words(one) == _words(other) if one and other else None


@lru_cache(maxsize=8192)
def _words(text: str) -> tuple[str, ...]:
    """In lower case, and without accents or the full stop after an initial."""
    plain = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text.casefold()))
    return tuple(word.rstrip(".") for word in plain.split())
