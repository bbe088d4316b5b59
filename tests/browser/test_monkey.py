"""Tap and type at random, with a seed, and check the invariants of the page after each step.

An exception in the page fails the test too, since it shows in the console.
"""

import random
import re
from collections import Counter

import pytest
from playwright.sync_api import Error, expect

from tests.browser.invariants import CHECKS, LOOK, check_step
from tests.browser.tour import take
from tests.languages import in_every_language
from tests.marks import slow
from ttt.web.intents import PREPARING

GAMES = [
    "classic",
    "classic",
    "infinite",
    "misere",
    "ultimate",
    "4x4-3",
    "3x5-4",
    "gomoku",
    "gravity",
]
OPPONENTS = ["human", "human", "link", "live", "easy", "medium", "hard", "expert"]
KEYS = ["ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight", "Enter", "Space", "Tab", "Escape"]
KEYS += ["u", "r", "h", "l", "a", "?", "Control+z", "Control+y"]
# The way into each activity, in the tour's steps.
ACTIVITIES = [
    ["#opponent=human"],
    ["#opponent=hard&rules=infinite"],
    ["#opponent=link"],
    ["#opponent=live", "go_live"],
    ["#puzzle=c3b2b3"],
    ["open menu", "puzzles", "puzzles ultimate", "puzzle"],
    ["#moves=b2b1a1c3a3a2c1", "review"],
    ["#rules=gomoku&moves=h8h9i8i10j8a1k8l8g8", "review"],
    ["#rules=misere&moves=b2", "open menu", "open study", "study"],
    ["#rules=4x4-3", "open menu", "open study", "set_up"],
    ["#rules=gravity&moves=d6d5", "open menu", "open study", "set_up"],
    ["#opponent=human", "open rules", "how ultimate", "tutorial"],
    ["#opponent=human", "open rules", "how ultimate", "tutorial", "!f4", "tutorial"],
    ["open menu", "games"],
]
STEPS = 15  # After each way in.
CELLS = "#board button:not([data-blocked])"
CONTROLS = ":is(header, #score, #actions, #panel) button, #graph i"
# The card says this while an activity loads. With a percentage, it is about the engine's download.
GETTING_READY = re.compile(f"({'|'.join(map(re.escape, in_every_language(PREPARING)))})(?! [0-9])")
# No link leads away. A chosen language does, but only once it has arrived.
STAY = """addEventListener("click", event => event.target.closest("a") && event.preventDefault());
addEventListener("DOMContentLoaded", () => {
    const {choose} = boot.language;
    boot.language.choose = async code => {
        window.isLeaving = true;
        await choose(code);
        window.isLeaving = false;
    };
})"""
# A point on one of the elements in view. Whatever lies on top there takes the tap.
SPOT = """([selector, which, across, down]) => {
    const inSheet = document.querySelector("dialog[open]") && "dialog :is(button, .toggle)";
    const boxes = [...document.querySelectorAll(inSheet || selector)]
        .map(one => one.getBoundingClientRect())
        .filter(box => box.width && box.top >= 0 && box.bottom <= innerHeight
            && box.left >= 0 && box.right <= innerWidth);
    const box = boxes.at(which * boxes.length) ?? document.body.getBoundingClientRect();
    return {x: box.x + box.width * across, y: box.y + box.height * down};
}"""
# The list of moves is drawn a frame late, so wait for a frame in which the computer did not move.
SETTLED = """async () => {
    const isLoading = () =>
        window.isLeaving || document.documentElement.dataset.state === "loading";
    for (let save; isLoading() || save !== JSON.stringify(localStorage); ) {
        save = isLoading() ? "" : JSON.stringify(localStorage);
        await new Promise(drawn => requestAnimationFrame(() => setTimeout(drawn)));
    }
}"""


def tap(player, chance, selector):
    spot = player.page.evaluate(SPOT, [selector, *(chance.random() for _ in range(3))])
    start = player.later()
    player.tap_at(spot, timestamp=start)
    if chance.random() < 0.25:
        player.tap_at(spot, timestamp=start + 0.1)


def step(player, chance):
    page, roll = player.page, chance.random()
    if roll < 0.45:
        tap(player, chance, CELLS)
    elif roll < 0.7:
        tap(player, chance, CONTROLS)
    elif roll < 0.78:
        tap(player, chance, "body")
    elif roll < 0.96:
        page.keyboard.press(chance.choice(KEYS))
    elif roll < 0.98:
        page.wait_for_timeout(chance.choice([50, 500]))
    elif roll < 0.993:
        rules, opponent, you = (chance.choice(some) for some in (GAMES, OPPONENTS, "XO"))
        player.paste(f"#rules={rules}&opponent={opponent}&you={you}")
    else:
        player.reload()


def look(player):
    """Wait until no activity is loading, and then read the page.

    While one loads, the tab's bookmark already names it, but the board still shows the old one.
    """
    while True:
        seen = player.page.evaluate(f"({SETTLED})().then({LOOK})")
        if not GETTING_READY.search(seen["card"]):
            return seen
        expect(player.page.locator("#card-text")).not_to_contain_text(GETTING_READY)


def visit(player, chance, way_in):
    """Enter an activity and play about in it. Yield the kind of activity after each step."""
    # A sheet that the monkey asked for may still be on its way, and the menu comes after it.
    player.wait_until_ready().page.locator('[data-do="open menu"]').dispatch_event("click")
    expect(player.page.locator("dialog a.choice")).to_be_visible()
    player.page.keyboard.press("Escape")
    expect(player.page.locator("dialog")).to_be_hidden()
    for one in way_in:
        take(player, one)
    before = look(player)
    for _ in range(STEPS):
        step(player, chance)
        after = look(player)
        check_step(before, after)
        before = after
        yield after["kind"]


@pytest.mark.parametrize(
    ("python", "seed", "size", "rounds"),
    [
        ("micropython", 5, (360, 640), 1),
        slow("micropython", 1, (320, 568), 2),
        slow("micropython", 2, (390, 844), 6),
        slow("micropython", 4, (844, 390), 4),
        slow("pyodide", 3, (1280, 800), 3),
    ],
)
def test_monkey(new_player, live_host, python, seed, size, rounds):
    screen = {"viewport": dict(zip(("width", "height"), size)), "has_touch": True}
    player, chance = new_player(live_host.url, python, STAY, **screen).open(), random.Random(seed)
    checked = Counter()
    for way_in in ACTIVITIES * rounds:
        try:
            checked.update(visit(player, chance, way_in))
        except Error as error:
            # The monkey has chosen a language, and the page starts again.
            if "context was destroyed" not in error.message:
                raise
            player.wait_until_ready()
    assert set(checked) == set(CHECKS)
