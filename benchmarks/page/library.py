"""Measure what years of saved games cost: a visit, a tap, the list, Download all, Load, Reset."""

import json
import random
import time
from contextlib import ExitStack
from statistics import median
from typing import Any

from playwright.sync_api import Page

from benchmarks.page.lab import Lab
from benchmarks.page.taps import tap
from ttt import GameState
from ttt.levels import LEVELS
from ttt.match.record import new_record, write_record
from ttt.match.scores import point_of
from ttt.match.seats import named
from ttt.rules.notation import read_moves, write_moves

_SAVE = "ttt:/ours/:save"
_SIZES = ((2, 2), (5000, 20_000))
# This many rows fill the screen of the benchmark's phone.
_SCREENFUL = 8
# This times the click until the frame with the first rows, and until the frame with a screenful.
_OPEN_LIST = """async (screenful) => {
    const frame = () => new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)));
    const press = (intent) => document.querySelector(`[data-do="${intent}"]`).click();
    const rows = () => document.querySelectorAll("#sheet-rows li").length;
    press("open menu");
    while (!document.querySelector('[data-do="games"]')) await frame();
    await new Promise((settled) => setTimeout(settled, 300));
    const start = performance.now();
    press("games");
    do await frame(); while (!rows());
    const first = performance.now() - start;
    while (rows() < screenful) await frame();
    const full = performance.now() - start;
    document.querySelector("#sheet [aria-label=Close]").click();
    await new Promise((settled) => setTimeout(settled, 300));
    return [first, full];
}"""


def saved(games: int, results: int) -> dict[str, str]:
    """Return the localStorage entries of a library of random games.

    The games are classic, ultimate and gomoku, against levels, guests and 20 friends.
    """
    chance, entries = random.Random(1), {_SAVE: '{"version":2}'}
    for number in range(results):
        rules = "classic" if number % 10 < 8 else ("ultimate", "gomoku")[number % 2]
        record = new_record(rules, chance.choice(("human", "link", *LEVELS)))
        game_id = f"{chance.getrandbits(40):010x}"
        record.refile(game_id)
        if record.is_far:
            record.reseat(second=named(record.second, "Friend", f"friend{number % 20}"))
        point: dict[str, Any] = {"score": record.score_name, chance.choice(("won", "lost")): 1}
        if number < games:
            game = GameState(rules)
            while game.winner() is None and len(game.moves) < 60:
                game.add_move(chance.choice(game.legal_moves()))
            record.replace_line(write_moves(game.moves))
            record.mark_sent(record.length * record.is_far)
            fields = dict(write_record(record), changed=1_700_000_000_000 + number * 10**7)
            fields["urgency"] = int(bool(record.awaits))
            entries[f"{_SAVE}:game:{game_id}"] = json.dumps(fields)
            point = point_of(record) or point
        entries[f"{_SAVE}:point:{game_id}"] = json.dumps(point)
    return entries


def sizes(lab: Lab) -> None:
    """Compare the times of a small library and a large library on the slow phone.

    The two take turns, so that a busy minute on the machine slows both alike.
    """
    with ExitStack() as stack:
        pages = [_fill(lab, stack.enter_context(lab.phone()), *size) for size in _SIZES]
        runs = [
            [_costs(lab, page, games) for page, (games, _) in zip(pages, _SIZES)]
            for _ in range(lab.runs)
        ]
    for name in runs[0][0]:
        few, many = (median(run[size][name] for run in runs) for size in (0, 1))
        print(
            f"{name}: {few:.0f} ms with 2 games, {many:.0f} ms with 5,000: {many / few:.2f} times"
        )


def growth(lab: Lab) -> None:
    """Time Download all, Load and Reset with no throttling, and find each one's longest task."""
    for games, results in ((1250, 5000), (2500, 10_000), (5000, 20_000), (0, 60_000)):
        with lab.phone(slow=False) as page, lab.phone(slow=False) as other:
            _fill(lab, page, games, results)
            lab.open(other)
            for one in (page, other):
                one.click('[data-do="open menu"]')
                one.click('[data-do="games"]')
                one.wait_for_timeout(2500)
            start = _begin(page)
            with page.expect_download() as download:
                page.click('[data-do="download"]')
            file = download.value.path()
            costs = [f"{file.stat().st_size:,} bytes", "download " + _cost(page, start)]
            start = _begin(other)
            other.set_input_files("#sheet input[type=file]", file)
            other.wait_for_selector("#sheet [role=status]")
            costs.append("load " + _cost(other, start))
            page.keyboard.press("Escape")
            page.click('[data-do="open menu"]')
            page.click('[data-do="open settings"]')
            page.click('[data-do="ask_reset"]')
            start = _begin(page)
            page.click('[data-do="reset_score"]')
            page.wait_for_selector("#loading.busy")
            page.wait_for_selector("#loading.busy", state="detached")
            print(
                f"{games} games, {results} results:",
                *costs,
                "reset " + _cost(page, start),
                sep="  ",
            )


def _fill(lab: Lab, page: Page, games: int, results: int) -> Page:
    lab.open(page)
    text = json.dumps(saved(games, results))
    page.evaluate("text => { Object.assign(localStorage, JSON.parse(text)); }", text)
    lab.visit(page, "ours/")
    return page


def _costs(lab: Lab, page: Page, games: int) -> dict[str, float]:
    """Time a visit, the list and a game. Then delete that game, so the library keeps its size."""
    costs = {"return visit": lab.visit(page, "ours/")["ready"]}
    page.wait_for_timeout(1500)
    screenful = min(games, _SCREENFUL)
    costs["list, first time"] = page.evaluate(_OPEN_LIST, screenful)[0]
    costs["list"], costs["list, a screenful"] = page.evaluate(_OPEN_LIST, screenful)
    *taps, costs["winning tap"] = [tap(page, move) for move in read_moves("a1a2b1b2c1")]
    costs["tap"] = median(taps)
    page.wait_for_timeout(500)
    page.evaluate(
        """save => {
            const {id} = JSON.parse(localStorage[`${save}:tab`]).game;
            for (const kind of ["game", "point"]) localStorage.removeItem(`${save}:${kind}:${id}`);
        }""",
        _SAVE,
    )
    page.goto("about:blank")
    return costs


def _begin(page: Page) -> float:
    page.evaluate("probe.longTasks.length = 0")
    return time.perf_counter()


def _cost(page: Page, start: float) -> str:
    seconds, longest = time.perf_counter() - start, max(page.evaluate("probe.longTasks"), default=0)
    return f"{seconds:.1f} s (longest task {f'{longest:.0f} ms' if longest else 'under 50 ms'})"
