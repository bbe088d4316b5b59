"""Build the sheets for choosing a puzzle: an overview of all the sets, and a list for each set."""

from ttt import words
from ttt.puzzles.catalog import SETS, PuzzleSet, daily_number, set_of, win_in
from ttt.rules.catalog import rules_named
from ttt.sentences import say
from ttt.web.markup import button_html, does, escape
from ttt.web.model import Button, Sheet
from ttt.web.scene import Scene
from ttt.web.sheets.parts import choice, heading, pair
from ttt.web.sheets.pictures import picture

_TICK = '<svg class="tick" viewBox="0 0 24 24" aria-hidden="true"><path d="m6 12.5 4 4 8-9"/></svg>'


def overview_sheet(scene: Scene) -> Sheet:
    solved = scene.library.settings.solved
    rows = [_set_row(puzzles, solved) for puzzles in SETS]
    return Sheet(say("Puzzles"), _today(scene) + "".join(rows))


def set_sheet(scene: Scene, puzzles: PuzzleSet) -> Sheet:
    solved = scene.library.settings.solved
    done = set(solved)
    onward = choice(_going_on(puzzles, solved), _next_up(puzzles, solved), _count(puzzles, solved))
    html = [pair(onward, choice(does("puzzles"), say("Other games"), say("And today’s puzzle")))]
    for title, numbers in puzzles.groups():
        buttons = "".join([_numbered(puzzles, number, number in done) for number in numbers])
        group = f'<div class="numbers" role="group" aria-label="{escape(title)}">{buttons}</div>'
        html += [heading(title), group]
    return Sheet(say("{game} puzzles", game=_game(puzzles)), "".join(html))


def _today(scene: Scene) -> str:
    number = daily_number(scene.host.today())
    puzzles, is_solved = set_of(number), number in scene.library.settings.solved
    facts = {"game": _game(puzzles), "task": win_in(puzzles.forced_win(number).length)}
    note = say("{game} · Solved", **facts) if is_solved else say("{game} · {task}", **facts)
    drawing = picture("daily") + _TICK * is_solved
    today = choice(does("puzzle", str(number)), say("Today’s puzzle"), note, drawing)
    return f'<div class="puzzle-row">{today}</div>'


def _set_row(puzzles: PuzzleSet, solved: list[int]) -> str:
    """Return the overview's row for one set.

    Its big button starts a puzzle at once, for a child who cannot yet read a list.
    """
    game, is_done = _game(puzzles), puzzles.next_unsolved(solved) is None
    note = _count(puzzles, solved) + "\n" + _next_up(puzzles, solved)
    play = choice(_going_on(puzzles, solved), game, note, picture(puzzles.name) + _TICK * is_done)
    spoken = say("List of {game} puzzles", game=game)
    listing = button_html(Button(say("List"), "puzzles", puzzles.name, spoken))
    return f'<div class="puzzle-row">{play}{listing}</div>'


def _numbered(puzzles: PuzzleSet, number: int, is_solved: bool) -> str:
    place, style = puzzles.place_of(number), "solved" * is_solved
    name = say("Puzzle {number}", number=place)
    if is_solved:
        name = say("Puzzle {number}, solved", number=place)
    asks = does("puzzle", str(number))
    return (
        f'<button type="button" class="{style}" {asks} aria-label="{escape(name)}">'
        f"{place}{_TICK * is_solved}</button>"
    )


def _going_on(puzzles: PuzzleSet, solved: list[int]) -> str:
    return does("puzzle", str(puzzles.to_go_on_with(solved)))


def _next_up(puzzles: PuzzleSet, solved: list[int]) -> str:
    number = puzzles.next_unsolved(solved)
    if number is None:
        return say("Start again")
    return say("Play puzzle {number}", number=puzzles.place_of(number))


def _count(puzzles: PuzzleSet, solved: list[int]) -> str:
    count = len({number for number in solved if number in puzzles.numbers})
    return say("{count} of {all} solved", count=count, all=len(puzzles.numbers))


def _game(puzzles: PuzzleSet) -> str:
    return words.title(rules_named(puzzles.name))
