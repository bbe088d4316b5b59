"""Describe a student, and the work that they have handed in."""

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
    """A person holds what is known about who a student is.

    If only a file's name is known, that stands for the student's name, and `is_named` is False.
    """

    name: str
    id: str = ""
    email: str = ""
    group: str = ""  # A class, such as "7B", tells apart two students with the same name.
    is_named: bool = True

    @property
    def identifier(self) -> str:
        """Return what a gradebook knows the student by: the id, or else the email address."""
        return self.id or self.email

    @cached_property
    def words(self) -> tuple[str, ...]:
        """Return the name's words, which are the same for "Lovelace, Ada" and "ada lovelace"."""
        surname, _, given = self.name.partition(",")
        return _words(f"{given} {surname}")

    def has_id_of(self, other: "Person") -> bool:
        """Say whether the two have the same id, or else the same address, and names that fit.

        The names matter because twins may give one address, and anybody may give a wrong id.
        """
        by_id, by_email = self._agreements(other)
        return (by_email is True if by_id is None else by_id) and self._name_fits(other)

    def has_name_of(self, other: "Person") -> bool:
        """Say whether the names are the same, and no id, address or class tells the two apart."""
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
        """Say whether the names could be one person's, as Ben, Ben L. and Benjamin Li could.

        An id or an address that stands in for a name fits any name.
        """
        if any(one.name in (one.id, one.email) for one in (self, other)):
            return True
        short, long = sorted((self.words, other.words), key=len)
        return all(any(a.startswith(b) or b.startswith(a) for b in long) for a in short)

    def _agreements(self, other: "Person") -> tuple[bool | None, ...]:
        return _agreement(self.id, other.id), _agreement(self.email, other.email)


@dataclass(frozen=True)
class HandIn:
    """A hand-in is one file or link from a student."""

    file: StudentFile
    source: str  # A teacher sees this label, such as "main.py" or "link of 1/12/2026 9:15".
    path: str = ""  # This says where a file was found. A link has no path.
    signature: str = ""  # The student typed this name under Share.
    is_late: bool = False
    serial: int = 0  # Canvas numbers the files in the order in which they came.

    @cached_property
    def key(self) -> str:
        """Return a digest that stays the same when the same work comes in another download."""
        content = (self.file.text, self.file.problem, sorted(self.file.beside.items()), self.source)
        return hashlib.sha256(ascii(content).encode()).hexdigest()[:16]

    @property
    def problem(self) -> str:
        """Return why the work cannot be graded, if that is known before it is run, or else ""."""
        return self.file.problem or ("" if self.file.text.strip() else "The file is empty.")

    @cached_property
    def fingerprint(self) -> str:
        """Return a digest of the code and its imports, which ignores comments and spacing."""
        return " ".join(sorted(map(fingerprint, [self.file.text, *self.file.beside.values()])))


@dataclass(frozen=True)
class Submission:
    """A submission holds one or more hand-ins of a student from one upload, oldest first."""

    person: Person
    hand_ins: tuple[HandIn, ...]


def missing(why: str, source: str = "", path: str = "") -> HandIn:
    """Return a placeholder for a student's missing work, so that they still get a row."""
    return HandIn(StudentFile("", "", why), source, path)


def linked(address: str, source: str) -> HandIn:
    """Return the hand-in that a link from Share carries."""
    try:
        link = read_link(address)
    except ValueError as error:
        why = f"The link cannot be opened. {error}"
        return replace(missing(why, source), signature=signature_of(address))
    if link is None or link.code is None:
        return missing(NO_CODE, source)
    return HandIn(StudentFile(link.name, link.code), source, signature=signature_of(address))


def _agreement(one: str, other: str) -> bool | None:
    """Say whether two values have the same words, or return None if either is empty."""
    return _words(one) == _words(other) if one and other else None


@lru_cache(maxsize=8192)
def _words(text: str) -> tuple[str, ...]:
    """Return the words in lower case, without accents or the full stop after an initial."""
    plain = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text.casefold()))
    return tuple(word.rstrip(".") for word in plain.split())
