import logging

import pytest

from bot.discord_ui.commands import COMMANDS
from bot.discord_ui.interactions import intake
from tests.bot.discord_ui.world import World
from tests.fake_discord.server import FakeDiscord
from tests.forking import fork_workers

PATIENCE = 10

_definitions = {}


@pytest.fixture(autouse=True)
def unhurried(monkeypatch):
    """Stretches Discord's deadline and the bot's deferral alike, so that a busy machine changes no
    answer. A test that wants a deferral sets `DEFER_AFTER` to 0."""
    monkeypatch.setattr(FakeDiscord, "patience", PATIENCE)
    monkeypatch.setattr(intake, "DEFER_AFTER", PATIENCE * intake.DEFER_AFTER)


def translate_once(command, monkeypatch):
    """Translating the commands is a third of a bot's start, and always gives the same result."""
    translate = command.get_translated_payload

    async def remembered(tree, translator):
        if command not in _definitions:
            _definitions[command] = await translate(tree, translator)
        return dict(_definitions[command])

    monkeypatch.setitem(vars(command), "get_translated_payload", remembered)


@pytest.fixture
async def world(new_database, monkeypatch, caplog):
    """The real client against the fake. A broken limit or a logged bug fails the test."""
    fork_workers(monkeypatch)
    for command in COMMANDS:
        translate_once(command, monkeypatch)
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
