"""How the page keeps its save. This part of ttt/web needs no browser."""

from tests.unit.match.sittings import board, match_after
from ttt.match.match import Match
from ttt.web.saves import Saves

NEWER = '{"version": 2}'


class Storage(dict):
    saveKey = "save"  # noqa: N815
    full = False

    def canStore(self):  # noqa: N802
        return True

    def readStored(self, key, limit):  # noqa: N802
        return self.get(key, "")

    def writeStored(self, key, text):  # noqa: N802
        if not self.full:
            self[key] = text
        return not self.full

    def setAside(self, key):  # noqa: N802
        if not self.full:
            self["aside"] = self.pop(key)
        return not self.full


def test_a_mere_visit_stores_nothing():
    storage = Storage()
    Saves(storage).save(Match())
    assert storage == {}


def test_a_tab_loads_only_what_another_has_written():
    storage = Storage()
    first, second = Saves(storage), Saves(storage)
    first.save(match_after("b2"))
    assert (first.load(), board(second.load()), second.load()) == (None, "b2", None)


def test_a_damaged_save_is_set_aside_and_play_goes_on():
    storage = Storage(save="damaged")
    saves = Saves(storage)
    assert saves.load() is None
    assert "damaged" in saves.take_problem()
    saves.save(match_after("b2"))
    assert (board(Saves(storage).load()), storage["aside"]) == ("b2", "damaged")


def test_a_damaged_save_that_cannot_be_copied_is_not_overwritten():
    storage = Storage(save="damaged")
    saves = Saves(storage)
    storage.full = True
    saves.load()
    storage.full = False
    saves.save(match_after("b2"))
    assert storage == {"save": "damaged"}
    assert "will be lost" in saves.take_problem()


def test_a_newer_save_stays_where_its_release_will_look():
    storage = Storage(save=NEWER)
    saves = Saves(storage)
    assert saves.load() is None
    assert "newer version" in saves.take_problem()
    saves.save(match_after("b2"))
    later = Saves(storage)
    assert (board(later.load()), later.take_problem(), storage["save"]) == ("b2", "", NEWER)
