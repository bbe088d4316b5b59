import pytest
from hypothesis import settings

from ttt.site.build import build_site

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def site():
    return build_site()
