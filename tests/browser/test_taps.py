"""No control moves or changes its job under a finger. These tap places, and not names."""

import pytest
from playwright.sync_api import expect

from tests.games import X_WINS

PHONE = {"viewport": {"width": 390, "height": 720}, "has_touch": True}
LONG_GAME = "#rules=gomoku&moves=a1c1e1g1i1k1m1o1a3c3e3g3i3k3m3o3"


@pytest.fixture
def phone(new_player):
    return new_player(**PHONE).open()


def test_the_aims_buttons_stay_where_they_are(phone):
    phone.paste("#rules=gomoku&moves=h8g8")
    phone.play("f8", "tap")
    right, down = (phone.spot_on(phone.button(f"Aim {way}")) for way in ("right", "down"))
    for spot, aimed in ((right, ""), (right, ""), (right, "i8"), (down, "i9"), (down, "i10")):
        phone.tap_at(spot)
        expect(phone.page.locator("[data-ghost]")).to_have_count(1 if aimed else 0)
        assert phone.squares("[data-ghost]") == aimed
    phone.tap_twice(phone.button("Aim up"))
    expect(phone.button("Play i8")).to_be_enabled()
    assert phone.marks() == ("h8", "g8")


@pytest.mark.parametrize("apart", [0.1, 0.8])
def test_nothing_takes_the_place_of_play(phone, apart):
    phone.paste(LONG_GAME)
    phone.play("h8", "tap")
    phone.tap_twice(phone.button("Play h8"), apart=apart)
    phone.expect_marks(17)
    assert phone.squares("[data-ghost]") == ""


def test_the_aim_can_be_cancelled(phone):
    phone.paste("#rules=gomoku&moves=a1")
    for cancel in (
        phone.page.locator("h1").tap,
        phone.button("Cancel the aim").tap,
        lambda: phone.tap_twice(phone.button("Undo")),
        lambda: phone.page.keyboard.press("Escape"),
    ):
        phone.play("h8", "tap")
        expect(phone.button("Play h8")).to_be_visible()
        cancel()
        expect(phone.button("Play h8")).to_be_hidden()
        assert phone.marks() == ("a1", "")


@pytest.mark.parametrize(("width", "aims"), [(360, False), (359, True)])
def test_ultimate_takes_one_tap_from_360_px(new_player, width, aims):
    player = new_player(viewport={"width": width, "height": 560}, has_touch=True)
    player.open("#rules=ultimate").play("f4", "tap")
    assert (player.marks()[0], player.squares("[data-ghost]")) == (
        ("", "f4") if aims else ("f4", "")
    )


@pytest.mark.parametrize("how", ["tap", "click"])
def test_a_double_tap_does_one_thing(phone, how):
    page, dialog = phone.page, phone.page.get_by_role("dialog")

    def twice(target, **options):
        phone.tap_twice(target, how, **options)

    twice(phone.cell("b2"))
    assert (phone.marks(), phone.notice.inner_text()) == (("b2", ""), "")
    twice(phone.button("Hint"))
    expect(phone.button("Show the square")).to_be_enabled()
    phone.press("New game")
    twice(phone.button("Play the computer"))
    assert (dialog.count(), page.locator("#second").inner_text().split()[0]) == (0, "Easy")
    for opener, name in (("Opponent and side", "Hard"), ("Choose a game", "Misère")):
        phone.press(opener)
        twice(dialog.get_by_role("button", name=name))
        expect(dialog).to_be_hidden()
        assert phone.marks() == ("", "")
    twice(phone.button("Menu"))
    twice(phone.button("Mute"))
    expect(phone.button("Mute")).to_have_attribute("aria-pressed", "true")
    twice(phone.button("Settings"))
    twice(page.get_by_text("Show the list of moves"))
    expect(page.get_by_label("Show the list of moves")).to_be_checked()
    twice(phone.button("Close"))
    assert (dialog.count(), phone.marks()) == (0, ("", ""))
    twice(phone.button("Menu"))
    twice(phone.button("Puzzles"))
    twice(phone.button("Classic 0 of 20"))
    expect(page.locator("#score")).to_contain_text("Puzzle 1 of")
    phone.press("Hint", "Show the square")
    phone.play(phone.squares("[data-advised]"))
    twice(phone.button("Next puzzle"))
    expect(page.locator("#score")).to_contain_text("Puzzle 2 of")
    expect(phone.notice).to_be_empty()


