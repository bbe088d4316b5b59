"""Give each test a relay of its own."""

import pytest

from tests.unit.remote.friends import World


@pytest.fixture
def world():
    return World()
