"""Nothing is clipped or covered: at any size, in any language, and with text at 200%."""

import random

import pytest
from playwright.sync_api import expect

from tests.browser.looks import MISFITS
from tests.browser.player import AXE
from tests.browser.tour import every_screen, take
from tests.games import X_WINS
from tests.languages import CODES
from tests.marks import slow

WIDTHS = [*range(320, 440, 10), *range(440, 1366, 40), 1366]
HEIGHTS = range(560, 1025, 29)
ON_THEIR_SIDES = [(width, height) for width in range(568, 960, 48) for height in (320, 360, 412)]
SIZES = [(width, height) for width in WIDTHS for height in HEIGHTS] + ON_THEIR_SIDES
TIGHTEST = [(320, 560), (568, 320)]
LOOKS = [(code, percent) for code in ("en", *CODES) for percent in (100, 200)]
# What a browser leaves of common phones.
PHONES = [(320, 568), (360, 640), (375, 553), (390, 664), (390, 720), (430, 739), (667, 331)]
TEXT_SIZE = "parseFloat(getComputedStyle(document.body).fontSize)"
# Where it is on the page, and so whether or not that has been scrolled.
BOARD = """() => {
    scrollTo(0, 0);
    return document.querySelector("#board").getBoundingClientRect().toJSON();
}"""
# Each game's steps, in the tour's words, with what shows once each is done.
GAMES = {
    "classic": [
        ("#opponent=human", "#door"),
        ("=b2 b2", "#notice:not(:empty)"),
        ("hint", "#card-buttons [data-do=hint]"),
        ("hint", "[data-advised]"),
        ("share", "#link-text"),
        ("=a1 b1 a2 b3", "[data-do=review]"),
        ("undo", "#card-text:not(:empty)"),
    ],
    "gomoku": [
        ("#rules=gomoku&opponent=easy", "#door"),
        ("=h8", "[data-mark=O]"),
        ("hint", "#card-buttons [data-do=hint]"),
        ("share", "#link-text"),
    ],
    "live": [
        ("#opponent=live", "[data-do=go_live]"),
        ("=b2", "[data-do^=send]"),
        ("go_live", "#code"),
    ],
}


@pytest.fixture(scope="module")
def browser(launch_browser, browser_type_launch_args):
    """Give a Chromium that paints only what is on the screen.

    Chromium normally paints the rest of the page in the background. If a resize brings such a part
    into view just then, Chromium can stop drawing for good. These tests resize thousands of times.
    """
    flags = [*browser_type_launch_args["args"], "--disable-best-effort-tasks"]
    with launch_browser(args=flags) as browser:
        yield browser


def resize(player, size):
    player.page.set_viewport_size(dict(zip(("width", "height"), size)))


def sweep(new_player, url, percent, sizes_for):
    """Return a line for each fault on each screen, with the first size that shows it."""

    def start():
        return new_player(url, reduced_motion="reduce").set_text_size(percent)

    faults = {}
    for name, player in every_screen(start):
        for size in sizes_for(name):
            resize(player, size)
            for fault in player.page.evaluate(MISFITS, percent > 100):
                faults.setdefault(f"{name}: {fault}", size)
        assert player.page.evaluate(TEXT_SIZE) >= 16 * percent / 100
    return "\n".join(f"{width}×{height}, {fault}" for fault, (width, height) in faults.items())


@pytest.mark.parametrize(("code", "percent"), [("en", 100), ("ru", 200)])
def test_a_seeded_sample_of_sizes_fits(new_player, live_host, code, percent):
    def sizes_for(name):
        return TIGHTEST + random.Random(name + code).sample(SIZES, 4)

    faults = sweep(new_player, f"{live_host.url}?lang={code}", percent, sizes_for)
    assert not faults, faults


@pytest.mark.slow
@pytest.mark.parametrize(("code", "percent"), LOOKS)
def test_every_size_fits(new_player, live_host, code, percent):
    """Deal each screen's sizes out among the looks, so that together they see every size."""

    def sizes_for(name):
        shuffled = random.Random(name).sample(SIZES, len(SIZES))
        return TIGHTEST + shuffled[LOOKS.index((code, percent)) :: len(LOOKS)]

    faults = sweep(new_player, f"{live_host.url}?lang={code}", percent, sizes_for)
    assert not faults, faults


def states_of(player, game):
    for step, shown in GAMES[game]:
        take(player, step)
        expect(player.page.locator(shown).first).to_be_visible(timeout=30_000)
        yield step


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(("code", "percent"), [("fr", 100), slow("ar", 200)])
def test_the_board_does_not_move_during_a_game(new_player, live_host, game, code, percent):
    player = new_player(f"{live_host.url}?lang={code}").set_text_size(percent).open()
    sizes, first = TIGHTEST + random.Random(game).sample(SIZES, 8), {}
    for step in states_of(player, game):
        for size in sizes:
            resize(player, size)
            box = player.page.evaluate(BOARD)
            assert box == first.setdefault(size, box), (step, size)


