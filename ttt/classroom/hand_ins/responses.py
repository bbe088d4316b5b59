"""Read a form's responses, or any other table of names and links, pasted or saved."""

from dataclasses import replace

from ttt.classroom import limits
from ttt.classroom.hand_ins.columns import (
    Columns,
    find_columns,
    meaning_of_cells,
    meaning_of_heading,
)
from ttt.classroom.hand_ins.model import NO_CODE, Person, Submission, linked, missing
from ttt.classroom.hand_ins.rows import rows_in
from ttt.classroom.hand_ins.timestamps import times_in
from ttt.classroom.link import LINK, has_link, links_in
from ttt.classroom.text import plain_name, some_of

_AROUND_A_NAME = " \"'<>()[]:-–.,;"
_SAVE_AS_UTF8 = "Some letters are lost, since the table is not UTF-8. Save it as CSV UTF-8."


class Responses:
    """This object holds a table, and `reading` is the likeliest meaning of its columns.

    If there are `doubts`, the caller should ask the teacher.
    """

    def __init__(self, text: str) -> None:
        """Read a table from `text`. Raise ValueError, with the cause, if that fails."""
        rows = rows_in(text)
        if len(rows) > limits.TABLE_ROWS:
            raise ValueError(f"It has more than {limits.TABLE_ROWS:,} rows.")
        first = next((at for at, row in enumerate(rows) if any(map(has_link, row))), len(rows))
        start, is_sure = _heading_row(rows[:first], rows[first:])
        if first == len(rows) and not (is_sure and start == first - 1):
            raise ValueError("It has no link to a student's code. Students get one from Share.")
        self.left_out: list[str] = []  # These lines had no link, in a list with no headings.
        if start is None:
            rows, self.left_out = _without_headings(rows)
        width = max(map(len, rows))
        self.rows = [row + [""] * (width - len(row)) for row in rows[start or 0 :]]
        self.reading, self.doubts = self._find_columns(has_headings=start is not None)
        self.may_have_no_headings = start is not None and not is_sure
        if self.may_have_no_headings:
            self.doubts["name"] = "The first row could be headings, or a student who has no link."

    def with_column(self, reading: Columns, role: str, index: int | None) -> Columns:
        """Return `reading` with the column at `index` given to `role`, and to no other role.

        `role` is "name", "surname", "id" or "link".
        """
        roles = {one: getattr(reading, one) for one in ("name", "surname", "id", "link", "group")}
        roles = {one: None if at == index else at for one, at in roles.items()} | {role: index}
        if role == "name" and index != reading.name:
            roles["surname"] = None
        return replace(reading, **roles)

    def headings(self, reading: Columns) -> list[str]:
        """Return a label for each column."""
        return [
            plain_name(cell) if cell and reading.has_headings else f"Column {number}"
            for number, cell in enumerate(self.rows[0], 1)
        ]

    def body(self, reading: Columns) -> list[list[str]]:
        """Return the rows without the headings, which two pastes may have brought twice."""
        return [row for row in self.rows if not (reading.has_headings and row == self.rows[0])]

    def submissions(self, reading: Columns, rows: int | None = None) -> list[Submission]:
        """Return a submission for each row, oldest first. A nameless row gives one per link."""
        body = self.body(reading)[:rows]
        times = times_in([_cell(row, reading.time) for row in body])
        order = sorted(range(len(body)), key=times.__getitem__) if times else range(len(body))
        return [one for at in order for one in _submissions(body[at], reading)]

    def sentences(self, reading: Columns) -> list[str]:
        """Return sentences that tell the teacher how the table has been read."""
        if not self.body(reading):
            return ["That is a row of headings. Paste the rows of the students with it."]
        headings = self.headings(reading)
        names = [headings[at] for at in (reading.name, reading.surname) if at is not None]
        ids = [headings[at] for at in (reading.id, reading.email) if at is not None][:1]
        said = [f"The ids are from “{one}”." for one in ids]
        if names:
            said.insert(0, f"The names are from “{'” and “'.join(names)}”.")
        elif not ids and len(headings) > 1:
            said.append("The names are those that the links are signed with.")
        if self.left_out:
            said.append(f"Left out, with no link: {some_of(self.left_out)}.")
        if any("\ufffd" in _cell(row, reading.name) for row in self.rows):
            said.append(_SAVE_AS_UTF8)
        return said

    def _find_columns(self, has_headings: bool) -> tuple[Columns, dict[str, str]]:
        body = self.body(Columns(has_headings))
        columns = [[row[at] for row in body] for at in range(len(self.rows[0]))]
        return find_columns(self.rows[0] if has_headings else [], columns)


