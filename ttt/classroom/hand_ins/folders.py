"""Make each student's hand-ins out of the files that `owners` has found to be theirs."""

import re
from collections import Counter
from dataclasses import dataclass, field, replace
from pathlib import PurePosixPath

from ttt.classroom.files import StudentFile, UnreadableFileError, with_imports
from ttt.classroom.hand_ins.model import HandIn, Person, Submission, linked, missing
from ttt.classroom.hand_ins.names import COPY_NUMBER, bare, is_generic, is_spare, person_in
from ttt.classroom.hand_ins.owners import FileGroup, Naming, OwnedFile, group_files
from ttt.classroom.hand_ins.uploads import NOT_UTF8_TEXT, PYTHON_ENDING, Content, Document
from ttt.classroom.link import links_in
from ttt.classroom.text import plain_name, some_of

_SPREADSHEETS = (".xlsx", ".xls", ".ods", ".numbers")
_NO_SPREADSHEET = "Save it as CSV, or copy its rows and paste them."


@dataclass
class Upload:
    """An upload holds what was found in the files that a teacher chose at one time."""

    submissions: list[Submission] = field(default_factory=list)
    tables: list[Document] = field(default_factory=list)  # Each may be a form's responses.
    left_out: list[str] = field(default_factory=list)  # These files are nobody's work.
    refusals: list[str] = field(default_factory=list)  # Each names a file, and says why.
    naming: Naming | None = None  # It is set only if the other naming is possible too.

    def sentences(self) -> list[str]:
        said = []
        if self.naming:
            said.append(f"The students are named after their {self.naming}.")
        if self.left_out:
            said.append(f"Left out, as no student's code: {some_of(self.left_out)}.")
        return said


def sort_documents(documents: list[Document], naming: Naming | None = None) -> Upload:
    """Sort documents into students' submissions, tables, and files that are left out."""
    upload, found = Upload(), list[tuple[Submission, tuple[str, ...]]]()
    groups = group_files(documents, naming)
    for group in groups:
        if group.person:
            found.append((Submission(group.person, _hand_ins(group.files)), group.folder))
        else:
            work = _set_aside(group.files, upload, is_alone=len(documents) == 1)
            found += [(one, group.folder) for one in _loose_submissions(work)]
    upload.submissions = _with_namesakes_apart(found)
    upload.naming = _doubtful_naming([group for group in groups if not group.is_from_school])
    if found:  # A table that only lies among the hand-ins is the teacher's own.
        upload.left_out += [one.name for one in upload.tables if not one.is_chosen]
        upload.tables = [one for one in upload.tables if one.is_chosen]
    return upload


def _doubtful_naming(groups: list[FileGroup]) -> Naming | None:
    """Return the naming that was used, if the work lies in several folders and so has a choice."""
    if any(group.person for group in groups):
        return Naming.FOLDERS if sum(bool(group.files) for group in groups) > 1 else None
    has_code = [
        any(one.document.content is Content.CODE for one in group.files) for group in groups
    ]
    return Naming.FILES if sum(has_code) > 1 else None


def _set_aside(files: list[OwnedFile], upload: Upload, is_alone: bool) -> list[OwnedFile]:
    """Put the loose files that are no student's into `upload`, and return the others."""
    work = []
    for file in files:
        document, name = file.document, file.document.name
        is_other = document.content is Content.OTHER and not person_in(name)
        is_bad_zip = document.content is Content.ZIP and is_alone
        if name.lower().endswith(_SPREADSHEETS) and document.is_chosen:
            upload.refusals.append(f"{name} cannot be read. {_NO_SPREADSHEET}")
        elif document.problem and (is_bad_zip or (document.is_table and document.is_chosen)):
            upload.refusals.append(f"{name} cannot be read. {document.problem}")
        elif (is_other or is_spare(name)) and not document.is_chosen:
            upload.left_out.append(name)
        elif document.is_table:
            upload.tables.append(document)
        elif document.content is not Content.FOLDER:
            work.append(file)
    return work


