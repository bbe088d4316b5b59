"""Read a class from the files, folders and zips that a command names."""

import os
import sys
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice
from pathlib import Path

from ttt.classroom import limits
from ttt.classroom.assignments.model import Assignment
from ttt.classroom.commands.paths import UsageError, paths_matching, read_start
from ttt.classroom.files import StudentFile, UnreadableFileError, read_file, with_imports
from ttt.classroom.gradebook import cautions, grade_lines
from ttt.classroom.hand_ins.folders import sort_documents
from ttt.classroom.hand_ins.model import Submission
from ttt.classroom.hand_ins.owners import Naming
from ttt.classroom.hand_ins.responses import Responses
from ttt.classroom.hand_ins.uploads import Content, Document, is_clutter, most_bytes, read_upload
from ttt.classroom.link import assignments_in
from ttt.classroom.roster import Roster
from ttt.classroom.text import harmless, some_of

# This maps "name", "id" and "link" to a column's heading or number, or to None if none was given.
ColumnOptions = Mapping[str, str | None]


def read_class(
    words: Sequence[str],
    assignment: Assignment,
    columns: ColumnOptions,
    naming: Naming | None = None,
    output: Path | None = None,
) -> Roster:
    """Return the class in the paths that `words` name, or raise UsageError.

    `output` is a file that the command will overwrite, so it must not be a hand-in.
    """
    paths: list[Path] = []
    for word in words:
        if not (found := paths_matching(word)):
            raise UsageError(f"There is no Python file at {harmless(word)}.")
        paths += (Path(os.path.abspath(one)) for one in found)
    upload = sort_documents(_documents(list(dict.fromkeys(paths)), output), naming)
    if upload.refusals:
        raise UsageError(" ".join(upload.refusals))
    _tell(*upload.sentences())
    if upload.naming and not naming:
        _tell(f"If that is wrong, add --named-after {upload.naming.other}")
    submissions = list(upload.submissions)
    for table in upload.tables:
        submissions += _submissions_in(table, columns)
        _tell(*_other_assignments(table, assignment))
    roster = Roster()
    roster.set_assignment(assignment)
    try:
        roster.add(submissions)
    except ValueError as error:
        raise UsageError(str(error)) from None
    if not roster.rows:
        raise UsageError(f"There is no Python file at {harmless(some_of(words))}.")
    _tell(*cautions(roster, grade_lines(roster)))
    return roster


def _other_assignments(table: Document, used: Assignment) -> list[str]:
    """Return a warning for each assignment other than `used` that a table's links name."""
    named = {one.source: one for one in assignments_in(table.text) if one and one != used}
    return [
        f'Some links were made for "{harmless(one.title)}". To grade by that, add --assignment '
        + (one.name or "with its TOML file.")
        for one in named.values()
    ]


def choose_hand_in(roster: Roster, option: str) -> None:
    """Apply a `--choose` option, such as "Ada Lovelace=1", or raise UsageError."""
    student, _, number = (part.strip().casefold() for part in option.rpartition("="))
    for line in grade_lines(roster):
        hand_ins = {str(at): one for at, one in enumerate(line.hand_ins, 1)}
        if student and student in (line.label.casefold(), line.id.casefold()):
            if number not in hand_ins:
                raise UsageError(f"--choose: {line.label} has hand-ins 1 to {len(hand_ins)}.")
            return roster.choose(line.key, hand_ins[number].key)
    if student:
        raise UsageError(f"--choose: no student has the name or the id {student!r}.")
    raise UsageError(f'--choose takes a student and a number, as in "Ada=1", not {option!r}.')


