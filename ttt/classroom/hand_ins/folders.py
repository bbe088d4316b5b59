"""Makes each student's hand-ins out of the documents in their pile."""

import re
from collections import Counter
from dataclasses import dataclass, field, replace
from pathlib import PurePosixPath

from ttt.classroom.files import StudentFile, with_imports
from ttt.classroom.hand_ins.model import HandIn, Person, Submission, linked, missing
from ttt.classroom.hand_ins.owners import Owned, Pile, bare, is_generic, piles_of
from ttt.classroom.hand_ins.uploads import PYTHON_ENDING, Content, Document
from ttt.classroom.link import links_in
from ttt.classroom.text import plain_name, some_of

_SPREADSHEETS = (".xlsx", ".xls", ".ods", ".numbers")
_NO_SPREADSHEET = "Save it as CSV, or copy its rows and paste them."
_COPY_NUMBER = re.compile(r"(-\d+| ?\(\d+\))$")  # Canvas and browsers add it to a second copy.


@dataclass
class Upload:
    """What one choice of files holds."""

    submissions: list[Submission] = field(default_factory=list)
    tables: list[Document] = field(default_factory=list)  # Each may be a form's responses.
    left_out: list[str] = field(default_factory=list)  # Files that are nobody's work.
    refusals: list[str] = field(default_factory=list)  # Each names a file, and says why.

    def sentences(self) -> list[str]:
        return [f"Left out, as no student's code: {some_of(self.left_out)}."] * bool(self.left_out)


def sort_documents(documents: list[Document]) -> Upload:
    upload, folders = Upload(), list[tuple[str, ...]]()
    for pile in piles_of(documents):
        if pile.person:
            upload.submissions.append(Submission(pile.person, _hand_ins(pile.files)))
        else:
            _sort_loose(pile, upload, is_alone=len(documents) == 1)
        folders += [pile.folder] * (len(upload.submissions) - len(folders))
    upload.submissions = _told_apart(upload.submissions, folders)
    return upload


def _sort_loose(pile: Pile, upload: Upload, is_alone: bool) -> None:
    """A loose file is one student's, unless it is a table or has nothing to do with the class."""
    modules = _modules(pile.files)
    for file in pile.files:
        document = file.document
        is_table = document.is_table
        if document.name.lower().endswith(_SPREADSHEETS) and document.is_chosen:
            upload.refusals.append(f"{document.name} cannot be read. {_NO_SPREADSHEET}")
        elif document.problem and (is_table or (document.content is Content.BAD_ZIP and is_alone)):
            upload.refusals.append(f"{document.name} cannot be read. {document.problem}")
        elif is_table:
            upload.tables.append(document)
        elif document.content is Content.OTHER and not document.is_chosen:
            upload.left_out.append(document.name)
        elif document.content is not Content.FOLDER:
            person = Person(plain_name(bare(document.name)), is_named=False)
            upload.submissions.append(Submission(person, _hand_ins([file], modules)))


def _hand_ins(
    files: list[Owned], modules: dict[tuple[str, ...], str] | None = None
) -> tuple[HandIn, ...]:
    """Of equals, the last is graded. So a file with a name such as main.py comes last."""
    files = [file for file in files if file.document.content is not Content.FOLDER]
    files.sort(key=lambda one: (one.serial, is_generic(one.document.name), _natural(one.path)))
    modules = modules or _modules(files)
    found = [replace(one, is_late=file.is_late) for file in files for one in _work(file, modules)]
    if found or not files:
        return tuple(found) or (missing("Nothing was handed in."),)
    names = some_of([file.path[-1] for file in files if file.path])
    why = f"No Python file was handed in, only {names}."
    return (replace(missing(why, names, _place(files[0])), is_late=files[0].is_late),)


def _work(file: Owned, modules: dict[tuple[str, ...], str]) -> list[HandIn]:
    document, source = file.document, "/".join(file.path)[-120:]
    if document.content is Content.TEXT and not document.problem:
        links = [linked(one, f"link in {source}") for one in links_in(document.text)]
        # A page may show a shortened copy of the address that it links to.
        return [one for one in links if not one.file.problem] or links[:1]
    if document.content not in (Content.CODE, Content.BAD_ZIP):
        return []

    def text_of(module: str) -> str:
        beside = modules.get((*file.path[:-1], *module.split(".")), "")
        return document.modules.get(module) or (beside if beside is not document.text else "")

    name = plain_name(PurePosixPath(document.name).stem)
    code = with_imports(StudentFile(name, document.text, document.problem), text_of)
    return [HandIn(code, source, _place(file))]


def _modules(files: list[Owned]) -> dict[tuple[str, ...], str]:
    """The text of each file that could be imported, by its folders and its module's name."""
    found = {}
    for file in files:
        if file.path and PYTHON_ENDING.search(file.path[-1]) and file.document.text:
            name = _COPY_NUMBER.sub("", bare(file.path[-1]))
            found[file.path[:-1] + (name,) * (name != "__init__")] = file.document.text
    return found


def _place(file: Owned) -> str:
    return "/".join(file.document.path[-2:])


def _natural(path: tuple[str, ...]) -> list[str]:
    """So that v9 comes before v10."""
    return [re.sub(r"\d+", lambda digits: digits[0].zfill(9), bare(part).lower()) for part in path]


def _told_apart(submissions: list[Submission], folders: list[tuple[str, ...]]) -> list[Submission]:
    """7A/sam and 7B/sam are two students, so each gets the name of that folder as a class."""
    places = {(one.person, folder) for one, folder in zip(submissions, folders)}
    counts = Counter(person for person, _ in places)
    return [
        replace(one, person=replace(one.person, group="/".join(map(bare, folder[1:] or folder))))
        if counts[one.person] > 1 and not one.person.id
        else one
        for one, folder in zip(submissions, folders)
    ]