def _loose_submissions(files: list[OwnedFile]) -> list[Submission]:
    """Make a submission of each file. Files that have the same person's full name share one."""
    modules, groups = _modules(files), dict[str | int, list[OwnedFile]]()
    for number, file in enumerate(files):  # A file with no full name has its number as its key.
        groups.setdefault(person_in(file.document.name) or number, []).append(file)
    submissions = []
    for key, own in groups.items():
        if isinstance(key, str):
            submissions.append(Submission(Person(plain_name(key)), _hand_ins(own)))
        else:
            person = Person(plain_name(bare(own[0].document.name)), is_named=False)
            submissions.append(Submission(person, _hand_ins(own, modules)))
    return submissions


def _hand_ins(
    files: list[OwnedFile], modules: dict[tuple[str, ...], Document] | None = None
) -> tuple[HandIn, ...]:
    """Return one student's hand-ins, oldest first.

    The last one usually counts, so a generic name such as main.py sorts after the others.
    """
    files = [file for file in files if file.document.content is not Content.FOLDER]
    files.sort(key=lambda one: (one.serial, is_generic(one.document.name), _natural(one.path)))
    modules = modules or _modules(files)
    found = [
        replace(one, is_late=file.is_late, serial=file.serial)
        for file in files
        for one in _work(file, modules)
    ]
    if found or not files:
        return tuple(found) or (missing("Nothing was handed in."),)
    names = some_of([file.path[-1] for file in files if file.path])
    why = f"No Python file was handed in, only {names}."
    if unreadable := [file.document for file in files if file.document.problem == NOT_UTF8_TEXT]:
        why += f" {unreadable[0].name} cannot be read. {NOT_UTF8_TEXT}"
    return (replace(missing(why, names, _place(files[0])), is_late=files[0].is_late),)


def _work(file: OwnedFile, modules: dict[tuple[str, ...], Document]) -> list[HandIn]:
    """Return the hand-ins in one file: its code with its imports, or the links in its text."""
    document, source = file.document, "/".join(file.path)[-120:]
    if document.content is Content.TEXT and not document.problem:
        links = [linked(one, f"link in {source}") for one in links_in(document.text)]
        # A page may show a shortened copy of the address that it links to.
        return [one for one in links if not one.file.problem] or links[:1]
    if document.content not in (Content.CODE, Content.ZIP):
        return []

    def text_of(module: str) -> str:
        if text := document.modules.get(module):
            return text
        beside = modules.get((*file.path[:-1], *module.split(".")))
        if beside is None or beside is document:
            return ""
        if not beside.text:
            raise UnreadableFileError(beside.problem)
        return beside.text

    name = plain_name(PurePosixPath(document.name).stem)
    code = with_imports(StudentFile(name, document.text, document.problem), text_of)
    return [HandIn(code, source, _place(file))]


def _modules(files: list[OwnedFile]) -> dict[tuple[str, ...], Document]:
    """Return each file that could be imported, keyed by its folders and its module's name."""
    found = {}
    for file in files:
        is_empty = not (file.document.text or file.document.problem)
        if file.path and PYTHON_ENDING.search(file.path[-1]) and not is_empty:
            name = COPY_NUMBER.sub("", bare(file.path[-1]))
            module = file.path[:-1] if name == "__init__" else (*file.path[:-1], name)
            found[module] = file.document
    return found


def _place(file: OwnedFile) -> str:
    return "/".join(file.document.path[-2:])


def _natural(path: tuple[str, ...]) -> list[str]:
    """Return a sort key that puts v9 before v10."""
    return [re.sub(r"\d+", lambda digits: digits[0].zfill(9), bare(part).lower()) for part in path]


def _with_namesakes_apart(found: list[tuple[Submission, tuple[str, ...]]]) -> list[Submission]:
    """Give namesakes their folders as their classes, so that 7A/sam and 7B/sam stay apart."""
    counts = Counter(person for person, _ in {(one.person, folder) for one, folder in found})
    return [
        replace(one, person=replace(one.person, group="/".join(map(bare, folder[1:] or folder))))
        if counts[one.person] > 1 and not one.person.id
        else one
        for one, folder in found
    ]
