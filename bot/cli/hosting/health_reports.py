"""The running bot's reports, which `health` reads."""

import asyncio
import time
from contextlib import suppress
from pathlib import Path

from bot.app.hosting import health
from bot.discord_ui.gateway.client import Client


async def keep_reporting(client: Client, path: Path) -> None:
    """A task of its own, since one thing that it reports is that background work has stopped."""
    while True:
        serving = client.uptime.serving
        wanted = client.shard_ids or range(client.shard_count or 1)
        report = health.Report(
            at=time.time(),
            connected=set(wanted) <= set(serving.ids),
            banned=client.poster.traffic.banned,
            writing=not client.uptime.stalled,
            oldest_job=client.runner.longest_wait,
        )
        # The last report then grows old, which says as much.
        with suppress(OSError):
            await asyncio.to_thread(report.write, path)
        await asyncio.sleep(health.REPORT_SECONDS)
