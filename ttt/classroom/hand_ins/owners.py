"""Work out from their paths which documents belong to which student.

Canvas and Moodle write the student's name into each path. Otherwise either a folder or a file is
named after the student. docs/reference/hand-ins.md says how the two are told apart.
"""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import takewhile

from ttt.classroom.files import modules_named
from ttt.classroom.hand_ins import names
from ttt.classroom.hand_ins.model import Person
from ttt.classroom.hand_ins.names import bare, is_generic
from ttt.classroom.hand_ins.uploads import Content, Document
from ttt.classroom.text import plain_name

_MOODLE = re.compile(r"(?P<name>.+?)(?:_(?P<id>\d+))?_assignsubmission_[a-z]+_?(?P<rest>.*)")
_CANVAS = re.compile(
    r"(?:(?P<name>.*?)_)??(?P<late>(?i:late)_)?"
    r"(?!0|20[2-9]\d_?[01]?\d_?[0-3]?\d_\d{4,6}_|20\d\d_\d\d?_)"  # A date is not an id.
    r"(?P<id>anon_\w{5}|\d{3,}|\d+(?=_\d{3}))_"
    r"(?:(?P<serial>[1-9]\d*)_|(?=(?:text|link)\.html))(?P<rest>.+)"
)
_WORK = (Content.CODE, Content.TEXT, Content.ZIP)
_MOST_PROGRAMS = 4  # A folder with more looks like a class's, even if it has a person's name.


class Naming(StrEnum):
    """A naming says what the students are named after, if no school system has named them."""

    FOLDERS = "folders"
    FILES = "files"

    @property
    def other(self) -> "Naming":
        return Naming.FILES if self is Naming.FOLDERS else Naming.FOLDERS


@dataclass(frozen=True)
class OwnedFile:
    """An owned file is a document with its `path` among its owner's files, as they named it."""

    document: Document
    path: tuple[str, ...]
    serial: int = 0  # Canvas numbers the files in the order in which they came.
    is_late: bool = False


@dataclass(frozen=True)
class FileGroup:
    """A group holds the files of one `person`, or a folder's loose files if that is None."""

    person: Person | None
    files: list[OwnedFile]
    folder: tuple[str, ...]  # The files were found here.
    is_from_school: bool = False


def group_files(documents: list[Document], naming: Naming | None) -> list[FileGroup]:
    """Group documents by their owners. Without a `naming`, use the likelier one."""
    return list(_groups([OwnedFile(one, one.path) for one in documents], (), naming))


def _groups(
    files: list[OwnedFile], above: tuple[str, ...], naming: Naming | None
) -> Iterator[FileGroup]:
    """Yield the groups in the folder `above`, where each path in `files` starts."""
    children: dict[str, list[OwnedFile]] = {}
    for file in files:
        children.setdefault(file.path[0], []).append(replace(file, path=file.path[1:]))
    schools = _named_by_school(children)
    for person, own in _merged(children, schools).items():
        yield FileGroup(person, own, above, is_from_school=True)
    rest = [file for file in files if file.path[0] not in schools]
    owner = None if schools or naming is Naming.FILES else _owner_of_one_program(rest, above)
    if owner:
        yield FileGroup(owner, rest, above[:-1] if owner.is_named else above)
        return
    loose = [file for file in rest if len(file.path) == 1]
    yield FileGroup(None, loose, above)
    folders = {name: own for name, own in children.items() if name not in schools and own[0].path}
    students = _students_among(folders, bool(schools or _programs(loose)), naming)
    for name, own in folders.items():
        if name in students:
            person = Person(plain_name(bare(name)), is_named=not is_generic(name))
            yield FileGroup(person, own, above)
        elif above and names.is_spare(name):
            yield FileGroup(
                None, [OwnedFile(Document((*above, name), Content.OTHER), (name,))], above
            )
        else:
            yield from _groups([file for file in own if file.path], (*above, name), naming)


def _named_by_school(children: dict[str, list[OwnedFile]]) -> dict[str, re.Match[str]]:
    """Return the names in one folder that Moodle or Canvas has made, each with its match."""
    moodle = {name: found for name in children if (found := _MOODLE.fullmatch(name))}
    canvas = {name: found for name in children if (found := _CANVAS.fullmatch(name))}
    # cs_101_3_ada.py only looks like Canvas's, which gives each file a long number of its own.
    has_one_id = len({found["id"] for found in canvas.values()}) == 1
    serials = {found["serial"] or name for name, found in canvas.items()}
    if has_one_id and (
        sum(len(one) > 2 for one in serials) < len(canvas)
        or any("." not in name or len(_programs(children[name])) > 1 for name in canvas)
    ):
        return moodle
    return canvas | moodle


