"""Measure how soon analysis and a review show a result, on a desktop and on the slow phone."""

from functools import partial
from statistics import median

from playwright.sync_api import Page

from benchmarks.page.lab import Lab
from ttt import GameState
from ttt.engine import choose_move
from ttt.rules.notation import square_name, write_moves

_LENGTH = 50
_READING_MS = 1000
# This times a click until the frame in which each of the selectors first matches.
_TIME = """async ([button, ...selectors]) => {
    const frame = () => new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)));
    while (!document.querySelector(button)) await frame();
    const [start, times] = [performance.now(), []];
    document.querySelector(button).click();
    for (const selector of selectors) {
        do await frame(); while (!document.querySelector(selector));
        times.push((performance.now() - start) / 1000);
    }
    return times;
}"""
# This times the way from the open menu to the best moves, pressing each button once it is there.
_HURRY = """async ([study, toggle, choices]) => {
    const frame = () => new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)));
    const start = performance.now();
    document.querySelector(study).click();
    while (!document.querySelector(toggle)) await frame();
    document.querySelector(toggle).click();
    do await frame(); while (!document.querySelector(choices));
    return (performance.now() - start) / 1000;
}"""
_STUDY = '[data-do="open study"]'
_SWITCH = '[data-do="toggle analysis"]'
_CHOICES = "#choice-0:not([hidden])"
_WHOLE_GRAPH = "#graph:has([data-score]):not(:has(i:not([data-score])))"
_TURNING_POINT = '[data-do="show_why"]'


def times(lab: Lab) -> None:
    """Print the times of first visits, on which the page searches until the worker arrives."""
    for rules in ("ultimate", "gomoku"):
        game = _lost_game(rules)
        for device, is_slow in (("slow phone", True), ("desktop", False)):
            for measure in (_analysis, _hurried_analysis, _review):
                lab.compare(partial(measure, game, is_slow), f"{rules}, {device}: ")


def _analysis(game: GameState, is_slow: bool, lab: Lab) -> dict[str, float]:
    with lab.phone(is_slow) as page:
        _open_menu(lab, page, game)
        page.click(_STUDY)
        page.wait_for_timeout(_READING_MS)
        [first] = page.evaluate(_TIME, [_SWITCH, _CHOICES])
        page.keyboard.press("Escape")
        later = [
            page.evaluate(_TIME, [f'#board [aria-label^="{square_name(move)},"]', _CHOICES])[0]
            for move in list(game.moves)[10:30]
        ]
    return {
        "the first best moves": first,
        "the best moves after a move": median(later),
        "the longest of those": max(later),
    }


def _hurried_analysis(game: GameState, is_slow: bool, lab: Lab) -> dict[str, float]:
    with lab.phone(is_slow) as page:
        _open_menu(lab, page, game)
        seconds = page.evaluate(_HURRY, [_STUDY, _SWITCH, _CHOICES])
    return {"the first best moves, from the menu with no pause to read": seconds}


def _open_menu(lab: Lab, page: Page, game: GameState) -> None:
    lab.open(page, f"#rules={game.rules.name}&moves={write_moves(list(game.moves)[:10])}")
    page.click('[data-do="open menu"]')
    page.wait_for_selector("#sheet[open]")


def _review(game: GameState, is_slow: bool, lab: Lab) -> dict[str, float]:
    with lab.phone(is_slow) as page:
        lab.open(page, f"#rules={game.rules.name}&moves={write_moves(game.moves)}")
        graph, point = page.evaluate(_TIME, ['[data-do="review"]', _WHOLE_GRAPH, _TURNING_POINT])
    return {f"the graph of a review of {len(game.moves)} moves": graph, "a turning point": point}


def _lost_game(rules: str) -> GameState:
    """Return a game of 50 to 52 moves that ends in a win. It is the same on every machine."""
    for seed in range(10_000):
        game = GameState(rules)
        while game.winner() is None:
            game.add_move(choose_move(game, "medium", seed))
        if _LENGTH <= len(game.moves) <= _LENGTH + 2 and game.last_player_won():
            return game
    raise AssertionError("No game had that length.")
