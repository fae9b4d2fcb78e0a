import pytest

from tests.bot.discord_ui.tournaments.event import Event


@pytest.fixture
def event(world):
    return Event(world)
