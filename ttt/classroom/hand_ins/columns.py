"""Work out what each column of a form's responses holds, from its heading or its cells."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from ttt.classroom.link import has_link

Cells = Sequence[str]

# The first meaning whose pattern is found in a heading counts. Forms come in many languages.
_HEADINGS = {
    meaning: re.compile(rf"(?i)(?<![^\W_])(?:{pattern})(?![^\W_])")
    for meaning, pattern in {
        "link": r"links?|url|enlace|lien|ссылка|链接|الرابط|رابط",
        "other": r"teacher|tutor|parent|guardian|partner|team|nick ?name|bot|file|project"
        r"|school(?! (id|e-?mail))|(class|course|section) id|assignment|display|screen|preferred"
        r"|middle",
        "email": r"e-?mail\w*|mail|user ?name|correo|courriel|почт\w+|\w*邮\w*|البريد",
        "id": r"id|identifier|(student|pupil|candidate|roll) (number|no|#)|matr[ií]\w+|学号",
        "group": r"class|period|section|group|year|form|clase|curso|grupo|classe|klasse|класс"
        r"|班级|الصف",
        "time": r"time ?stamp|time|date|submitted|marca temporal|fecha|zeitstempel|horodateur"
        r"|время|времени|дата|\w*时间\w*|الوقت|زمني",
        "whole name": r"full name|(first|last)\W+(name\W+)?(and\W+)?(last|first)|name and surname"
        r"|nombre completo|nombre y apellidos?|фио|(имя|фамилия)( и|,)? (фамилия|имя)"
        r"|vor- und nachname|nom et prénom|\w*姓名",
        "surname": r"sur ?name|(last|family) ?name|apellidos?|nachname|achternaam|фамилия",
        "first name": r"(first|given|fore) ?name|vorname|prénom|voornaam",
        "name": r"name|who are you|nombre|nom|nome|naam|имя|الاسم|اسم",
        "student": r"^(student|pupil|learner|alumn[oa]|estudiante|élève|schüler|ученик|学生)s?\W*$",
        "score": r"score|points|grade|marks?|comments?",
    }.items()
}
_CELLS = {
    meaning: re.compile(pattern, re.IGNORECASE)
    for meaning, pattern in {
        "email": r"[^\s@]+@[^\s@]+\.\w+",
        "time": r"(?=.{,40}$).*(\d:\d\d|\d[-/.]\d\d?[-/.]\d).*",
        "id": r"[a-z]{,2}-?\d{3,}",
        "group": r"\d\d?[ .-]?[^\W\d]{1,2}\d?|[a-z] ?\d\d?|\d\w{,2} (period|hour|grade|block)"
        r"|(period|class|year|grade|section|block|group|form|set|room|klasse) *(\d\w{,2}|[a-z])",
        "score": r"[\W\d]+|yes|no|true|false",
    }.items()
}
_NAMES = ("whole name", "name", "student")
_NO_HEADING = "No heading says which column has the names."


@dataclass(frozen=True)
class Columns:
    """This record is one reading of a table. It gives each column's index, or None if absent."""

    has_headings: bool
    name: int | None = None
    surname: int | None = None
    id: int | None = None
    email: int | None = None
    group: int | None = None
    time: int | None = None
    link: int | None = None  # With None, a link in any column counts.


def meaning_of_heading(heading: str) -> str:
    """Return what a heading says that its column holds, or "" if it is not recognised.

    >>> [meaning_of_heading(one) for one in ("What is your name?", "Your bot's name", "Ada")]
    ['name', 'other', '']
    """
    # "Name (as in the school's register)" is about its first word.
    for text in (re.split("[(\n]", heading[:200])[0].strip(), heading[:200]):
        for meaning, pattern in _HEADINGS.items():
            if pattern.search(text):
                return meaning
    return ""


