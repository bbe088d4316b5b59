"""Split a pasted or saved table into rows of cells."""

import csv
import io
import re
from itertools import islice

from ttt.classroom import limits
from ttt.classroom.hand_ins.columns import meaning_of_heading
from ttt.classroom.link import LINK, has_link

_MOST_COLUMNS = 200
_TITLE_ROWS = 5  # The headings are looked for in so many rows, to tell the separator.


def rows_in(text: str) -> list[list[str]]:
    """Return the rows that are not empty, or raise ValueError with the cause.

    The separator is the one that leaves the most links in cells of their own. `csv.Sniffer` cannot
    choose it, since a table may have a title, or rows that were typed by hand.
    """
    if len(text) > limits.TEXT_MEGABYTES * 10**6:
        raise ValueError(f"It is larger than {limits.TEXT_MEGABYTES} MB.")
    csv.field_size_limit(limits.TEXT_MEGABYTES * 10**6)  # A link may be longer than the default.
    text = re.sub(r"^\ufeff?(sep=.\r?\n)?", "", text).replace("&amp;", "&").replace("\0", "")

    tables = {separator: _split(text, separator) for separator in "\t;,"}
    has_links = has_link(text)
    separator = max(tables, key=lambda one: _fitness(tables[one], has_links))
    if not any(_holds_rows(cell, separator) for row in tables[separator] for cell in row):
        return tables[separator]
    if separator != "\t":
        raise ValueError('One of its quotation marks (") is not closed.')
    # A spreadsheet copies a quotation mark that a student has typed just as it is.
    return _split(text, separator, has_quotes=False)


def _split(text: str, separator: str, has_quotes: bool = True) -> list[list[str]]:
    rows = csv.reader(
        io.StringIO(text, newline=None),
        delimiter=separator,
        skipinitialspace=True,
        quoting=csv.QUOTE_MINIMAL if has_quotes else csv.QUOTE_NONE,
    )
    cells = ([cell.strip() for cell in row[:_MOST_COLUMNS]] for row in rows)
    return list(islice(filter(any, cells), limits.TABLE_ROWS + 1))


def _fitness(rows: list[list[str]], has_links: bool) -> tuple[int, int]:
    """Count the rows that have a link in a cell of its own, and the recognised headings."""
    wide = [row for row in rows if len(row) > 1]
    whole = sum(any(LINK.fullmatch(cell) for cell in row) for row in wide)
    top = [row for row in wide[:_TITLE_ROWS] if not any(map(has_link, row))]
    headings = max((len(list(filter(meaning_of_heading, row))) for row in top), default=0)
    return whole if has_links else len(wide), headings


def _holds_rows(cell: str, separator: str) -> bool:
    """Say whether an unclosed quotation mark has drawn later rows into this cell."""
    if "\n" not in cell or not has_link(cell):
        return False
    lines = (list(filter(None, line.split(separator))) for line in cell.split("\n"))
    return any(len(parts) > 1 and any(map(LINK.fullmatch, parts)) for parts in lines)
