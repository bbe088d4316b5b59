"""Give the page mangled links, saves and files, from fixed seeds.

The argument is a save of format 1. The script prints how many inputs were accepted and how many
refused. An error in the page's own code is raised.
"""

import json
import sys

from devices import SAVE, FakeDevice, Window

from ttt.engine.dice import Dice

ROUNDS = 150
OLD = " ".join(sys.argv[1].split()).replace('"analysis": true', '"analysis": false')
OLD = OLD.replace('"hard"', '"human"')
LINK = "#v=2&rules=4x5-4&moves=b2a1c3d4&opponent=link&you=X&game=1x4fz0q&o=Zo-c3-ab&tags=a-b&end=1"
PIECES = list('%&=#-+,.:"\\[]{} 0129abxoXé²İ\0\u202e😀')
PIECES += ["%ff", "%c3", "%00", "%ed%a0%80", "\\ud800", "null", "true", "1e999", "9" * 30, "[]"]


def mangled(text, dice):
    for _ in range(1 + dice.below(2)):
        start = dice.below(len(text))
        piece = PIECES[dice.below(len(PIECES))] if dice.chance(70) else ""
        text = text[:start] + piece + text[start + dice.below(4) :]
    return text


def window_with(stored):
    device = FakeDevice()
    device.stored.update(stored)
    return Window(device)


STORED = window_with({SAVE: OLD}).do("link", LINK).do("play", "a4").device.stored
FILE = window_with(STORED).do("download").host.file


def use(window):
    """Check that every game can be listed, opened and shared, and that a reload changes nothing."""
    window.do("games")
    for game_id in window.app.scene.library.ids():
        window.do("resume", game_id).do("share")
    history = window.page.history
    assert window.reload().page.history == history, (window.page.history, history)


def try_link(dice):
    window = window_with(STORED).do("link", mangled(LINK, dice))
    notice = window.page.notice.text
    if notice:
        assert notice.endswith(".") and window.device.stored == STORED, notice
    else:
        use(window)
    return not notice


def try_stored(stored, dice):
    key = sorted(stored)[dice.below(len(stored))]
    window = window_with(dict(stored, **{key: mangled(stored[key], dice)}))
    use(window)
    return "damaged" not in json.dumps(list(window.device.stored))


def try_file(dice):
    window = window_with({}).do("games")
    window.host.file = mangled(FILE, dice)
    if window.do("load").page.sheet.problem:
        assert not window.device.stored, window.device.stored
        return False
    if "yours" in window.page.sheet.title:
        window.do("own_file", "yes")
    use(window)
    return True


for name, attempt in (
    ("links", try_link),
    ("old", lambda dice: try_stored({SAVE: OLD}, dice)),
    ("new", lambda dice: try_stored(STORED, dice)),
    ("files", try_file),
):
    outcomes = [attempt(Dice(seed)) for seed in range(ROUNDS)]
    print(name, outcomes.count(True), outcomes.count(False))
