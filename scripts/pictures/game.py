"""Draw the pictures of the game's page. Each `draw_` function returns a PNG."""

import subprocess

from playwright.sync_api import Page

from scripts.pictures.camera import LAPTOP, PHONE, Camera, captioned, image_of
from ttt.site.checkout import ROOT
from ttt.site.preview import HEIGHT, WIDTH

_ABOUT_TO_WIN = "#opponent=medium&moves=b2b1a1c3a3a2"
_ULTIMATE = "#rules=ultimate&moves=f4g3c8g4a1b2d4c3g8b5e4f3h8c9i8h5a2b6"
_GAMES = {
    "Classic": "#moves=b2b1a1c3a3a2c1",
    "Infinite": "#rules=infinite&moves=a1b2b1c1a3a2",
    "Misère": "#rules=misere&moves=b2a1c3b1a3",
    "Four in a row": "#rules=gravity&moves=c6d6d5e6f6e5e4f5b6f4f3",
    "Ultimate": _ULTIMATE,
    "Gomoku": "#rules=gomoku&moves=h8h7i7g9j8i8g6j9i9k10l11k9j7k8k7l7j6j5i6h6",
}
_LOST_CLASSIC = "#opponent=medium&moves=b1b2a1c1c3a3"
_LOST_GRAVITY = (
    "#rules=gravity&opponent=hard&moves=b6e6d6b5c6a6e5c5c4d5a5d4c3c2g6d3d2b4d1e4b3c1g5g4g3f6f5f4"
)
_STUDY = "#v=2&rules=ultimate&moves=f4g3c8g4a1b2d4c3g8b5e4f3h8c9i8h5a2b6&at=12&study=1&end=1"
_EXAMPLE_SITE = "https://example.org/ttt/"
_PRINT_QR_CODE = """import { renderSVG } from "uqr";
console.log(renderSVG(process.argv[1], { border: 4 }));"""
# These leave room for a phone's frame and caption.
_SCREEN_WIDTH, _SCREEN_HEIGHT = PHONE["width"] + 20, PHONE["height"] + 56


def draw_screenshot(camera: Camera) -> bytes:
    """Show the first screen, a win amid its confetti, and ultimate in the dark theme."""
    phones = image_of(camera.open(scale=2)) + image_of(_won_game(camera), at_ms=800)
    phones += image_of(camera.open(_ULTIMATE, scale=2, is_dark=True))
    return camera.compose(phones, 3 * PHONE["width"] + 40, PHONE["height"])


def draw_preview(camera: Camera) -> bytes:
    """Show a won board and the game's name, for chat apps to put beside a link."""
    board = image_of(_won_game(camera), "#frame", HEIGHT - 110)
    words = "<div><h1>Tic-tac-toe</h1>Tap to play.<br>No account, no ads.</div>"
    return camera.compose(board + words, WIDTH, HEIGHT)


def draw_games(camera: Camera) -> bytes:
    """Show a board of each of the six games."""
    boards = [
        captioned(title, image_of(camera.open(link, scale=2), "#frame", 250), is_screen=False)
        for title, link in _GAMES.items()
    ]
    return camera.compose("".join(boards), 860, 620)


def draw_invite(camera: Camera) -> bytes:
    """Show the three steps by which Ann invites a friend to a live game."""
    host = camera.open()
    host.click("#names")
    host.get_by_label("Your name").fill("Ann")
    _press(host, "Save")
    host.click("#far")
    host.wait_for_selector('[data-do="go_live"]')
    steps = [captioned("1. Press Invite", image_of(host))]
    _press(host, "Invite")
    host.wait_for_selector("#code svg")
    fragment = host.input_value("#link-text").removeprefix(camera.site)
    _show_link(host, _EXAMPLE_SITE + fragment)
    steps.append(captioned("2. Send the link", image_of(host)))
    guest = camera.open(fragment)
    guest.wait_for_selector('[data-do="go_live"]')
    steps.append(captioned("3. Your friend presses Join", image_of(guest)))
    return camera.compose("".join(steps), 3 * _SCREEN_WIDTH + 20, _SCREEN_HEIGHT)


def draw_review(camera: Camera) -> bytes:
    """Show the review of a lost game on 3×3, and of one in Four in a row."""
    screens = []
    for title, link in (("On 3×3", _LOST_CLASSIC), ("On a bigger board", _LOST_GRAVITY)):
        page = camera.open(link)
        _press(page, "Review")
        page.wait_for_selector('[data-do="show_why"]')
        page.get_by_text("First look").wait_for(state="hidden")
        screens.append(captioned(title, image_of(page)))
    return camera.compose("".join(screens), 2 * _SCREEN_WIDTH + 20, _SCREEN_HEIGHT)


def draw_study(camera: Camera) -> bytes:
    """Show a study of ultimate on a wide screen, once its analysis has ended."""
    page = camera.open(_STUDY, LAPTOP)
    page.wait_for_selector('#lead-state:text-matches("Stopped|Proved")')
    return page.screenshot()


def _press(page: Page, label: str) -> None:
    page.get_by_role("button", name=label, exact=True).click()


def _won_game(camera: Camera) -> Page:
    """Play the winning move on the page, since a link to a finished game throws no confetti."""
    page = camera.open(_ABOUT_TO_WIN, scale=2)
    page.locator("#board button").nth(2).click()
    page.wait_for_selector("#confetti i", state="attached")
    return page


def _show_link(page: Page, link: str) -> None:
    """Replace the invitation's text and QR code, which hold the address of the local server."""
    command = ["node", "--input-type=module", "--eval", _PRINT_QR_CODE, link]
    code = subprocess.check_output(command, cwd=ROOT, text=True)
    page.wait_for_timeout(2000)  # The page draws again when the relay answers.
    page.locator("#code").evaluate("(button, code) => { button.innerHTML = code }", code)
    page.locator("#link-text").evaluate("(box, link) => { box.value = link }", link)
