"""Grades and leagues in words and as CSV: what the page and the commands both say."""

import csv
import io
from collections.abc import Collection, Iterable, Sequence

from ttt.classroom.grading import Grade, LostGame, Score
from ttt.classroom.league import Played, Standing
from ttt.classroom.runner.runner import FUNCTIONS
from ttt.match.link import write_fragment
from ttt.rules.marks import DRAW, other
from ttt.rules.notation import write_moves
from ttt.rules.state import GameState


def score_sentence(function: str, score: Score) -> str:
    verb = "is right" if function == "winner" else "plays a best move"
    count = "all" if score.right == score.total else f"{score.right:,} of"
    return f"{function} {verb} in {count} {score.total:,} positions."


def class_sentence(grades: Collection[Grade]) -> str:
    return f"Files with full marks: {sum(one.is_perfect for one in grades)} of {len(grades)}."


def loss_sentence(lost: LostGame) -> str:
    return f"As {lost.mark} it can be beaten in {len(lost.game.moves)} moves."


def result_sentence(played: Played) -> str:
    if played.result == DRAW:
        return "A draw."
    winner, loser = played.names[played.result], played.names[other(played.result)]
    return f"{loser} lost by a fault." if played.fault else f"{winner} won."


def game_fragment(game: GameState) -> str:
    """What follows the site's address in a link to `game`."""
    return write_fragment([("rules", game.rules.name), ("moves", write_moves(game.moves))])


def grades_csv(grades: Iterable[Grade]) -> str:
    rows = [
        [one.name, *(one.scores[name].right if name in one.scores else "" for name in FUNCTIONS)]
        for one in grades
    ]
    return _csv(["file", *FUNCTIONS], rows)


def league_csv(table: Iterable[Standing]) -> str:
    rows = [[row.name, row.won, row.drawn, row.lost, row.faults] for row in table]
    return _csv(["player", "won", "drawn", "lost", "faults"], rows)


def _csv(heading: list[str], rows: Iterable[Sequence[object]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows(
        [heading, *([_no_formula(str(name)), *rest] for name, *rest in rows)]
    )
    return text.getvalue()


def _no_formula(name: str) -> str:
    """A spreadsheet would run a cell that starts so. Some start a cell at a `;` too."""
    return ";".join(
        "'" * part.lstrip(' "').startswith(tuple("=+-@")) + part for part in name.split(";")
    )
