import random

import pytest
from hypothesis import settings

from tests.checkouts import installed_clone
from ttt.site.build import build_site

# pytest explains a failed assertion only in test modules, unless their helpers are registered.
pytest.register_assert_rewrite("tests.browser", "tests.portable", "tests.unit")

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def seeded():
    """Seed `random`, from which the computer takes its seeds, so that each run is the same."""
    random.seed(1)


@pytest.fixture(scope="session")
def site():
    return build_site()


@pytest.fixture
def checkout(tmp_path):
    return installed_clone(tmp_path)


@pytest.fixture(scope="session")
def base_url():
    """Give no address, since each test has its own host.

    This replaces the fallback of pytest-playwright, which is deprecated.
    """
