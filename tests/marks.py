import pytest


def slow(*values):
    """Mark one case of a parametrized test to run only with --full."""
    return pytest.param(*values, marks=pytest.mark.slow)
