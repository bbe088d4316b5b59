"""A class's tables, as HTML."""

from html import escape

from ttt import words
from ttt.classroom.grading import Grade
from ttt.classroom.league import Played, standings
from ttt.classroom.reports import first_missed
from ttt.rules.marks import DRAW, O, X, other
from ttt.workshop.markup import button
from ttt.workshop.roster import Roster


def grades_html(roster: Roster) -> str:
    if not roster.files:
        return ""
    rows, graded = [], {file.name for file in roster.hand_ins()}
    for name, file in roster.files.items():
        grade = roster.grades.get(name)
        words = file.problem or (first_missed(grade) if grade else "")
        words = words if name in graded else "It is graded with the file that imports it."
        cells = f'{_points_cell(grade)}<td class="words">{escape(words)}</td>'
        remove = button("×", "remove", name, f"Remove {name}")
        rows.append(f'<th scope="row">{button(name, "inspect", name)}</th>{cells}<td>{remove}</td>')
    download = button("Grades as CSV", "csv", "grades") * bool(roster.grades)
    heading = _heading(f"Files: {len(rows)}", download + button("Clear", "clear"))
    columns = ["File", "Points", "First missed", '<span class="unseen">Remove</span>']
    return heading + _table(columns, rows)


def league_html(roster: Roster) -> str:
    if not roster.games:
        return ""
    rows = [
        f'<th scope="row">{button(row.name, "games", row.name, f"Games of {row.name}")}</th>'
        + "".join(f"<td>{n:g}</td>" for n in (row.won, row.drawn, row.lost, row.faults, row.points))
        for row in standings(roster.players, roster.games)
    ]
    title = f"League: {words.title(roster.games[0].game.rules)}"
    heading = _heading(title, button("Standings as CSV", "csv", "league"))
    return heading + _table(["Bot", "Won", "Drawn", "Lost", "Faults", "Points"], rows)


def games_html(name: str, games: list[Played]) -> str:
    """Those of one player."""
    rows = []
    for index, played in enumerate(games):
        for mark in (mark for mark in (X, O) if played.names[mark] == name):
            opponent = played.names[other(mark)]
            result = {mark: "Won", DRAW: "Drew"}.get(played.result, "Lost")
            watch = button("Watch", "watch", index, f"Watch it as {mark} against {opponent}")
            rows.append(
                f'<th scope="row"><bdi>{escape(opponent)}</bdi></th><td>{mark}</td>'
                f"<td>{result}{' by a fault' * bool(played.fault)}</td><td>{watch}</td>"
            )
    return _table(["Against", "As", "Result", '<span class="unseen">Game</span>'], rows)


def _points_cell(grade: Grade | None) -> str:
    if not grade or grade.problem:
        return "<td></td>"
    if grade.is_perfect:
        return f'<td class="right">✓ {grade.points}</td>'
    return f"<td>{grade.points} of {grade.out_of}</td>"


def _heading(title: str, buttons: str) -> str:
    return f'<div class="heading"><h2>{title}</h2>{buttons}</div>'


def _table(columns: list[str], rows: list[str]) -> str:
    head = "".join(f'<th scope="col">{column}</th>' for column in columns)
    body = "".join(f"<tr>{row}</tr>" for row in rows)
    return f"<table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>"
