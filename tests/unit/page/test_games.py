"""Test the list of games, Remove, Reset and the file of games."""

import json

import pytest

from tests.games import DRAWN, X_WINS
from tests.unit.page.visitor import BY_LINK, Visitor, exchange, text_of

WON = X_WINS.replace(" ", "")
LONG = "h8h9i8i9j8j9a1b1a3b3a5b5"


def play_games(me, count, squares=X_WINS):
    for _ in range(count):
        me.press("New game").play(squares)
    return me


def test_every_game_is_listed_at_once_and_those_that_wait_come_first():
    me = Visitor("#opponent=link&moves=a1&you=O").do("opponent", "link").play("b2")
    me.press("Send link", "New game").play("c3").do("opponent", "human").play(DRAWN)
    me.open("#rules=gomoku&opponent=easy&moves=h8h9").press("New game")
    assert [row.text.rpartition(" at ")[0] for row in me.games()] == [
        "You vs Friend Not sent yet Classic · 1 move",
        "You vs Friend Your turn Classic · 1 move",
        "You vs Friend Waiting for your friend Classic · 1 move",
        "You vs Easy Unfinished Gomoku · 2 moves",
        "Player 1 vs Player 2 Drawn Classic · 9 moves",
    ]


def test_a_row_has_a_picture_and_a_date_and_keeps_its_place_when_opened():
    me = Visitor("#rules=gomoku&moves=h8a10o15").open("#moves=b2")
    before = me.games()
    assert me.do("resume", before[1].id).jump(1).games() == before
    row = me.do("games").page.sheet.rows[1]
    assert '<path class="x" d="M7 8h.01M14 15h.01"/><path class="o" d="M0 10h.01"/>' in row
    assert "<time>at 18" in row


class Counting:
    def __init__(self, read):
        self.read, self.count = read, 0

    def __call__(self, *arguments):
        self.count += 1
        return self.read(*arguments)


def test_a_start_a_tap_and_the_lists_first_screen_read_as_much_with_200_games_as_with_10():
    def reads(games):
        me = play_games(Visitor(), games).press("New game").reload()
        me.do("games").do("close").play("a1 a2 b1 b2")
        counter = me.host.readStored = Counting(me.host.readStored)
        me.app.do("play", "c1")
        me.app.do("games")
        count, shown = counter.count, len(me.page.sheet.rows)
        assert len(me.settle().page.sheet.rows) == games + 1
        return count, shown

    assert reads(200) == reads(10)


def test_remove_asks_first_keeps_the_point_and_can_be_undone():
    me = Visitor().play(X_WINS)
    [row] = me.games()
    assert me.do("ask_remove", row.id).press("Keep it").games() == [row]
    me.do("ask_remove", row.id).press("Remove")
    assert (me.page.sheet.rows, me.line, me.score) == ([], "", (1, 0, 0))
    assert (me.press("Bring the game back").board, me.games(), me.score) == (WON, [row], (1, 0, 0))
    me.do("remove", row.id).do("close").press("Undo")
    assert (me.board, me.do("remove", row.id).reload().games()) == (WON, [])


def test_removing_a_game_that_is_going_on_with_a_friend_says_so():
    me = Visitor(BY_LINK).play("b2")
    assert "still going on" in me.do("ask_remove", me.games()[0].id).sheet


def test_a_row_that_is_gone_says_so():
    me = Visitor().play("b2")
    assert me.do("resume", "gone").notice == "That game is no longer here."
    assert "no longer here" in me.do("ask_remove", "gone").sheet


@pytest.mark.parametrize(
    "way", [["Undo"], ["Bring the score back"], ["Menu", "Bring the score back"]]
)
def test_reset_asks_first_keeps_the_games_and_can_be_undone(way):
    me = play_games(Visitor(), 2)
    assert me.press("Menu", "Settings", "Reset the score", "Keep them").score == (2, 0, 0)
    me.press("Menu", "Settings", "Reset the score", "Reset")
    assert (me.score, len(me.games())) == ((0, 0, 0), 2)
    assert (me.press(*way).board, me.reload().score) == (WON, (2, 0, 0))


def test_bringing_the_score_back_keeps_what_was_played_since():
    me = play_games(Visitor(), 2).do("reset_score").jump(4).jump(5).press("Undo").play("c3")
    play_games(me, 1, DRAWN).press("Menu", "Bring the score back")
    assert me.score == (1, 0, 1)


def test_a_file_merges_and_counts_nothing_twice():
    one, two = play_games(Visitor().name("Ann", ""), 2), play_games(Visitor(), 1, DRAWN)
    one.do("remove", one.games()[1].id).do("close")
    file = one.download()
    assert two.load(file) == "1 game was added. 2 results joined the score."
    assert two.load(file) == one.load(file) == "All of that is here already."
    one.load(two.download())
    assert one.score == two.score == (2, 0, 1)
    assert (one.games(), two.press("New game").players[0][0]) == (two.games(), "Ann")


def test_a_game_goes_on_from_the_device_where_it_is_further():
    one, two = Visitor().play("a1 a2"), Visitor()
    early = one.download()
    two.load(early)
    one.load(two.resume("Unfinished").play("b1 b2 c1").download())
    one.load(early)
    assert (one.board, one.score, one.lines()) == (WON, (1, 0, 0), [WON])


