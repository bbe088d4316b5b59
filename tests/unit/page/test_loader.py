"""Features arrive late, and the player goes on tapping meanwhile."""

import pytest

from tests.unit.page.visitor import Visitor


def let_tasks_run(me, turns):
    for _ in range(turns):
        for task in list(me.tasks):
            try:
                task.send(None)
            except StopIteration:
                me.tasks.remove(task)


@pytest.mark.parametrize("first_gap", range(4))
@pytest.mark.parametrize("second_gap", range(4))
@pytest.mark.parametrize("closes", [False, True])
def test_the_sheet_asked_for_last_has_the_last_word(first_gap, second_gap, closes):
    me = Visitor()
    for sheet, turns in (("rules", first_gap), ("rules", second_gap), ("menu", 0)):
        me.app.do("open", sheet)
        let_tasks_run(me, turns)
    while me.tasks and not me.page.sheet:
        let_tasks_run(me, 1)
    assert me.page.sheet.title == "Menu"
    if closes:
        assert me.do("close").page.sheet is None
    else:
        assert me.settle().page.sheet.title == "Menu"
