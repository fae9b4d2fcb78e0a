"""The `health` subcommand, and the running bot's reports that it reads."""

import asyncio
import json
import time
from contextlib import suppress
from pathlib import Path

from bot.app.hosting import database_file, health
from bot.app.hosting.health import State
from bot.cli.failures import HostError, explain
from bot.cli.settings import load_settings
from bot.discord_ui.gateway.client import Client
from bot.presenter.wording import Family, Wording
from data.errors import StorageError

STATES = Family("health.", State)


def report(wording: Wording, as_json: bool) -> bool:
    """True if all is well."""
    try:
        settings = load_settings()
        found = health.check(
            settings.database, settings.shard_count, settings.shard_ids, time.time()
        )
        if found.state is State.NOT_RUNNING:
            database_file.refuse_unsafe_start(settings.backups)
        message = wording.say(STATES[found.state], path=settings.database)
    except (HostError, StorageError) as error:
        found, message = health.Health(State.NOT_RUNNING, 0), explain(error, wording)
    healthy = found.state is State.HEALTHY
    facts = {"healthy": healthy, **found._asdict(), "message": message}
    print(json.dumps(facts) if as_json else message)
    return healthy


async def keep_reporting(client: Client, path: Path) -> None:
    """A task of its own, since one thing that it reports is that background work has stopped."""
    while True:
        serving = client.uptime.serving
        wanted = client.shard_ids or range(client.shard_count or 1)
        # A ban has a state of its own.
        can_send = client.poster.traffic.banned or await client.poster.can_send()
        report = health.Report(
            at=time.time(),
            connected=set(wanted) <= set(serving.ids) and can_send,
            banned=client.poster.traffic.banned,
            writing=not client.uptime.stalled,
            oldest_job=client.runner.longest_wait,
        )
        # The last report then grows old, which says as much.
        with suppress(OSError):
            await asyncio.to_thread(report.write, path)
        await asyncio.sleep(health.REPORT_SECONDS)