def test_a_game_that_ended_two_ways_counts_once_and_keeps_both_lines():
    one, two = Visitor().play(X_WINS), Visitor()
    won = one.download()
    two.load(won)
    two.load(one.press("Undo").play("c3 c2").download())
    one.load(won)
    for device in (one, two):
        assert (device.score, device.states()) == ((0, 1, 0), ["Player 2 won", "Practice"])


def test_a_game_by_link_goes_on_from_another_device():
    me, friend, tablet = Visitor(BY_LINK), Visitor(), Visitor()
    exchange(me, friend, "a1")
    tablet.load(me.download())
    exchange(friend, tablet, "a2 b1 b2 c1")
    me.load(tablet.download())
    assert (me.lines(), me.score, tablet.score) == ([WON], (1, 0, 0), (1, 0, 0))


@pytest.mark.parametrize("removed_in", [None, 0, 1])
def test_answers_to_one_challenge_opened_on_two_devices_stay_two_games(removed_in):
    phone, tablet = Visitor(BY_LINK).play("a1"), Visitor()
    friends = [Visitor(phone.share("Send link")) for _ in range(2)]
    tablet.load(phone.download())
    for device, friend in zip((phone, tablet), friends, strict=True):
        exchange(friend, device, "a2 b1 b2 c1")
    for turn in range(3):
        if turn == removed_in:
            phone.do("remove", phone.games()[-1].id).do("close")
        tablet.load(phone.download()), phone.load(tablet.download())
    for device in (phone, tablet):
        points = [text for key, text in device.device.stored.items() if ":point:" in key]
        assert len(points) == len(set(points)) == 2
        assert {device.do("resume", row.id).score for row in device.games()} == {(1, 0, 0)}


def test_an_older_file_does_not_undo_a_take_back():
    me = Visitor().play(X_WINS)
    file = me.download()
    me.press("Undo").play("c3").load(file)
    assert (me.line, me.score, me.states()) == ("a1a2b1b2c3", (0, 0, 0), ["Unfinished", "Practice"])


def test_a_file_keeps_each_guests_points_with_that_guest():
    one, two = Visitor().play(X_WINS).name("", "Bob"), Visitor().name("", "Cy")
    two.load(one.download())
    assert (two.score, two.name("", "Bob").score) == ((0, 0, 0), (1, 0, 0))


def test_a_file_with_an_ending_that_was_never_sent_adds_no_second_game():
    me = Visitor(BY_LINK)
    exchange(me, Visitor(), "a1 b1 b2 c1 a2 c2")
    file = me.play("a3").download()
    me.press("Undo").play("c3").share()
    me.load(file)
    assert (me.score, me.states()) == ((1, 0, 0), ["You won"])


@pytest.mark.parametrize("unsent", ["", "b1", "a3"])
def test_moves_that_were_sent_outrank_those_that_were_not(unsent):
    me, friend, tablet = Visitor(BY_LINK), Visitor(), Visitor()
    exchange(me, friend, "a1 a2")
    tablet.load(me.download())
    exchange(me, friend, "b1")
    tablet.resume("Your turn").play(unsent).load(me.download())
    assert (tablet.lines(), tablet.states()) == (["a1a2b1"], ["Waiting for your friend"])


def test_a_damaged_game_is_left_out_of_the_file():
    me = Visitor().play(X_WINS).press("New game").play("b2 c3").press("New game")
    key = next(key for key, text in me.device.stored.items() if "b2c3" in text)
    me.device.stored[key] = me.device.stored[key].replace("b2c3", "b2b2")
    assert Visitor().load(me.download()) == "1 game was added. 1 result joined the score."


def test_puzzles_solved_on_either_device_are_solved():
    one, two = Visitor(), Visitor()
    for device, solved in ((one, [0, 2]), (two, [1])):
        device.app.scene.library.change_settings(solved=solved)
    two.load(one.download())
    assert "3 solved" in text_of(two.press("Menu").sheet)


def edited(change):
    def edit(text):
        file = json.loads(text)
        change(file)
        return json.dumps(file)

    return edit


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda text: "", "not a file of games"),
        (lambda text: "name,score\n", "not a file of games"),
        (lambda text: text[:-20], "damaged"),
        (lambda text: "[]", "not a file of games"),
        (lambda text: '{"version": 2}', "not a file of games"),
        (lambda text: text.ljust(50_000_001), "over 50 MB"),
        (lambda text: text.replace(WON, "a1a1"), "damaged"),
        (lambda text: text.replace('"result":"X"', '"result":"O"'), "damaged"),
        (edited(lambda file: file.update(version=3)), "newer version"),
        (edited(lambda file: file.pop("points")), "damaged"),
        (edited(lambda file: file.update(games={})), "damaged"),
        (edited(lambda file: file["games"].append(7)), "damaged"),
        (edited(lambda file: file["games"][1].update(id="a:b")), "damaged"),
        (edited(lambda file: file["points"].update(k={"score": "x", "won": -1})), "damaged"),
    ],
)
def test_a_wrong_or_damaged_file_changes_nothing(spoil, cause):
    file = Visitor().play(X_WINS).press("New game").play("b2").download()
    me = Visitor().play("c3")
    before = dict(me.device.stored)
    said = me.load(spoil(file))
    assert cause in said
    assert said.endswith("Nothing has changed.")
    assert me.device.stored == before
