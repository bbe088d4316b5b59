import pytest
from hypothesis import settings

from tests.checkouts import installed_clone
from ttt.site.build import build_site

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def site():
    return build_site()


@pytest.fixture
def checkout(tmp_path):
    return installed_clone(tmp_path)


@pytest.fixture(scope="session")
def base_url():
    """None, since each test has its own host. pytest-playwright's fallback is deprecated."""
