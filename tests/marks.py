import pytest


def slow(*values):
    """A case of a parametrized test that runs only with --full."""
    return pytest.param(*values, marks=pytest.mark.slow)
