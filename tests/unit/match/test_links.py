"""Reading and writing links, however they were mangled."""

from urllib.parse import quote

import pytest

from tests.games import X_WINS
from tests.unit.match.sittings import board, match_after, open_link, play, recent, send
from ttt.match.link import is_link, link_from, read_fields, write_link
from ttt.match.match import Match
from ttt.match.save import write_save

LINK = "#rules=4x5-4&moves=b2a1c3&opponent=expert&you=O"


@pytest.mark.parametrize(
    "fragment",
    [
        LINK,
        LINK.upper(),
        *(LINK.replace("b2a1c3", joint.join(["b2", "a1", "c3"])) for joint in (",", "-", " ", "+")),
        LINK.replace("a1", "%2C%20a1%E2%80%93"),
        "#" + quote(LINK[1:]),
        "#" + quote(quote(LINK[1:])),
        *(LINK.replace("&", amp) for amp in ("&amp;", "&amp;amp;", "&#38;", "&#x26;", "&+")),
        *(LINK + end for end in (".", ")", ").", "]", ">", "%22", "\r\n", "…", "!", "**")),
        LINK + "&utm_source=chat&fbclid=a=b",
        LINK + "?utm_source=100%",
        LINK + "#moves=a1",
        "#?you=0&moves&opponent=Unbeatable&moves=b2a1c3&rules=4%C3%975-4",
    ],
)
def test_a_mangled_link_is_the_same_game(fragment):
    assert write_link(link_from(read_fields(fragment))) == LINK


@pytest.mark.parametrize("key", ["rules", "moves", "opponent", "you"])
def test_every_key_is_optional(key):
    link = link_from(read_fields(f"#{key}="))
    assert write_link(link) == "#rules=classic&moves=&opponent=human&you=X"


@pytest.mark.parametrize("fragment", ["", "#", "#top", "#moves", "#game=1&colour=red"])
def test_without_a_known_key_it_is_no_link(fragment):
    assert (read_fields(fragment), is_link(fragment)) == ({}, False)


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
        ("#moves=a1b2a1", r"Move 3 \(a1\) is illegal"),
        ("#moves=a0", "off the board"),
        ("#moves=a1a2b1b2c1c2", "Move 6 .* The game is over"),
        ("#moves=a1%ff", '"a1%ff"'),
        ("#moves=a1%2", '"a1%2"'),
        ("#moves=a1%20%zz", 'Move 2, "%zz"'),
        ("#rules=chess", 'no game called "chess"'),
        ("#opponent=cat", 'no opponent called "cat". Choose from human, link, easy, medium'),
        ("#you=z", 'A side is X or O, not "z"'),
    ],
)
def test_a_bad_link_names_its_cause_and_changes_nothing(fragment, cause):
    match = match_after("b2")
    before = write_save(match)
    with pytest.raises(ValueError, match=cause):
        open_link(match, fragment)
    assert write_save(match) == before


def test_a_link_shelves_an_unfinished_game_and_can_be_played_on():
    match = open_link(match_after("c3"), "#moves=a1a2b1b2")
    assert (recent(match), play(match, "c1").score()) == (["c3"], (1, 0, 0))


def test_someones_finished_game_never_scores():
    match = open_link(Match(), f"#moves={X_WINS}")
    match.undo()
    match.redo()
    assert (board(match), match.score()) == ("a1a2b1b2c1", (0, 0, 0))


def test_share_gives_the_position_shown_and_the_players_own_side():
    match = match_after(X_WINS, opponent="easy", you="O")
    match.timeline.show(3)
    assert send(match) == "#rules=classic&moves=a1a2b1&opponent=easy&you=O"
    assert match.undo()


def test_a_games_key_is_a_few_letters_and_digits():
    assert link_from(read_fields("#you=x&game=Z9" + "a" * 20)).key == "z9" + "a" * 14


def test_a_second_equals_sign_belongs_to_the_value():
    with pytest.raises(ValueError, match="not a square"):
        open_link(Match(), "#moves=a1=b2")


def test_only_a_game_by_link_has_a_key():
    assert (link_from(read_fields(LINK)).key, Match().link("spare").key) == ("", "")
