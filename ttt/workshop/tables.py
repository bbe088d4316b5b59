"""Build the tables of a class as HTML: its grades, its league and a bot's games."""

from collections.abc import Mapping, Sequence
from html import escape
from itertools import groupby

from ttt import words
from ttt.classroom import gradebook
from ttt.classroom.assignments.model import Assignment
from ttt.classroom.gradebook import GradeLine
from ttt.classroom.grading import Criterion
from ttt.classroom.league import Played
from ttt.classroom.roster import League
from ttt.rules.marks import DRAW, O, X, other
from ttt.workshop.markup import button, paragraph, table

_OUTDATED = "Hand-ins have come or changed since this league was played."


def grades_head_html(lines: Sequence[GradeLine], assignment: Assignment) -> str:
    """Return the heading rows: each function or class, its criteria, and how many missed them."""
    criteria, misses = gradebook.criteria_used(lines, assignment), gradebook.miss_counts(lines)
    names = ["Student", "Points", "First missed"]
    own = [f'<th scope="col">{name}</th>' for name in names]
    remove = '<th scope="col"><span class="unseen">Remove</span></th>'
    if not criteria:
        return f"<tr>{''.join(own)}{remove}</tr>"
    parts = [
        f'<th scope="colgroup" colspan="{len(list(group))}" class="part">{escape(part)}</th>'
        for part, group in groupby(criteria, lambda one: one.part)
    ]
    titles = [
        f'<th scope="col" class="criterion"><span>{one.title} ({one.out_of})</span></th>'
        for one in criteria
    ]
    counts = [f"<td>{misses[one.part, one.key] or ''}</td>" for one in criteria]
    return (
        f'<tr><td colspan="3"></td>{"".join(parts)}<td></td></tr>'
        f"<tr>{''.join(own + titles)}{remove}</tr>"
        f'<tr class="counts"><th scope="row">Missed by</th><td></td><td></td>{"".join(counts)}'
        "<td></td></tr>"
    )


def grade_row_html(line: GradeLine, criteria: Sequence[Criterion]) -> str:
    about = f"<small><bdi>{escape(', '.join(line.about))}</bdi></small>" if line.about else ""
    remarks = "".join(f"<small>{escape(one)}</small>" for one in line.remarks)
    points = [
        f'<td class="{"lost" * (one.cell == "0")}">{one.cell}</td>' if one else "<td></td>"
        for one in map(line.result_in, criteria)
    ]
    return (
        f'<tr><th scope="row">{button(line.row.name, "inspect", line.key, line.label)}{about}</th>'
        f'{_points_cell(line)}<td class="words">{escape(line.outcome)}{remarks}</td>'
        f"{''.join(points)}<td>{button('×', 'remove', line.key, f'Remove {line.label}')}</td></tr>"
    )


def league_html(league: League | None, lines: Sequence[GradeLine]) -> str:
    if not league:
        return ""
    links = {
        key: button(label, "games", key, f"Games of {label}")
        for key, label in gradebook.player_labels(league, lines).items()
    }
    rows = [
        f'<th scope="row">{links[row.name]}</th>'
        + "".join(f"<td>{n:g}</td>" for n in (row.won, row.drawn, row.lost, row.faults, row.points))
        for row in league.standings
    ]
    title = f"<h2>League: {words.title(league.games[0].game.rules)}</h2>"
    is_outdated = any(league.entered.get(line.key) != line.hand_in.key for line in lines)
    return (
        f'<div class="heading">{title}{button("Standings as CSV", "standings")}</div>'
        + paragraph(_OUTDATED, "news") * is_outdated
        + table(["Bot", "Won", "Drawn", "Lost", "Faults", "Points"], rows)
    )


def games_html(key: str, games: Sequence[Played], labels: Mapping[str, str]) -> str:
    """Return the table of the league games that the player with `key` has played."""
    rows = []
    for played in games:
        for mark in (mark for mark in (X, O) if played.names[mark] == key):
            opponent = labels[played.names[other(mark)]]
            result = {mark: "Won", DRAW: "Drew"}.get(played.result, "Lost")
            players = f"{played.names[X]} {played.names[O]}"
            watch = button("Watch", "watch", players, f"Watch it as {mark} against {opponent}")
            rows.append(
                f'<th scope="row"><bdi>{escape(opponent)}</bdi></th><td>{mark}</td>'
                f"<td>{result}{' by a fault' * bool(played.fault)}</td><td>{watch}</td>"
            )
    return table(["Against", "As", "Result", '<span class="unseen">Game</span>'], rows)


def _points_cell(line: GradeLine) -> str:
    if not (line.grade and line.has_points):
        return "<td></td>"
    if line.grade.is_perfect:
        return f'<td class="right">✓ {line.grade.points}</td>'
    return f"<td>{line.grade.points} of {line.grade.out_of}</td>"
