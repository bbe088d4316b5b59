import pytest

from tests.unit.live.friends import World


@pytest.fixture
def world():
    return World()
