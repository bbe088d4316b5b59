"""Every screen, in every language, on the smallest phone."""

from itertools import chain

import pytest

from tests.browser.looks import LATIN_WORDS, OVERFLOWING
from tests.browser.tour import keeping_tour, live_tour, tour
from tests.languages import CODES, PSEUDO, add_pseudo_language
from ttt.site.build import build_site

SMALLEST = {"viewport": {"width": 320, "height": 568}, "reduced_motion": "reduce"}


def faults(new_player, url, script):
    """What `script` finds on each screen."""
    player, guest = new_player(url, **SMALLEST).open(), new_player(url, **SMALLEST)
    keepers = [new_player(url, **SMALLEST).open() for _ in range(2)]
    screens = chain(tour(player), live_tour(player, guest), keeping_tour(*keepers))
    return {name: found for name, who in screens if (found := who.page.evaluate(script))}


def test_a_pseudo_language_leaves_no_english(new_player, new_host, checkout, relays):
    add_pseudo_language(checkout)
    host = new_host(build_site(root=checkout, relays=[relay.url for relay in relays]))
    assert faults(new_player, f"{host.url}?lang={PSEUDO}", LATIN_WORDS) == {}


@pytest.mark.slow
@pytest.mark.parametrize("code", ["en", *CODES])
def test_nothing_overflows(new_player, live_host, code):
    assert faults(new_player, f"{live_host.url}?lang={code}", OVERFLOWING) == {}


def test_the_two_looks_do_find_faults(new_player):
    page = new_player(**SMALLEST).open().page
    assert "Undo" in page.evaluate(LATIN_WORDS)
    page.locator("#here").evaluate("button => button.append('Spielerinnen')")
    assert "Spielerinnen" in page.evaluate(OVERFLOWING)
