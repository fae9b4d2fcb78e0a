"""The harness waits for the bot, so that no test depends on how fast the machine is."""

import asyncio

from bot.app.admin import downtime
from tests.bot.discord_ui.gateway.test_clocks import seconds_left


async def test_time_after_a_slow_restart_is_not_taken_for_downtime(world, monkeypatch):
    keep_time = downtime.keep_time

    async def slowly(*arguments):
        await asyncio.sleep(0.1)
        await keep_time(*arguments)

    await world.under_way(clock="live")
    monkeypatch.setattr(downtime, "keep_time", slowly)
    await world.restart(down_for=20)
    await world.settled(30)
    await world.eventually(lambda: world.client.uptime.serving.ids)
    assert await seconds_left(world) == 120
