"""Test reading and writing links, including mangled ones."""

from urllib.parse import quote

import pytest

from tests.unit.page.visitor import Visitor
from ttt.match.link import link_from, write_link
from ttt.rules.fragment import is_link, read_fields

RELEASED = "#rules=4x5-4&moves=b2a1c3&opponent=expert&you=O"
LINK = f"#v=2&{RELEASED[1:]}&end=1"


def rewritten(fragment):
    return write_link(link_from(read_fields(fragment)).record)


def mangled(link):
    return [
        link,
        link.upper(),
        *(link.replace("b2a1c3", joint.join(["b2", "a1", "c3"])) for joint in (",", "-", " ", "+")),
        link.replace("a1", "%2C%20a1%E2%80%93"),
        "#" + quote(link[1:]),
        "#" + quote(quote(link[1:])),
        *(link.replace("&", amp) for amp in ("&amp;", "&amp;amp;", "&#38;", "&#x26;", "&+")),
        *(link + end for end in (".", ")", ").", "]", ">", "%22", "\r\n", "…", "!", "**")),
        link + "&utm_source=chat&fbclid=a=b",
        link + "?utm_source=100%",
        link + "#moves=a1",
    ]


@pytest.mark.parametrize(
    "fragment",
    [
        *mangled(RELEASED),
        *mangled(LINK),
        "#?you=0&moves&opponent=Unbeatable&moves=b2a1c3&rules=4%C3%975-4",
    ],
)
def test_a_mangled_link_is_the_same_game(fragment):
    assert rewritten(fragment) == LINK


def test_in_a_released_link_the_newer_keys_mean_nothing():
    assert read_fields(RELEASED + "&v=2&at=1&x=Ann&game=k&tags=a-b") == read_fields(RELEASED)


@pytest.mark.parametrize("key", ["rules", "moves", "opponent", "you"])
def test_every_key_is_optional(key):
    assert rewritten(f"#{key}=") == "#v=2&rules=classic&moves=&opponent=human&you=X&end=1"


@pytest.mark.parametrize("fragment", ["", "#", "#top", "#moves", "#game=1&colour=red"])
def test_without_a_known_key_it_is_no_link(fragment):
    assert read_fields(fragment) == {}
    assert is_link(fragment) is False


def test_every_cut_of_a_link_that_the_page_wrote_is_refused():
    link = Visitor("#rules=gomoku&moves=h8h9&opponent=link").name("Ann").play("i10").share()
    me = Visitor().play("b2")
    for length in range(len("#v="), len(link)):
        assert "cut short" in me.open(link[:length]).notice, link[:length]
    assert (me.lines(), me.open(link).board) == (["b2"], "h8h9i10")


def test_the_limit_is_8192_characters():
    longest = "#puzzle=".ljust(8193)
    assert read_fields(longest) == {"puzzle": ""}
    assert is_link(longest)
    assert is_link(longest + " ")
    with pytest.raises(ValueError, match=r"^It is longer than 8192 characters.$"):
        read_fields(longest + " ")
    with pytest.raises(ValueError, match="longer than"):
        read_fields("#" * 40_000 + "moves=b2")


@pytest.mark.parametrize(
    ("fragment", "cause"),
    [
        ("#moves=a1b2a1", "Move 3 (a1) is illegal"),
        ("#moves=a0", "off the board"),
        ("#moves=a1a2b1b2c1c2", "Move 6 (c2) is illegal. The game is over"),
        ("#moves=a1%ff", '"a1%ff"'),
        ("#moves=a1%2", '"a1%2"'),
        ("#moves=a1%20%zz", 'Move 2, "%zz"'),
        ("#moves=a1=b2", "not a square"),
        ("#rules=chess", 'no game called "chess"'),
        ("#rules=20x20-5", "3 to 19"),
        ("#opponent=cat", 'no opponent called "cat". Choose from human, link, easy, medium'),
        ("#you=z", 'A side is X or O, not "z"'),
        ("#puzzle=a1a1", "Move 2 (a1) is illegal"),
        ("#v=2&opponent=link&after=k-zz&end=1", "not a square"),
    ],
)
def test_a_bad_link_names_its_cause_and_changes_nothing(fragment, cause):
    me = Visitor().play("b2")
    before = dict(me.device.stored)
    assert cause in me.open(fragment).notice
    assert (me.board, me.device.stored) == ("b2", before)


@pytest.mark.parametrize(
    ("written", "key"), [("Z9" + "a" * 20, "z9" + "a" * 14), ("abc1234%20Your%20move!", "abc1234")]
)
def test_a_games_key_is_a_few_letters_and_digits(written, key):
    assert link_from(read_fields(f"#opponent=link&game={written}")).record.id == key
