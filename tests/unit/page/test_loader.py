"""Test features that arrive late while the player goes on tapping."""

import pytest

from tests.unit.page.visitor import Visitor, at_every_point


@pytest.mark.parametrize("closes", [False, True])
def test_the_sheet_asked_for_last_has_the_last_word(closes):
    for me in at_every_point("", ("open", "rules"), ("open", "rules")):
        me.app.do("open", "menu")
        me.run_until(lambda me=me: me.page.sheet)
        assert me.page.sheet.title == "Menu"
        if closes:
            assert me.do("close").page.sheet is None
        else:
            assert me.settle().page.sheet.title == "Menu"


def test_the_study_sheet_fetches_the_engine_ahead_and_keeps_quiet_if_that_fails():
    me, analysis = Visitor().do("open", "menu"), "ttt.web.study.analysis"
    assert analysis not in me.host.fetched
    me.host.missing = [analysis]
    me.do("open", "study")
    assert analysis in me.host.fetched
    assert (me.page.sheet.problem, me.page.notice.text) == ("", "")
    me.host.missing = []
    assert me.do("toggle", "analysis").page.outlook.choices
