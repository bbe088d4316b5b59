"""Tells from their paths which documents belong to which student.

Canvas and Moodle write the student's name into each path. Otherwise either a folder or a file is
named after the student. docs/classes.md says how the two are told apart.
"""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace

from ttt.classroom.files import modules_named
from ttt.classroom.hand_ins.model import Person
from ttt.classroom.hand_ins.uploads import PYTHON_ENDING, Content, Document
from ttt.classroom.text import plain_name

_MOODLE = re.compile(r"(?P<name>.+?)(?:_(?P<id>\d+))?_assignsubmission_[a-z]+_?(?P<rest>.*)")
_CANVAS = re.compile(
    r"(?:(?P<name>.*?)_)??(?P<late>(?i:late)_)?"
    r"(?!20\d\d_\d\d?_\d\d?(?!\d))"  # A date is no id.
    r"(?P<id>anon_\w{5}|\d{3,}|\d+(?=_\d{3}))_"
    r"(?:(?P<serial>\d+)_|(?=(?:text|link)\.html))(?P<rest>.+)"
)
# A name that is made only of these says nothing about whose work it is.
_GENERIC = re.compile(
    r"(?i)(?:[\W\d_]|ti[ck]+|ta[ck]+|toe|ttt|noughts|and|crosses|main|game|bot|play|runner|board"
    r"|winner|choose|minimax|solution|answer|submissions?|assignment|homework|hw|exercise|lesson"
    r"|lab|week|project|program|python|code|src|app|script|untitled|final|version|v|my|copy|of"
    r"|link|archive|files?|master)*+"
)
_HELPER = re.compile(r"(?i)__init__|tests?|test_.*|.*_test")
_WORK = (Content.CODE, Content.TEXT, Content.BAD_ZIP)
_MOST_PROGRAMS = 4  # A folder with more looks like a class's, and not like one student's.


@dataclass(frozen=True)
class Owned:
    """`path` is the document's place among its owner's files, as the student named it."""

    document: Document
    path: tuple[str, ...]
    serial: int = 0  # Canvas numbers the files in the order in which they came.
    is_late: bool = False


@dataclass(frozen=True)
class Pile:
    """The files of one `person`. With None, they are the loose files of one folder."""

    person: Person | None
    files: list[Owned]
    folder: tuple[str, ...]  # Where they were found.


def piles_of(documents: list[Document]) -> list[Pile]:
    return list(_piles([Owned(one, one.path) for one in documents], ()))


def is_generic(name: str) -> bool:
    """
    >>> is_generic("TicTacToe (2).py"), is_generic("hw3_final"), is_generic("ada.py")
    (True, True, False)
    """
    return bool(_GENERIC.fullmatch(bare(name)))


def bare(name: str) -> str:
    """A file's or a zip's name, without its ending."""
    return PYTHON_ENDING.sub("", re.sub(r"(?i)\.(zip|txt|html?|docx?|pdf)$", "", name))


def _piles(files: list[Owned], above: tuple[str, ...]) -> Iterator[Pile]:
    """Each path in `files` starts in the folder `above`."""
    children: dict[str, list[Owned]] = {}
    for file in files:
        children.setdefault(file.path[0], []).append(replace(file, path=file.path[1:]))
    schools = _named_by_school(children)
    yield from (Pile(person, own, above) for person, own in _merged(children, schools).items())
    rest = [file for file in files if file.path[0] not in schools]
    if not schools and _is_one_program(rest):
        yield Pile(_owner_of_program(rest, above), rest, above[:-1])
        return
    folders = {name: own for name, own in children.items() if name not in schools and own[0].path}
    has_students = _are_students(folders)
    for name, own in folders.items():
        if has_students and not _holds_a_class(own):
            yield Pile(Person(plain_name(bare(name)), is_named=not is_generic(name)), own, above)
        else:
            yield from _piles([file for file in own if file.path], (*above, name))
    yield Pile(None, [file for file in rest if len(file.path) == 1], above)


def _named_by_school(children: dict[str, list[Owned]]) -> dict[str, re.Match[str]]:
    """The names in one folder that Moodle or Canvas has made."""
    moodle = {name: found for name in children if (found := _MOODLE.fullmatch(name))}
    canvas = {name: found for name in children if (found := _CANVAS.fullmatch(name))}
    # A name such as cs_101_3_ada.py only looks like Canvas's. There each file has its own number.
    has_one_id = len({found["id"] for found in canvas.values()}) == 1
    if has_one_id and (
        len({found["serial"] for found in canvas.values()}) < len(canvas)
        or any("." not in name or len(_programs(children[name])) > 1 for name in canvas)
    ):
        return moodle
    return canvas | moodle


def _merged(
    children: dict[str, list[Owned]], schools: dict[str, re.Match[str]]
) -> dict[Person, list[Owned]]:
    piles: dict[Person, list[Owned]] = {}
    for found in schools.values():
        parts = found.groupdict("")
        person = Person(plain_name(parts["name"] or parts["id"]), parts["id"][:60])
        serial, is_late = int(parts.get("serial", "")[:18] or 0), bool(parts.get("late"))
        piles.setdefault(person, []).extend(
            Owned(one.document, (*filter(None, [parts["rest"]]), *one.path), serial, is_late)
            for one in children[found.string]
        )
    return piles


def _programs(files: list[Owned]) -> list[Owned]:
    """The files of work that no other imports, less any tests."""
    work = [file for file in files if file.path and file.document.content in _WORK]
    imported = {
        part
        for file in work
        for module in modules_named(file.document.text)
        for part in module.split(".")
        if part != bare(file.path[-1])
    }
    names = [(file, bare(file.path[-1])) for file in work]
    own = [file for file, name in names if name not in imported and not _HELPER.fullmatch(name)]
    return own or work[:1]


def _is_one_program(files: list[Owned]) -> bool:
    """Such as main.py with the files that it imports. ada.py may be one of a class."""
    programs = _programs(files)
    if len(programs) != 1 or len(programs[0].path) > 1 or _holds_a_class(files):
        return False
    return is_generic(programs[0].path[0]) and programs[0].document.content is Content.CODE


def _owner_of_program(files: list[Owned], above: tuple[str, ...]) -> Person:
    """The folder names the student, unless the teacher has picked the file out of it."""
    program = _programs(files)[0]
    names = [] if program.document.is_chosen else [one for one in above if not is_generic(one)]
    return Person(plain_name(bare(names[-1] if names else program.path[0])), is_named=bool(names))


def _holds_a_class(files: list[Owned]) -> bool:
    names = {part for file in files for part in file.path}
    ids = {found["id"] for name in names if (found := _CANVAS.fullmatch(name))}
    return len(ids) > 1 or any(map(_MOODLE.fullmatch, names))


def _are_students(folders: dict[str, list[Owned]]) -> bool:
    """Whether these folders are one for each student, as against one for each class or period.

    A program speaks for that if it is alone in its folder, has a generic name, or has the same
    path as another folder's.
    """
    programs = [_programs(files) for files in folders.values()]
    paths = Counter(file.path for files in programs for file in files)
    votes = 0
    for files in programs:
        if len(files) > _MOST_PROGRAMS:
            votes -= _MOST_PROGRAMS + 1
            continue
        here = [file.path[0] for file in files if len(file.path) == 1]
        is_own = any(map(is_generic, here)) or len(here) == len(files) == 1
        is_own |= len(files) == 1 and is_generic(files[0].path[-1])
        votes += sum(1 if is_own or paths[file.path] > 1 else -1 for file in files)
    return len(folders) > 1 and votes > 0
