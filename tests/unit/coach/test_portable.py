"""Test that the coach gives the same output on all three Pythons."""

import pytest

from tests.interpreters import PAGE_PYTHONS, run_portable


@pytest.mark.parametrize("interpreter", PAGE_PYTHONS)
def test_the_coach_says_the_same_everywhere(interpreter):
    expected = run_portable("cpython", "coach_tour.py")
    assert "Oops: O at c1" in expected
    assert run_portable(interpreter, "coach_tour.py") == expected
