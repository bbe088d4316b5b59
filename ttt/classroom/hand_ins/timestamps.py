"""Read the times at which a form was answered, which each country writes in its own way."""

import re
from contextlib import suppress
from datetime import datetime

_MOMENT = re.compile(
    r"(\d+)[-/.](\d+)[-/.](\d+)(?:\D+(\d+):(\d+)(?::(\d+))?\s*([ap](?=\.?\s?m))?)?", re.IGNORECASE
)


def times_in(cells: list[str]) -> list[datetime]:
    """Return the times in a column, or an empty list if they cannot be read.

    A row without a time counts as the oldest. 1/12 may be in January or in December. Hand-ins come
    within days of each other, so the reading that puts them closest together is used.
    """
    readings = {}
    for year, month, day in ((2, 0, 1), (2, 1, 0), (0, 1, 2)):
        with suppress(ValueError, OverflowError):
            times = [_moment(cell, year, month, day) for cell in cells]
            known = [one for one in times if one]
            readings[max(known) - min(known)] = [one or min(known) for one in times]
    return readings[min(readings)] if readings else []


def _moment(cell: str, *order: int) -> datetime | None:
    if not (found := _MOMENT.search(cell[:60])):
        return None
    *numbers, half = found.groups("0")
    year, month, day = (int(numbers[at]) for at in order)
    hour, minute, second = map(int, numbers[3:])
    hour = hour if half == "0" else hour % 12 + (12 if half in "pP" else 0)
    return datetime(year, month, day, hour, minute, second)
