"""Put grades and leagues into sentences and CSV, for both the page and the commands."""

import csv
import io
from collections.abc import Iterable, Sequence

from ttt.classroom.checks.results import LostGame, Miss
from ttt.classroom.grading import UNTOUCHED, Criterion, Grade
from ttt.classroom.league import Played, Standing
from ttt.match.link import write_fragment
from ttt.rules.marks import DRAW, other
from ttt.rules.notation import write_moves
from ttt.rules.state import GameState

COUNTED = ("winner", "choose")  # Reports count the positions that these functions get right.


def points_sentence(grade: Grade) -> str:
    return f"{grade.points} of {grade.out_of} points."


def count_sentences(grade: Grade) -> list[str]:
    sentences = []
    for function in filter(grade.counts.__contains__, COUNTED):
        right, total = grade.counts[function]
        verb = "is right" if function == "winner" else "plays a best move"
        count = "all" if right == total else f"{right:,} of"
        sentences.append(f"{function} {verb} in {count} {total:,} positions.")
    return sentences


def missed_groups(grade: Grade) -> list[tuple[list[Criterion], Miss]]:
    """Group the missed criteria by their cause. Mere consequences of other misses come last."""
    groups: dict[object, tuple[list[Criterion], Miss]] = {}
    for one in grade.criteria:
        if one.miss and one.miss != UNTOUCHED:
            cause = (one.part, one.miss.got) if one.miss.fault else one.miss
            groups.setdefault(cause, ([], one.miss))[0].append(one)
    return sorted(groups.values(), key=lambda group: group[1].is_consequence)


def heading(criteria: Sequence[Criterion]) -> str:
    """Return a heading such as "A draw; A win on the ninth move (winner, 4 points)"."""
    parts = ", ".join(dict.fromkeys(one.part for one in criteria))
    titles = "; ".join(dict.fromkeys(one.title for one in criteria))
    points = sum(one.out_of for one in criteria)
    return f"{titles} ({parts}, {points} point{'s' * (points != 1)})"


def first_missed(grade: Grade) -> str:
    """Return the first criterion that was missed, or the reason why there is no grade."""
    if grade.problem or grade.is_starter:
        return str(grade.problem or UNTOUCHED.got)
    return "".join(f"{group[0].title} ({group[0].part})" for group, _ in missed_groups(grade)[:1])


def feedback_line(grade: Grade) -> str:
    """Return the result of `first_missed`, followed by what went wrong there."""
    if grade.is_starter or not (groups := missed_groups(grade)):
        return first_missed(grade)
    return f"{first_missed(grade)}: {groups[0][1].got} {groups[0][1].expected}".strip()


def loss_sentence(lost: LostGame) -> str:
    return f"As {lost.mark} it can be beaten in {len(lost.game.moves)} moves."


def result_sentence(played: Played) -> str:
    if played.result == DRAW:
        return "A draw."
    winner, loser = played.names[played.result], played.names[other(played.result)]
    return f"{loser} lost by a fault." if played.fault else f"{winner} won."


def fault_sentence(played: Played) -> str:
    """Explain the result if a fault ended the game, since the board does not show that."""
    mark = played.result
    return f"{other(mark)} made no legal move, so {mark} wins." if played.fault else ""


def game_fragment(game: GameState) -> str:
    """Return the fragment of a link to `game`, which follows the site's address."""
    return write_fragment([("rules", game.rules.name), ("moves", write_moves(game.moves))])


def league_csv(table: Iterable[Standing], has_points: bool = False) -> str:
    """Return the league table as CSV.

    Scripts rely on the five columns of `ttt match`, so only the page adds the points.
    """
    columns = ["won", "drawn", "lost", "faults", *["points"] * has_points]
    rows = [[row.name, *(f"{getattr(row, one):g}" for one in columns)] for row in table]
    return csv_text(["player", *columns], rows)


def csv_text(columns: list[str], rows: Iterable[Sequence[object]]) -> str:
    """Return a table as CSV, with a byte-order mark if Excel needs one to read it as UTF-8."""
    file = io.StringIO()
    csv.writer(file).writerows([columns, *([_no_formula(str(one)) for one in row] for row in rows)])
    text = file.getvalue()
    return text if text.isascii() else "\ufeff" + text


def _no_formula(cell: str) -> str:
    """Put a ' before text that a spreadsheet would run as a formula.

    Some spreadsheets start a new cell at a semicolon, so the text after one is guarded too.
    """
    return ";".join(
        "'" * part.lstrip(' \t"').startswith(tuple("=+-@")) + part for part in cell.split(";")
    )
