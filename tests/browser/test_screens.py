"""Every screen is translated."""

from tests.browser.looks import LATIN_WORDS
from tests.browser.tour import every_screen
from tests.languages import PSEUDO, add_pseudo_language
from ttt.site.build import build_site

SMALLEST = {"viewport": {"width": 320, "height": 568}, "reduced_motion": "reduce"}


def test_a_pseudo_language_leaves_no_english(new_player, new_host, checkout, relays):
    add_pseudo_language(checkout)
    host = new_host(build_site(root=checkout, relays=[relay.url for relay in relays]))
    screens = every_screen(lambda: new_player(f"{host.url}?lang={PSEUDO}", **SMALLEST))
    found = {name: player.page.evaluate(LATIN_WORDS) for name, player in screens}
    assert {name: words for name, words in found.items() if words} == {}


def test_english_is_found_where_there_is_some(player):
    assert "Undo" in player.page.evaluate(LATIN_WORDS)