@pytest.mark.parametrize("apart", [0.1, 0.8])
def test_a_move_in_the_list_stays_under_the_finger(phone, apart):
    phone.paste("#rules=gomoku&moves=a1a2b1b2c1c2d1d2h8h9")
    phone.play("e1")
    move = phone.button("9. X h8")
    before = phone.spot_on(move)
    phone.tap_twice(move, "click", apart)
    expect(move).to_have_attribute("aria-current", "step")
    assert phone.spot_on(move) == before


@pytest.mark.parametrize("apart", [0.1, 0.8])
def test_a_second_tap_on_send_link_sends_nothing_while_the_share_sheet_is_open(new_player, apart):
    sheet = """navigator.share = () => new Promise((_, refuse) => {
        if (window.cancel) refuse(new DOMException("busy", "InvalidStateError"));
        window.cancel ??= () => refuse(new DOMException("no", "AbortError"));
    })"""
    player = new_player(before=sheet, permissions=["clipboard-write"], **PHONE)
    player.open("#opponent=link").play("b2")
    player.tap_twice(player.button("Send link"), apart=apart)
    player.page.evaluate("cancel()")
    assert "Not sent yet" in player.reload().card.inner_text()


def test_holding_undo_keeps_stepping_and_letting_go_stops(player):
    player.paste(LONG_GAME)
    player.button("Undo").hover()
    player.page.mouse.down()
    expect(player.cell("a3")).to_have_attribute("data-mark", "")
    player.page.mouse.up()
    left = player.marks()
    player.button("Redo").hover()
    player.page.mouse.down()
    player.expect_marks(16)
    player.page.mouse.up()
    assert "a3" not in left[0]
    player.press("Undo")
    player.expect_marks(15)


def test_a_tap_on_a_finished_board_is_no_error_and_rematch_is_large(phone):
    phone.play(X_WINS + " c3 a1", "tap")
    expect(phone.notice).to_be_empty()
    rematch, review = (phone.button(name).bounding_box() for name in ("Rematch", "Review"))
    assert rematch["y"] == review["y"]
    assert rematch["width"] > 2 * review["width"]
    phone.tap_twice(phone.button("Rematch"))
    assert (phone.marks(), phone.score()) == (("", ""), (1, 0, 0))


def test_back_closes_a_sheet_and_otherwise_leaves(new_player, host):
    host.sites["/"] = {"favicon.ico": b""}  # The browser asks for one beside a text file.
    player = new_player()
    player.page.goto(host.url + "licences.txt")
    dialog = player.open().page.get_by_role("dialog")
    player.choose("Menu", "Help")
    player.page.evaluate("history.back()")
    expect(dialog).to_be_hidden()
    player.play("b2")
    player.press("Menu", "Close")
    player.page.evaluate("history.back()")
    expect(player.page).to_have_url(host.url + "licences.txt")


def test_a_selection_dragged_out_of_a_sheet_leaves_it_open(player):
    dialog, mouse = player.page.get_by_role("dialog"), player.page.mouse
    player.choose("Menu", "Help")
    dialog.locator("li").first.hover()
    mouse.down()
    mouse.move(5, 5)
    mouse.up()
    expect(dialog).to_be_visible()
    mouse.click(30, 300)
    expect(dialog).to_be_hidden()


def test_a_refused_size_is_in_view_on_a_low_screen(new_player):
    player = new_player(viewport={"width": 740, "height": 300}).open()
    player.press("Choose a game")
    for label, value in (("Rows", "5"), ("Columns", "5"), ("In a row", "6")):
        player.page.get_by_label(label, exact=True).fill(value)
    player.page.keyboard.press("Enter")
    expect(player.page.get_by_text("6 in a row cannot")).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize(("rules", "least"), [("19x3-3", (44, 19)), ("3x19-3", (19, 44))])
def test_a_long_thin_board_uses_the_space(phone, rules, least):
    phone.paste(f"#rules={rules}")
    box = phone.cell("a1").bounding_box()
    assert box["width"] >= least[0]
    assert box["height"] >= least[1]
