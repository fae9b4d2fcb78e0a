import pytest

from tests.bot.web.chromium import launched
from tests.bot.web.visiting import Site


@pytest.fixture
async def site(world):
    site = Site(world)
    await site.start()
    yield site
    await site.close()


@pytest.fixture
async def chromium():
    """An error in a page's script fails the test."""
    async with launched() as chromium:
        yield chromium
    assert chromium.errors == []