def _documents(paths: list[Path], output: Path | None) -> list[Document]:
    """Read the documents at `paths`.

    Their own paths start at the folder that holds them all, whose name may be a student's.
    """
    folders = [path if path.is_dir() else path.parent for path in paths]
    drives = {folder.anchor for folder in folders}
    top = Path(os.path.commonpath(folders)).parent if len(drives) == 1 else None
    found: dict[Path, list[Document]] = {}
    for path in paths:
        files = list(islice(_files_in(path), limits.ZIP_FILES + 1)) if path.is_dir() else [path]
        if len(files) > limits.ZIP_FILES:
            raise UsageError(f"{harmless(str(path))} has more than {limits.ZIP_FILES:,} files.")
        for file in files:
            name = (file.relative_to(top) if top else file).as_posix() + (
                "/" if file.is_dir() else ""
            )
            size = file.stat().st_size if os.path.isfile(file) else 0
            read = partial(read_start, file, most_bytes(file.name) + 1)
            documents = read_upload(name, size, read, is_chosen=file == path)
            if output and os.path.exists(output) and file.exists() and output.samefile(file):
                documents = _without_output(documents, output)
            found[file] = [_with_modules(one, file) for one in documents]
    return [one for documents in found.values() for one in documents]


def _without_output(documents: list[Document], output: Path) -> list[Document]:
    """Drop an earlier run's grades, or raise UsageError if `output` may be a hand-in."""
    if any(one.problem or (one.text and not one.text.startswith("file,")) for one in documents):
        raise UsageError(f"--csv: {harmless(str(output))} would be overwritten; name another file.")
    return []


def _files_in(folder: Path) -> Iterator[Path]:
    """Yield the files under a folder, and each empty folder. Do not follow links to folders."""
    try:
        paths = sorted(folder.iterdir())
    except OSError as error:
        raise UsageError(f"Cannot read {harmless(str(folder))}: {error.strerror}.") from None
    if all(path.name.startswith(".") for path in paths):
        yield folder
    for path in (path for path in paths if not is_clutter(path.name)):
        if path.is_file():
            yield path
        elif path.is_dir() and not path.is_symlink() and not (path / "pyvenv.cfg").exists():
            yield from _files_in(path)


def _with_modules(document: Document, path: Path) -> Document:
    """Add to a file that was named by itself the files beside it that it imports."""

    def text_beside(module: str) -> str:
        place = path.parent.joinpath(*module.split("."))
        for file in (place.with_suffix(".py"), place / "__init__.py"):
            if os.path.isfile(file) and os.access(file, os.R_OK) and file != path:
                found = read_file(module, read_start(file, limits.FILE_BYTES + 1))
                if found.problem:
                    raise UnreadableFileError(found.problem)
                return found.text
        return ""

    if not document.is_chosen or document.content is not Content.CODE:
        return document
    program = with_imports(StudentFile("", document.text, document.problem), text_beside)
    return replace(document, problem=program.problem, modules=program.beside | document.modules)


def _submissions_in(table: Document, chosen_columns: ColumnOptions) -> list[Submission]:
    try:
        responses = Responses(table.text)
    except ValueError as error:
        raise UsageError(f"{table.name} cannot be read. {error}") from None
    reading = responses.reading
    for role, option in chosen_columns.items():
        if option is not None:
            reading = responses.with_column(reading, role, _column(responses, option, role))
    if responses.may_have_no_headings and (chosen_columns.get("name") or "").strip().isdecimal():
        reading = replace(reading, has_headings=False)  # A row too many is better than one lost.
    doubts = [why for role, why in responses.doubts.items() if chosen_columns.get(role) is None]
    if doubts:
        options = " and ".join(
            f"--{one}-column" for one in responses.doubts if not chosen_columns.get(one)
        )
        raise UsageError(f"{table.name}: {' '.join(doubts)} Add {options}. {_choices(responses)}")
    _tell(*(f"{table.name}: {one}" for one in responses.sentences(reading)))
    return responses.submissions(reading)


def _column(responses: Responses, option: str, role: str) -> int:
    for number, heading in enumerate(responses.rows[0], 1):
        if option.strip().casefold() in (str(number), heading.casefold()):
            return number - 1
    raise UsageError(f"--{role}-column: there is no column {option!r}. {_choices(responses)}")


def _choices(responses: Responses) -> str:
    cells = (" ".join(harmless(cell[:30]).split()) for cell in responses.rows[0])
    return "The columns start with " + ", ".join(f"{n}: {one}" for n, one in enumerate(cells, 1))


def _tell(*sentences: str) -> None:
    for sentence in sentences:
        print(sentence, file=sys.stderr)