def meaning_of_cells(cells: Cells) -> str:
    """Return what most of the cells hold. It is "text" for possible names, and "" for nothing."""
    filled = [_meaning_of_cell(cell) for cell in cells if cell]
    return max(dict.fromkeys(filled), key=filled.count, default="")


def find_columns(headings: Cells, columns: Sequence[Cells]) -> tuple[Columns, dict[str, str]]:
    """Return the likeliest reading, and any doubts about its "name", "id" or "link" column."""
    kinds = list(map(meaning_of_cells, columns))
    said = list(map(meaning_of_heading, headings)) or [""] * len(columns)
    found: dict[str, list[int]] = {}
    for index, kind in enumerate(kinds):
        found.setdefault(_meaning(headings, said, kinds, index) if kind else "", []).append(index)
    name, surname, doubt = _name_columns(found, columns)
    if name is None and (spare := _spare_texts(headings, kinds, found)):
        name, doubt = spare[0], _NO_HEADING
    links = [
        at for at in found.get("link", []) if 2 * sum(map(has_link, columns[at])) > len(columns[at])
    ]
    id_, email, group, time = (
        found.get(one, [None])[0] for one in ("id", "email", "group", "time")
    )
    link = links[-1] if len(links) > 1 and headings else None
    doubts = {"name": doubt} if doubt else {}
    if len(found.get("id", [])) > 1:
        doubts["id"] = "More than one column could hold the ids."
    if link is not None:
        doubts["link"] = "More than one column has links."
    return Columns(bool(headings), name, surname, id_, email, group, time, link), doubts


def _meaning_of_cell(cell: str) -> str:
    if has_link(cell) or re.fullmatch(r"\w+://\S+", cell):
        return "link"
    return next((name for name, pattern in _CELLS.items() if pattern.fullmatch(cell[:200])), "text")


def _meaning(headings: Cells, said: list[str], kinds: list[str], index: int) -> str:
    """Return a column's meaning. Its heading decides, unless its cells plainly disagree."""
    kind, heading = kinds[index], said[index]
    # The first column of Microsoft Forms is called ID, but only counts the responses.
    if heading == "id" and index == 0 and len(headings[0]) == 2 and kinds[1:2] == ["time"]:
        return "other"
    if kind in ("link", "time") or (kind == "email" and heading != "other"):
        return kind
    if heading in ("email", "time", "link") or (heading == "score" and kind != "group"):
        return "other"
    return heading or ("score" if headings and kind == "id" else kind)


def _name_columns(
    found: dict[str, list[int]], columns: Sequence[Cells]
) -> tuple[int | None, int | None, str]:
    """Return the columns of the name and of the surname, and any doubt about them."""
    first, last = (found.get(one, []) for one in ("first name", "surname"))
    names = [at for meaning in _NAMES for at in found.get(meaning, [])]
    if len(names) == 1 and bool(first) != bool(last) and "whole name" not in found:
        first, last = first or names, last or names  # German forms have Vorname and Name.
    if len(first) == len(last) == 1:
        return first[0], last[0], ""
    if headed := names + first + last:
        doubt = "More than one heading could mean the name." if len(headed) > 1 else ""
        return headed[0], None, doubt
    texts = sorted(found.get("text", []), key=lambda at: -len(set(columns[at])))
    if not texts:
        return None, None, ""
    names_seen = set(columns[texts[0]])
    is_sure = len(texts) == 1 and (len(names_seen) * 2 > len(columns[0]) or len(columns[0]) < 3)
    return texts[0], None, "" if is_sure else _NO_HEADING


def _spare_texts(headings: Cells, kinds: list[str], found: dict[str, list[int]]) -> list[int]:
    """Return the columns that could hold names, although their headings suggest otherwise."""
    texts = [at for at, kind in enumerate(kinds) if kind == "text" and headings]
    named = [at for at in texts if _HEADINGS["name"].search(headings[at][:200])]
    return named if named or "id" in found or "email" in found else texts
