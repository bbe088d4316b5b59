"""Test the choice of a language, and what does and does not change with it."""

import re
from functools import partial

import pytest
from playwright.sync_api import expect

from tests.browser.hosts import RunningServer, on
from tests.browser.player import AXE, START_MS, PagePlayer
from tests.browser.tour import take
from tests.checkouts import edit
from tests.languages import add_language
from tests.marks import slow
from ttt.site.build import build_site
from ttt.site.dev import checkout_lookup
from ttt.site.serve import SiteHandler

PHONE = {"viewport": {"width": 320, "height": 568}, "has_touch": True}
BOXES = "all => all.map(each => each.getBoundingClientRect().toJSON())"
NO_STORAGE = """for (const name of ["localStorage", "sessionStorage"]) {
    Object.defineProperty(window, name, {get() { throw new DOMException("", "SecurityError"); }});
}"""


def expect_language(player, code, direction="ltr"):
    expect(player.html).to_have_attribute("lang", code, timeout=START_MS)
    player.wait_until_ready()
    assert player.html.evaluate("html => getComputedStyle(html).direction") == direction


def choose(player, code):
    for step in ("open menu", "open settings", f"language {code}"):
        take(player, step)


def languages_fetched(host):
    return set(re.findall(r"language-([a-z]+)-", " ".join(host.requests)))


def test_the_address_chooses_and_only_that_language_is_fetched_and_kept(new_player, host):
    player = new_player().open("?lang=ES_mx#moves=b2")
    expect_language(player, "es")
    expect(player.page).to_have_title("Tres en raya")
    player.wait_until_offline_ready()
    assert languages_fetched(host) == {"es"}
    host.stop()
    player.reload().press("Pista")
    expect(player.card).to_contain_text("casilla")


def test_the_menus_choice_keeps_the_game_and_is_remembered(player, host):
    player.play("b2")
    choose(player, "ru")
    expect_language(player, "ru")
    assert (player.marks(), player.page.url) == (("b2", ""), host.url)
    expect(player.new_tab().status).to_contain_text("Ход O")
    expect_language(player.new_tab("?lang=fr"), "fr")
    expect_language(player.new_tab(), "ru")
    choose(player, "en")
    expect_language(player, "en")


def test_without_storage_the_choice_goes_in_the_address(new_player):
    player = new_player(before=NO_STORAGE).open()
    player.play("b2")
    choose(player, "fr")
    expect_language(player, "fr")
    assert player.marks() == ("b2", "")
    assert "?lang=fr" in player.page.url


def test_a_first_visit_is_in_english_with_an_offer_that_takes_one_tap(new_player):
    player = new_player(before=AXE.read_text("utf-8"), locale="ar-EG", **PHONE).open()
    expect_language(player, "en")
    offer = player.button("العب بالعربية")
    expect(offer).to_be_in_viewport(ratio=1)
    assert player.page.evaluate("axe.run()")["violations"] == []
    player.tap_twice(offer)
    expect_language(player, "ar", "rtl")
    expect(player.page.locator("#language-offer")).to_be_hidden()
    assert player.marks() == ("", "")


def test_an_offer_that_is_declined_stays_away(new_player, host):
    assert new_player(locale="de-DE").open().page.locator("#language-offer").is_hidden()
    assert languages_fetched(host) == set()
    player = new_player(locale="zh-CN").open()
    player.press("不用了")
    expect(player.reload().page.locator("#language-offer")).to_be_hidden()


def test_an_offer_gives_way_to_a_hint_and_can_be_taken_offline(new_player, host, watch):
    watch.allow_errors()
    player = new_player(locale="fr-FR").open()
    offer = player.page.locator("#language-offer button").first
    player.press("Hint")
    expect(offer).to_be_hidden()
    player.wait_until_offline_ready()
    expect(player.reload().page.locator("#language-offer")).to_be_visible()
    host.stop()
    offer.click()
    expect_language(player, "fr")
    choose(player, "en")
    expect_language(player, "en")


@pytest.mark.parametrize(("code", "direction"), [("en", "ltr"), ("ar", "rtl")])
def test_a_name_does_not_turn_its_row_round(new_player, code, direction):
    player = new_player().open(f"?lang={code}#moves=b2")
    take(player, "open names")
    player.page.locator("form.names input").first.fill("ليلى" if code == "en" else "Anne")
    player.page.keyboard.press("Enter")
    for step in ("open menu", "games"):
        take(player, step)
    title = player.page.locator("#sheet-rows").get_by_text(re.compile("ليلى|Anne")).first
    expect(title).to_have_css("direction", direction)


def test_a_shared_link_has_no_language(new_player):
    player = new_player().open("?lang=fr#moves=b2")
    player.press("Partager")
    expect(player.page.locator("#link-text")).to_have_value(re.compile(r"^[^?]*#.*moves=b2"))


