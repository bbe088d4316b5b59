"""Mangles a link and the save in argv[1], seeded. Prints how many opened and were refused."""

import sys

from ttt.engine.dice import Dice
from ttt.match.link import link_from, read_fields
from ttt.match.save import DamagedSaveError, NewerSaveError, read_save, write_save

ROUNDS = 1500
SAVE = " ".join(sys.argv[1].split())
LINK = "#rules=4x5-4&moves=b2a1c3d4&opponent=link&you=X&game=1x4fz0q"
PIECES = list('%&=#-+,.:"\\[]{} 0129abxoXé²İ\0\u202e😀')
PIECES += ["%ff", "%c3", "%00", "%ed%a0%80", "\\ud800", "null", "true", "1e999", "9" * 30, "[]"]


def mangled(text, dice):
    for _ in range(1 + dice.below(2)):
        start = dice.below(len(text))
        piece = PIECES[dice.below(len(PIECES))] if dice.chance(70) else ""
        text = text[:start] + piece + text[start + dice.below(4) :]
    return text


def try_link(fragment):
    match = read_save(SAVE)
    before = write_save(match)
    try:
        match.open_link(link_from(read_fields(fragment)))
    except ValueError as error:
        assert str(error).endswith("."), repr(error)
        assert write_save(match) == before
        return False
    assert read_save(write_save(match)).game.moves == match.game.moves
    return True


def try_save(text):
    try:
        match = read_save(text)
    except (DamagedSaveError, NewerSaveError):
        return False
    match.open_link(link_from(read_fields("#opponent=link&moves=a1")))
    assert read_save(write_save(match)).score() == match.score()
    return True


for name, original, attempt in (("links", LINK, try_link), ("saves", SAVE, try_save)):
    outcomes = [attempt(mangled(original, Dice(seed))) for seed in range(ROUNDS)]
    print(name, outcomes.count(True), outcomes.count(False))
