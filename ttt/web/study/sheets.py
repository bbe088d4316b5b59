"""Build the sheets of a study: More, with its variations and turning points, and Play on."""

from ttt import words
from ttt.coach import comments
from ttt.levels import LEVELS
from ttt.rules.marks import other
from ttt.rules.notation import square_name
from ttt.rules.state import GameState
from ttt.sentences import say, say_count
from ttt.web.markup import does, escape, face, icon
from ttt.web.model import Sheet, is_small
from ttt.web.scene import Scene
from ttt.web.sheets.parts import (
    UpdatingSheet,
    choice,
    heading,
    pair,
    paragraph,
    restore_button,
    toggle,
)
from ttt.web.study.captions import score_in_words
from ttt.web.study.state import StudyState, Variations, moves_in

_MOVES_NAMED = 8


def more_sheet(scene: Scene, state: StudyState, is_pasted: bool) -> Sheet:
    """Return the sheet More. It updates as the review goes on and as variations are removed."""
    reread = choice(does("read_as"), say("Another game"), say("Read the pasted text again"))

    def html() -> str:
        label = say("Show the moves’ numbers on the board")
        numbers = toggle("move_numbers", label, scene.library.settings.move_numbers)
        has_numbers = not is_small(state.lines.game.rules)
        options = restore_button(scene) + numbers * has_numbers + reread * is_pasted
        return options + _study_html(state)

    return UpdatingSheet(say("More"), html)


def _study_html(state: StudyState) -> str:
    lines, review = state.lines, state.review
    html = [
        choice(does("ask_play_on"), say("Play on from here"), say("Any level, either mark"))
        * (lines.game.winner() is None),
    ]
    if lines.kept:
        html += [heading(say("Your lines"))] + [_line_row(lines, text) for text in lines.kept]
    if len(lines.played) > lines.placed:
        html.append(heading(say("Turning points")))
        html.append(paragraph(comments.summary(review, "XO"), "aside"))
        for index in sorted(review.mistakes):
            verdict = comments.verdict(review.mistakes[index])
            html.append(choice(does("to_game", str(index)), "", verdict))
        html.append(_every_move(state))
    return "".join(html)


def play_on_sheet(game: GameState) -> Sheet:
    def level(name: str, mark: str) -> str:
        title, note = words.OPPONENT_NAMES[name], say("You are {mark}", mark=mark)
        return choice(does("play_on", f"{name} {mark}"), title, note, face(name))

    mover, two = game.current_player, words.OPPONENT_NAMES["human"]
    html = [
        choice(does("play_on", "human X"), two, say("On this screen"), icon("here")),
        heading(say("You move next")) + pair(*[level(one, mover) for one in LEVELS]),
        heading(say("The computer moves next")),
        pair(*[level(one, other(mover)) for one in LEVELS]),
        paragraph(say("This is practice: it does not count. The game is kept."), "aside"),
    ]
    return Sheet(say("Play on from here"), "".join(html))


def _line_row(lines: Variations, text: str) -> str:
    line = moves_in(text)
    fork = lines.parting(line)
    squares = " ".join(map(square_name, line[fork : fork + _MOVES_NAMED]))
    count, at = len(line) - fork, fork + 1
    title = say_count(
        "From move {number}: {count} move", "From move {number}: {count} moves", count, number=at
    )
    remove = escape(say("Remove the line {squares}", squares=squares))
    return (
        f'<div class="game">{choice(does("variation", text), title, squares)}'
        f'<button type="button" {does("drop_variation", text)} aria-label="{remove}">'
        f"{icon('bin')}</button></div>"
    )


def _every_move(state: StudyState) -> str:
    """Return a table that gives the graph in words, with one row for each move."""
    review, rows = state.review, []
    for index in range(review.placed, len(review.moves)):
        worth = score_in_words(review, index + 1)[0]
        remark = comments.remark(review, index) or square_name(review.moves[index])
        rows.append(f"<tr><td>{escape(remark)}</td><td>{escape(worth)}</td></tr>")
    move, then = escape(say("Move")), escape(say("Then"))
    head = f"<tr><th>{move}</th><th>{then}</th></tr>"
    title = escape(say("Every move: the graph in words"))
    return f"<details><summary>{title}</summary><table>{head}{''.join(rows)}</table></details>"
