"""Features arrive late, and the player goes on tapping meanwhile."""

import pytest

from tests.unit.page.machine import run
from tests.unit.page.visitor import Visitor


@pytest.mark.parametrize("first_gap", range(4))
@pytest.mark.parametrize("second_gap", range(7))
@pytest.mark.parametrize("closes", [False, True])
def test_the_sheet_asked_for_last_has_the_last_word(first_gap, second_gap, closes):
    me = Visitor()
    for sheet, turns in (("rules", first_gap), ("rules", second_gap), ("menu", 0)):
        me.app.do("open", sheet)
        run(me, turns)
    while me.tasks and not me.page.sheet:
        run(me, 1)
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