def test_an_unknown_or_lost_language_is_explained_in_english(new_player, host, watch):
    watch.allow("404")
    player = new_player().open("?lang=<b>x")
    expect(player.notice).to_contain_text("no language “<b>x” here. Choose from en, ar, es")
    host.quirks.append(on("es.js", lambda reply: reply.become(404)))
    choose(player, "es")
    expect(player.page.locator("#sheet-problem")).to_contain_text("did not arrive")
    expect(player.open("?lang=es").notice).to_contain_text("The translation did not arrive")
    expect_language(player, "en")


def test_a_failed_start_is_explained_in_the_language(new_player, host, watch):
    watch.allow_errors()
    host.quirks.append(on(".wasm", lambda reply: reply.become(404)))
    player = new_player()
    player.page.goto(player.url + "?lang=ru")
    expect(player.notice).to_contain_text("На сайте нет файла micropython.wasm (ошибка 404).")
    expect(player.button("Ещё раз")).to_be_visible()


@pytest.mark.parametrize("python", ["micropython", slow("pyodide")])
def test_plural_forms(new_player, host, python):
    player = PagePlayer(new_player().page, host.url, python)
    player.url = f"{host.url}?lang=ru&python={python}"
    player.open()
    for count in (1, 2, 5, 11, 21):
        squares = [f"{'abcde'[at % 5]}{1 + at // 5 * 2}" for at in range(count)]
        player.paste(f"#rules={10 + count % 9}x{count % 2 + 10}-6&moves={''.join(squares)}")
    take(player, "open menu")
    take(player, "games")
    for said in ("1 ход\n", "2 хода\n", "5 ходов\n", "11 ходов\n", "21 ход\n"):
        expect(player.page.locator("#sheet-rows")).to_contain_text(
            re.compile(f"· {said}"), use_inner_text=True
        )


def test_chinese_has_no_space_between_sentences(new_player):
    player = new_player().open("?lang=zh#moves=a1a2b1b2")
    player.press("提示", "显示格子")
    expect(player.card).to_have_text("下在右上发光的格子。这样就赢了！")


def test_what_a_catalogue_lacks_is_said_in_english(new_player, own_server, checkout):
    german = {"Undo": "Zurück", "Redo": "", "Hint": "Tipp", "{mark} wins": "{wer} gewinnt"}
    add_language(checkout, "de", german | {"{mark} to move": "{mark} ist dran"})
    edit(checkout / "locales/de.po", 'msgid "Hint"', '#, fuzzy\nmsgid "Hint"')
    for lookup in (checkout_lookup(checkout), build_site(root=checkout).get):
        origin = own_server(RunningServer(partial(SiteHandler, lookup))).origin
        player = new_player(origin + "/?lang=de").open("#moves=a1a2b1")
        expect(player.page.locator("#actions")).to_have_text("Zurück Redo New game Hint Share")
        expect(player.status).to_contain_text("O ist dran")
        player.play("b2 c1")
        expect(player.status).to_contain_text("X wins")


def test_arabic_mirrors_the_layout_but_not_the_board_or_the_arrows(new_player):
    def look(code):
        player = new_player(reduced_motion="reduce", **PHONE).open(f"?lang={code}#moves=a1a2b2a3c3")
        player.cell("a1").press("ArrowRight")
        expect(player.cell("b1")).to_be_focused()
        board = player.page.locator("#board button, #letters i, #lines *").evaluate_all(BOXES)
        return board, player.page.locator("#undo").bounding_box()["x"]

    (english, undo_x), (arabic, arabic_undo_x) = look("en"), look("ar")
    assert arabic == english
    assert undo_x < 160 <= arabic_undo_x


@pytest.mark.parametrize(
    ("letters", "question"), [("ягрд", ","), ("ζθηλ", "?"), ("ئعام", "؟")], ids=["ru", "el", "ar"]
)
def test_shortcuts_on_other_keyboards(new_player, letters, question):
    player = new_player().open("#moves=b2a1")

    def press(key, code, **held):
        player.cell("c3").dispatch_event("keydown", {"key": key, "code": code, **held})

    press(letters[0], "KeyZ", ctrlKey=True)
    player.expect_marks(1)
    press(letters[1], "KeyU")
    player.expect_marks(0)
    press(letters[2], "KeyH")
    expect(player.button("Show the square")).to_be_visible()
    press(letters[3], "KeyL")
    expect(player.page.locator("#speech")).to_contain_text("No move")
    press(question, "Slash", shiftKey=True)
    expect(player.page.get_by_role("dialog", name="Help")).to_be_visible()


def test_other_digits_and_a_browsers_translator(player):
    player.press("Choose a game")
    for label, digit in (("Rows", "٥"), ("Columns", "５"), ("In a row", "٤")):
        player.page.get_by_label(label, exact=True).fill(digit)
    player.page.keyboard.press("Enter")
    expect(player.page.locator("#rules-name")).to_have_text("5×5, 4 in a row")
    player.play("b2 b2")
    player.press("Opponent and side")
    expect(player.page.get_by_role("dialog")).to_be_visible()
    alone = player.page.get_by_text(re.compile(r"^([XOa-e]|b2)$"))
    assert set(alone.evaluate_all("all => all.map(one => one.translate)")) == {False}
