"""Build the form in which a teacher chooses the columns of a table of responses."""

from html import escape

from ttt.classroom.hand_ins.columns import Columns
from ttt.classroom.hand_ins.responses import Responses
from ttt.classroom.link import has_link
from ttt.workshop.markup import button, paragraph, table

# Each role has a label, and the text of the option that chooses no column.
_ROLES = {
    "name": ("Names", "The links’ signatures"),
    "surname": ("Surnames", "With the names"),
    "id": ("Ids", "None"),
    "link": ("Links", "Any column"),
}
_SHOWN_STUDENTS = 4


def picker_html(name: str, responses: Responses, reading: Columns) -> str:
    """Return the form for the table called `name`, with a preview of `reading`."""
    doubts = " ".join([*responses.doubts.values(), "Choose the columns, and check the result."])
    selects = "".join(_select_html(role, responses, reading) for role in _ROLES)
    is_checked = " checked" * reading.has_headings
    return (
        paragraph(f"{name}: {doubts}", "news")
        + f'<div class="row">{selects}</div>'
        + f'<label class="tick"><input type="checkbox" id="column-headings"{is_checked}>'
        + "The first row has headings</label>"
        + _preview_html(responses, reading)
        + f'<div class="row">{button("Use these columns", "use_columns")}'
        + f"{button('Cancel', 'cancel_columns')}</div>"
    )


def _select_html(role: str, responses: Responses, reading: Columns) -> str:
    label, without = _ROLES[role]
    first = next(iter(responses.body(reading)), responses.rows[0])
    options = [f'<option value="">{without}</option>']
    for at, (heading, cell) in enumerate(zip(responses.headings(reading), first)):
        example = "a link" if has_link(cell) else cell[:24]
        is_chosen = " selected" * (getattr(reading, role) == at)
        text = escape(f"{heading} ({example})" if example else heading)
        options.append(f'<option value="{at}"{is_chosen}>{text}</option>')
    return f'<label>{label} <select id="column-{role}">{"".join(options)}</select></label>'


def _preview_html(responses: Responses, reading: Columns) -> str:
    rows = [
        f'<th scope="row"><bdi>{escape(one.person.name)}</bdi></th>'
        f"<td>{escape(one.person.identifier)}</td>"
        f'<td class="words">{escape(one.hand_ins[-1].problem or "Code")}</td>'
        for one in responses.submissions(reading, _SHOWN_STUDENTS)[:_SHOWN_STUDENTS]
    ]
    return table(["Student", "Id", "Hand-in"], rows)