@pytest.mark.parametrize("code", ["en", *[slow(code) for code in CODES]])
def test_the_board_does_not_move_when_a_friend_comes_and_goes(new_player, live_host, code):
    player = new_player(f"{live_host.url}?lang={code}").open("#opponent=live")
    take(player, "go_live")
    link, boxes = player.page.locator("#link-text"), []
    expect(link).to_be_visible()
    friend = new_player(live_host.url).open("#" + link.input_value().partition("#")[2])
    for act, presence in (
        (lambda: None, ""),
        (lambda: take(friend, "go_live"), "here"),
        (lambda: friend.set_shown(False), "away"),
    ):
        act()
        expect(
            player.page.locator(f"[data-friend={presence}]" if presence else "html")
        ).to_be_attached()
        for size in TIGHTEST:
            resize(player, size)
            assert player.page.evaluate(MISFITS, False) == [], (presence, size)
            boxes.append(player.page.evaluate(BOARD))
    assert boxes == boxes[: len(TIGHTEST)] * 3


@pytest.mark.parametrize(("game", "locale"), [("classic", "es-ES"), ("gomoku", "en-GB")])
def test_a_phone_need_not_scroll_in_an_everyday_game(new_player, game, locale):
    """Use Spain too, where the first screen also offers Spanish."""
    player = new_player(locale=locale).open()
    for step in states_of(player, game):
        for size in PHONES:
            resize(player, size)
            height = player.page.evaluate("document.documentElement.scrollHeight")
            assert height <= size[1], (step, size)


def test_the_list_of_moves_is_whole_or_gone_and_the_keyboard_brings_it_back(new_player):
    player = new_player().open("#rules=gomoku&moves=h8h9i8i9")
    moves, heights = player.page.locator("#moves"), []
    player.share()
    for height in range(560, 760, 5):
        resize(player, (360, height))
        heights.append(moves.bounding_box()["height"])
    assert (heights[0], heights[-1], [one for one in heights if 0 < one < 30]) == (0, 44, [])
    resize(player, (360, 560))
    player.button("4. O i9").focus()
    expect(player.button("4. O i9")).to_be_in_viewport(ratio=0.9)


@pytest.mark.parametrize("names", [["W" * 24, "Maximiliana Featherstone"], ["ليلى", "王" * 24]])
def test_long_names_are_whole(player, names):
    player.press("Names")
    for label, name in zip(("Your name", "Player 2"), names):
        player.page.get_by_label(label).fill(name)
    player.press("Save")
    player.play(X_WINS)
    for size in TIGHTEST + random.Random(1).sample(SIZES, 8):
        resize(player, size)
        assert player.page.evaluate(MISFITS, True) == [], size


@pytest.mark.parametrize("code", ["en", *[slow(code) for code in CODES]])
def test_an_embedded_board_fits_its_frame(new_player, host, code):
    player = new_player(f"{host.url}?embed&lang={code}", has_touch=True)
    resize(player, (300, 300))
    player.open("#rules=ultimate")
    for act, shown in (
        (lambda: player.play("e4", "tap"), "[data-ghost]"),
        (lambda: take(player, "share"), "#link-text"),
        (lambda: take(player, "hint"), "#card-text:not(:empty)"),
    ):
        resize(player, (300, 300))
        act()
        expect(player.page.locator(shown)).to_be_visible()
        for size in ((300, 300), (300, 400), (330, 350), (400, 300), (640, 360), (500, 700)):
            resize(player, size)
            assert player.page.evaluate(MISFITS, False) == [], (shown, size)


@pytest.mark.parametrize(
    ("style", "fault"),
    [
        ("#messages { flex: none; height: 1rem; overflow: auto }", "is clipped"),
        ("#card-buttons { translate: 0 2rem }", "overlap"),
        ("#actions button { max-width: 2rem; white-space: nowrap }", "leaves its box"),
        ("#card-text { width: 2rem }", "is broken in two"),
        ("#actions { width: 40rem; max-width: none }", "is clipped"),
    ],
)
def test_each_kind_of_misfit_is_found(player, style, fault):
    resize(player, (320, 568))
    player.press("Hint")
    expect(player.button("Show the square")).to_be_visible()
    assert player.page.evaluate(MISFITS, False) == []
    player.page.add_style_tag(content=style)
    assert fault in " ".join(player.page.evaluate(MISFITS, False))


@pytest.mark.slow
@pytest.mark.parametrize("look", [(320, 568, "light"), (1280, 800, "dark")], ids=str)
def test_axe_finds_nothing_on_any_screen(new_player, live_host, look):
    options = {"viewport": {"width": look[0], "height": look[1]}, "color_scheme": look[2]}
    script, found = AXE.read_text("utf-8"), []

    def start():
        return new_player(live_host.url, before=script, reduced_motion="reduce", **options)

    for name, player in every_screen(start):
        rules = player.page.evaluate("axe.run()")["violations"]
        found += [f"{name}: {rule['id']}, {rule['nodes'][0]['html']}" for rule in rules]
    assert not found, "\n".join(found)
