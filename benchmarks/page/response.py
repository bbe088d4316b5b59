"""How the page holds up once it runs: taps, long tasks, long links, many games."""

import random
import time
from statistics import median, quantiles

from playwright.sync_api import Page

from benchmarks.page.lab import Lab
from ttt import GameState, Move
from ttt.rules.notation import write_moves

PLAY_GAMES = """async (count) => {
    const cells = document.querySelectorAll("#board button");
    for (let game = 0; game < count; game++) {
        for (const index of [0, 3, 1, 4, 2]) cells[(index + 3 * game) % 9].click();
        document.querySelector("#new-game").click();
        await new Promise((resolve) => setTimeout(resolve));
    }
}"""


def taps(lab: Lab) -> None:
    """From the click to the frame after it, through whole games."""
    for rules, length, games in (("classic", 8, 12), ("ultimate", 40, 2), ("19x19-5", 300, 1)):
        with lab.phone() as page:
            open_page(lab, page, f"#rules={rules}")
            times = []
            for seed in range(games):
                times += [tap(page, move) for move in unfinished_game(rules, length, seed)]
                page.click("#new-game")
                page.wait_for_timeout(100)
            slow = quantiles(times, n=20)[-1]
            print(f"{rules}: {len(times)} taps, median {median(times):.0f} ms, 95th {slow:.0f} ms")


def long_tasks(lab: Lab) -> None:
    """Tasks over 50 ms from choosing the computer on: its first replies and hints."""
    for rules in ("classic", "misere", "infinite", "ultimate", "gomoku"):
        with lab.phone() as page:
            # Save-Data keeps the search in the page, which is the harder case.
            page.add_init_script(
                "Object.defineProperty(navigator.connection, 'saveData', {value: true})"
            )
            open_page(lab, page, f"#rules={rules}")
            page.evaluate("probe.longTasks.length = 0")
            page.evaluate(f"location.hash = 'rules={rules}&opponent=expert'")
            for _ in range(2):
                page.evaluate("document.querySelector('#hint').click()")
                page.wait_for_timeout(2000)
                free = '#board [data-mark=""]:not([data-blocked])'
                page.evaluate("free => document.querySelector(free).click()", free)
                page.wait_for_timeout(1800)
            marks = page.evaluate("document.querySelectorAll('#moves li').length - 1")
            over = [round(task) for task in page.evaluate("probe.longTasks")]
            print(f"{rules}: {marks} moves, tasks over 50 ms: {over or 'none'}")


def first_reply(lab: Lab) -> None:
    """Expert's first reply in infinite, which it must solve, by how long the player has thought."""
    for seconds in (0, 3):
        times = []
        for _ in range(lab.runs):
            with lab.phone() as page:
                open_page(lab, page, "#rules=infinite")
                page.evaluate("location.hash = 'rules=infinite&opponent=expert'")
                page.wait_for_timeout(1000 * seconds)
                start = time.perf_counter()
                tap(page, Move(0, 0))
                page.wait_for_selector('[data-mark="O"]')
                times.append(time.perf_counter() - start)
        print(f"after {seconds} s: {median(times):.1f} s")


def long_links(lab: Lab) -> None:
    """Return visits that open a 19×19 link."""
    moves = unfinished_game("19x19-5", 300, seed=1)
    with lab.phone() as page:
        open_page(lab, page, "")
        for count in (0, 75, 150, 300):
            times = []
            for _ in range(lab.runs):
                page.evaluate("localStorage.clear()")
                link = f"ours/#rules=19x19-5&moves={write_moves(moves[:count])}"
                times.append(lab.visit(page, link)["ready"])
            print(f"{count} moves: ready in {median(times):.0f} ms")


def many_games(lab: Lab) -> None:
    with lab.phone(slow=False) as page:
        open_page(lab, page, "")
        tools = page.context.new_cdp_session(page)
        for played in range(250, 1001, 250):
            page.evaluate(PLAY_GAMES, 250)
            page.evaluate("probe.taps.length = 0")
            tools.send("HeapProfiler.collectGarbage")
            dom, heap = tools.send("Memory.getDOMCounters"), tools.send("Runtime.getHeapUsage")
            python = page.evaluate("Module.HEAPU8.length")  # MicroPython's whole memory.
            print(
                f"{played} games: JavaScript {heap['usedSize'] / 1e6:.1f} MB,"
                f" Python {python / 1e6:.1f} MB, {dom['nodes']} nodes,"
                f" {dom['jsEventListeners']} listeners"
            )


def open_page(lab: Lab, page: Page, fragment: str) -> None:
    lab.visit(page, f"ours/{fragment}")
    page.wait_for_selector("html[data-offline=ready]")


def tap(page: Page, move: Move) -> float:
    x, y = page.evaluate(
        """([row, col]) => {
            probe.taps.length = 0;
            const cell = document.querySelector(`#board [data-row="${row}"][data-col="${col}"]`);
            const box = cell.getBoundingClientRect();
            return [box.x + box.width / 2, box.y + box.height / 2];
        }""",
        list(move),
    )
    page.mouse.click(x, y, delay=30)
    while not (times := page.evaluate("probe.taps")):
        page.wait_for_timeout(30)
    return float(times[0])


def unfinished_game(rules: str, length: int, seed: int) -> list[Move]:
    """Up to `length` random moves, passing over any that would end the game."""
    game, chance = GameState(rules), random.Random(seed)
    for _ in range(2 * length):
        if len(game.moves) < length:
            game.add_move(chance.choice(game.legal_moves()))
        if game.winner() is not None:
            game.undo_last()
    return list(game.moves)
