import logging

import pytest

from tests.bot.discord_ui.world import World
from tests.fake_discord.server import FakeDiscord


@pytest.fixture
async def world(new_database, monkeypatch, caplog):
    """The real client against the fake. A broken limit or a logged bug fails the test."""
    async with FakeDiscord() as fake:
        fake.point_client_here()
        world = World(fake, new_database, monkeypatch)
        await world.start()
        yield world
        await world.stop()
    assert fake.violations == []
    assert world.expects_retries or fake.retried_refusals == []
    errors = [r for r in caplog.get_records("call") if r.levelno >= logging.ERROR]
    assert world.expects_errors or errors == []