def _heading_row(above: list[list[str]], below: list[list[str]]) -> tuple[int | None, bool]:
    """Return which row above the first link has the headings, and whether that is certain."""
    width = max(map(len, below), default=0)
    kinds = [meaning_of_cells([_cell(row, at) for row in below]) for at in range(width)]

    def evidence(row: list[str]) -> int:
        filled = [cell for cell in row if cell]
        own = [meaning_of_cells([cell]) for cell in row]
        if len(filled) < min(2, width or 2) or {"time", "email", "link"} & set(own):
            return 0
        # Words such as "mark" are no evidence, since they are names too.
        known = sum(meaning_of_heading(cell) not in ("", "score", "other") for cell in filled)
        typed = [(a, b) for a, b in zip(own, kinds) if a and b not in ("", "text", "link")]
        if not known and (width < 2 or any(a == b for a, b in typed)):
            return 0
        is_full = all(_cell(row, at) for at, kind in enumerate(kinds) if kind == "link")
        return known + is_full + sum(a != b for a, b in typed)

    scores = list(map(evidence, above))
    best = max(scores, default=0)
    return (scores.index(best), best > (1 if below else 2)) if best else (None, False)


def _without_headings(rows: list[list[str]]) -> tuple[list[list[str]], list[str]]:
    """Arrange lines that have no headings as a table. Return it, and the lines left out."""
    names, links = rows[::2], rows[1::2]
    # A name above its link joins it only if all are so, since a guess could swap two grades.
    are_bare = all(len(row) == 1 and not _words_beside_links(row[0]) for row in links)
    if are_bare and len(names) == len(links) and not any(has_link(" ".join(row)) for row in names):
        rows = [name + link for name, link in zip(names, links)]
    stray = [row for row in rows if len(row) == 1 and not (LINK.search(row[0]) or has_link(row[0]))]
    rows = [row for row in rows if row not in stray]
    places = {at for row in rows for at, cell in enumerate(row) if has_link(cell)}
    is_regular = len(places) == 1 and all(
        LINK.fullmatch(row[at]) for row in rows for at in places if has_link(_cell(row, at))
    )
    if not is_regular:
        words = [list(filter(None, map(_words_beside_links, row))) for row in rows]
        width = max(map(len, words))
        rows = [
            [*own, *[""] * (width - len(own)), " ".join(LINK.findall(" ".join(row)))]
            for own, row in zip(words, rows)
        ]
    return rows, [plain_name(row[0]) for row in stray]


def _words_beside_links(cell: str) -> str:
    return LINK.sub(" ", cell).strip(_AROUND_A_NAME)


def _submissions(row: list[str], reading: Columns) -> list[Submission]:
    name = " ".join(_cell(row, at) for at in (reading.name, reading.surname))
    id_, email, group, time = (
        _tidy(_cell(row, at)) for at in (reading.id, reading.email, reading.group, reading.time)
    )
    email = email if "@" in email else ""
    text = " ".join(row if reading.link is None else [row[reading.link]])
    source = f"link of {time}" if time else "link"
    hand_ins = tuple(linked(one, source) for one in links_in(text))
    name = _tidy(_words_beside_links(name) if has_link(name) else name.strip(" :"))
    is_student = any([name, id_, email]) and name.lower() not in ("total", "totals", "average")
    if not hand_ins and LINK.search(text):
        hand_ins = (missing(NO_CODE, source),)
    elif not hand_ins and is_student:
        hand_ins = (missing("No link was handed in.", source),)
    if hand_ins and (name or id_ or email):
        return [Submission(Person(name or email or id_, id_, email, group), hand_ins)]
    return [
        Submission(
            Person(one.signature or one.file.name or "unnamed", "", "", group, bool(one.signature)),
            (one,),
        )
        for one in hand_ins
    ]


def _cell(row: list[str], index: int | None) -> str:
    return row[index] if index is not None and index < len(row) else ""


def _tidy(cell: str) -> str:
    return plain_name(cell) if cell.strip() else ""
