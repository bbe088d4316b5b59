"""Nothing is clipped or covered: at any size, in any language, and with text at 200%."""

import random

import pytest

from tests.browser.looks import MISFITS
from tests.browser.tour import every_screen
from tests.languages import CODES

WIDTHS = [*range(320, 440, 10), *range(440, 1366, 40), 1366]
HEIGHTS = range(560, 1025, 29)
ON_THEIR_SIDES = [(width, height) for width in range(568, 960, 48) for height in (320, 360, 412)]
SIZES = [(width, height) for width in WIDTHS for height in HEIGHTS] + ON_THEIR_SIDES
TIGHTEST = [(320, 560), (568, 320)]
LOOKS = [(code, percent) for code in ("en", *CODES) for percent in (100, 200)]


def resize(player, size):
    player.page.set_viewport_size(dict(zip(("width", "height"), size)))


def sweep(new_player, url, percent, sizes_for):
    """The faults on each screen, a line each, with the first size that shows it."""

    def start():
        return new_player(url, reduced_motion="reduce").set_text_size(percent)

    faults = {}
    for name, player in every_screen(start):
        for size in sizes_for(name):
            resize(player, size)
            for fault in player.page.evaluate(MISFITS, percent > 100):
                faults.setdefault(f"{name}: {fault}", size)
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
    """Each screen's sizes are dealt out among the looks, so that together they see every one."""

    def sizes_for(name):
        shuffled = random.Random(name).sample(SIZES, len(SIZES))
        return TIGHTEST + shuffled[LOOKS.index((code, percent)) :: len(LOOKS)]

    faults = sweep(new_player, f"{live_host.url}?lang={code}", percent, sizes_for)
    assert not faults, faults
