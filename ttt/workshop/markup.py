"""Build the small pieces of HTML that the workshop's views share.

These functions escape the text that they take, unless their docstrings say that it is HTML.
"""

import re
import textwrap
from collections.abc import Iterable
from html import escape

from ttt.classroom import limits
from ttt.classroom.assignments import DEFAULT, EXERCISES, LESSONS, built_in, criteria
from ttt.classroom.assignments.model import Assignment
from ttt.classroom.text import unused_name

_FOR_A_SEARCH = [
    f"{time:g} s with {free} squares free" for free, time in limits.SEARCH_SECONDS.items()
]
# The page's help shows this text. It is made from the limits, so it cannot go out of date.
LIMITS_TEXT = (
    f"A file may have {limits.FILE_BYTES:,} bytes, {limits.MEMORY_MEGABYTES} MB of memory, and"
    f" {limits.LOAD_SECONDS:g} s to load. In Test, an answer may take {limits.ANSWER_SECONDS:g} s"
    f" and a console game {limits.PROGRAM_SECONDS:g} s. A move gets {', '.join(_FOR_A_SEARCH)},"
    f" and {limits.MOVE_SECONDS:g} s in a bigger game. A slow device gets more time."
    " Run has no limit on time."
)


def paragraph(text: str, style: str = "") -> str:
    return f'<p class="{style}">{escape(text)}</p>'


def button(
    label: str, command: str, value: object = "", spoken: str = "", is_on: bool | None = None
) -> str:
    """Return a button that runs `command` with `value`. view/main.py lists the commands.

    `spoken` is its name for a screen reader. With `is_on`, the button is one of several choices.
    """
    name = f' aria-label="{escape(spoken)}"' if spoken else ""
    name += "" if is_on is None else f' aria-pressed="{str(is_on).lower()}"'
    asks = escape(f"{command} {value}".strip())
    return f'<button type="button" data-do="{asks}"{name}><bdi>{escape(label)}</bdi></button>'


def offer(sentence: str, action: str) -> str:
    """Return a row with a sentence and a button beside it. Both arguments are HTML."""
    return f'<div class="heading">{sentence}{action}</div>'


def table(columns: Iterable[str], rows: Iterable[str]) -> str:
    """Return a table. Each heading and each row is HTML."""
    head = "".join(f'<th scope="col">{column}</th>' for column in columns)
    body = "".join(f"<tr>{row}</tr>" for row in rows)
    return f"<table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>"


def option_group(title: str, labels: dict[str, str]) -> str:
    """Return a group of options for a select, from each value to its label. `title` is HTML."""
    options = [f'<option value="{escape(k)}">{escape(text)}</option>' for k, text in labels.items()]
    return f'<optgroup label="{title}">{"".join(options)}</optgroup>' if options else ""


def built_in_label(name: str) -> str:
    title = built_in(name).title
    return f"{LESSONS.index(name) + 1}. {title}" if name in LESSONS else f"{title} ({name})"


def instructions_html(text: str) -> str:
    """Turn an assignment's plain text into HTML.

    An indented paragraph keeps its layout, and `backticks` mark code.

    >>> instructions_html("Use `<b>`.")
    '<p>Use <code>&lt;b&gt;</code>.</p>'
    """
    blocks = []
    for block in filter(str.strip, re.split(r"\n[ \t]*\n", text)):
        if all(line.startswith(("  ", "\t")) for line in block.strip("\n").split("\n")):
            blocks.append(f"<pre>{escape(textwrap.dedent(block).strip(chr(10)))}</pre>")
        else:
            blocks.append(
                "<p>" + re.sub(r"`([^`\n]+)`", r"<code>\1</code>", escape(block)) + "</p>"
            )
    return "".join(blocks)


def jobs_html() -> str:
    """Return the help that lists each job and table of an assignment, with its criteria."""
    jobs = {f'job = "{name}"': job for name, job in criteria.FUNCTION_JOBS.items()}
    jobs |= {"[game]": criteria.GAME, "[stack]": criteria.STACK, "[state]": criteria.STATE}
    return "".join(
        f"<dt>{name}</dt><dd>{job.meaning}<br><code>{', '.join(job.usual + job.others)}</code></dd>"
        for name, job in jobs.items()
    )


class AssignmentList:
    """This list holds the options of a select that chooses an assignment."""

    def __init__(self, teachers: Iterable[Assignment]) -> None:
        self._by_value = {name: built_in(name) for name in (DEFAULT, *LESSONS, *EXERCISES)}
        self.teachers, labels = list(teachers), dict[str, str]()
        for one in self.teachers:
            if one not in self._by_value.values():
                value = f"own {len(labels)}"
                self._by_value[value], labels[value] = one, unused_name(one.title, labels.values())
        self.html = (
            f'<option value="{DEFAULT}">{built_in(DEFAULT).title}</option>'
            + option_group("From a teacher", labels)
            + option_group("Exercises", {name: built_in_label(name) for name in EXERCISES})
            + option_group("Lessons", {name: built_in_label(name) for name in LESSONS})
        )

    def chosen(self, value: str) -> Assignment:
        return self._by_value[value]

    def value_of(self, assignment: Assignment) -> str:
        return next(value for value, one in self._by_value.items() if one == assignment)