def _merged(
    children: dict[str, list[OwnedFile]], schools: dict[str, re.Match[str]]
) -> dict[Person, list[OwnedFile]]:
    groups: dict[Person, list[OwnedFile]] = {}
    for found in schools.values():
        parts = found.groupdict("")
        person = Person(plain_name(parts["name"] or parts["id"]), parts["id"][:60])
        serial, is_late = int(parts.get("serial", "")[:15] or 0), bool(parts.get("late"))
        groups.setdefault(person, []).extend(
            OwnedFile(one.document, (*filter(None, [parts["rest"]]), *one.path), serial, is_late)
            for one in children[found.string]
        )
    return groups


def _programs(files: list[OwnedFile]) -> list[OwnedFile]:
    """Return the files of work that are not tests, and that no other file imports."""
    work = [file for file in files if file.path and file.document.content in _WORK]
    imported = {
        part
        for file in work
        for module in modules_named(file.document.text)
        for part in module.split(".")
        if part != bare(file.path[-1])
    }
    own = [
        file
        for file in work
        if bare(file.path[-1]) not in imported and not names.is_helper(file.path[-1])
    ]
    return own or work[:1]


def _owner_of_one_program(files: list[OwnedFile], above: tuple[str, ...]) -> Person | None:
    """Return the owner of a folder that holds only a program such as main.py and its parts.

    Return None for any other folder. A lone ada.py, for example, may be one file of a class.
    """
    programs = _programs(files)
    if len(programs) != 1 or _holds_a_class(files):
        return None
    [name, *deeper], document = programs[0].path, programs[0].document
    if deeper or not is_generic(name) or document.content is not Content.CODE:
        return None
    # Files that the teacher has picked out of one folder are each a hand-in.
    if document.is_chosen and len(above) <= 1:
        return None
    if any(names.person_in(file.path[0]) not in ("", *map(bare, above)) for file in files):
        return None
    inside_class = takewhile(lambda one: not names.is_group(one), reversed(above))
    folder = next((one for one in inside_class if not is_generic(one)), "")
    return Person(plain_name(bare(folder or name)), is_named=bool(folder))


def _holds_a_class(files: list[OwnedFile]) -> bool:
    parts = {part for file in files for part in file.path}
    ids = {found["id"] for part in parts if (found := _CANVAS.fullmatch(part))}
    return len(ids) > 1 or any(map(_MOODLE.fullmatch, parts))


def _students_among(
    folders: dict[str, list[OwnedFile]], has_other_work: bool, naming: Naming | None
) -> set[str]:
    """Return the names of the folders that belong to one student each, and not to a class."""
    if naming is Naming.FILES or (len(folders) < 2 and not has_other_work):
        return set()
    possible = {name: own for name, own in folders.items() if not _holds_a_class(own)}
    likely = {name: _programs(own) for name, own in possible.items() if not names.is_group(name)}
    if naming is Naming.FOLDERS:
        return set(likely or (name for name, own in possible.items() if not _has_students(own)))
    # Files that the teacher has picked from here and there are not a class's folders.
    if len({len(one.path) for own in likely.values() for one in own if one.document.is_chosen}) > 1:
        return {name for name in likely if names.person_in(name)}
    # Students often give their files the same names, so those say nothing about whose they are.
    paths = Counter(file.path for programs in likely.values() for file in programs)
    owners = {
        name: _count_owners([one for one in programs if paths[one.path] == 1], name)
        for name, programs in likely.items()
    }
    people = {name for name in likely if names.person_in(name) and owners[name] <= _MOST_PROGRAMS}
    # A folder of one student is a vote for. Each further student in a folder is a vote against.
    votes = sum(1 if name in people or count <= 1 else 1 - count for name, count in owners.items())
    return set(likely) if len(likely) > 1 and votes > 0 else people


def _has_students(files: list[OwnedFile]) -> bool:
    return len({file.path[0] for file in _programs(files) if len(file.path) > 1}) > 1


def _count_owners(programs: list[OwnedFile], folder: str) -> int:
    """Count the students that the names in a folder suggest. ada.py and ada_v2.py suggest one."""
    # The names that count are the first at which the paths differ.
    levels = map(set, zip(*(file.path for file in programs)))
    first = next((level for level in levels if len(level) > 1), set())
    seen, count = set(names.own_words(folder)), 0
    for name in sorted(first):
        words = names.own_words(name)
        count += bool(words) and seen.isdisjoint(words)
        seen |= words
    return count
