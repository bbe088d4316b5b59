"""How soon analysis and a review have something to show, on a desktop and on the slow phone."""

from statistics import median

from playwright.sync_api import Page

from benchmarks.page.lab import Lab
from benchmarks.page.response import open_page
from ttt import GameState
from ttt.engine import choose_move
from ttt.rules.notation import square_name, write_moves

_LENGTH = 50
# From a click to the frame in which each of some selectors first matches.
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
_CHOICES = "#choice-0:not([hidden])"
_WHOLE_GRAPH = "#graph:has([data-score]):not(:has(i:not([data-score])))"
_TURNING_POINT = '[data-do="show_why"]'


def times(lab: Lab) -> None:
    for rules in ("ultimate", "gomoku"):
        game = _lost_game(rules)
        for device, is_slow in (("desktop", False), ("slow phone", True)):
            runs = []
            for _ in range(lab.runs):
                with lab.phone(is_slow) as page:
                    found = _analysis(lab, page, game)
                with lab.phone(is_slow) as page:
                    open_page(lab, page, f"#rules={rules}&moves={write_moves(game.moves)}")
                    wanted = ['[data-do="review"]', _WHOLE_GRAPH, _TURNING_POINT]
                    runs.append(found + page.evaluate(_TIME, wanted))
            first, usual, longest, graph, point = (median(column) for column in zip(*runs))
            print(
                f"{rules}, {device}: best moves {first:.2f} s after the switch, and {usual:.2f} s"
                f" after a move (at most {longest:.2f}); a review of {len(game.moves)} moves has"
                f" its graph in {graph:.1f} s, and a turning point in {point:.1f} s"
            )


def _analysis(lab: Lab, page: Page, game: GameState) -> list[float]:
    """On a first visit, so the page itself searches until the worker has arrived."""
    moves = list(game.moves)
    open_page(lab, page, f"#rules={game.rules.name}&moves={write_moves(moves[:10])}")
    page.click('[data-do="open menu"]')
    page.click('[data-do="open study"]')
    [first] = page.evaluate(_TIME, ['[data-do="toggle analysis"]', _CHOICES])
    page.keyboard.press("Escape")
    later = [
        page.evaluate(_TIME, [f'#board [aria-label^="{square_name(move)},"]', _CHOICES])[0]
        for move in moves[10:30]
    ]
    return [first, median(later), max(later)]


def _lost_game(rules: str) -> GameState:
    """Of at least 50 moves, and few more. These levels play the same on every machine."""
    for seed in range(10_000):
        game = GameState(rules)
        while game.winner() is None:
            game.add_move(choose_move(game, "medium", seed))
        if _LENGTH <= len(game.moves) <= _LENGTH + 2 and game.last_player_won():
            return game
    raise AssertionError("No game had that length.")
