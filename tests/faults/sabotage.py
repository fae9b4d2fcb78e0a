"""Starts the bot with one safeguard taken out: `python -m tests.faults.sabotage NAME URL run`."""

import asyncio
import sys

from bot.app.matches import delivery
from data import log
from tests.fake_discord import launch


def no_reposting():
    delivery.behind = lambda *_: asyncio.sleep(0, [])


def log_apart_from_state():
    append = log.append

    async def committed_first(db, *arguments):
        appended = await append(db, *arguments)
        await db.run("COMMIT")
        await asyncio.sleep(0.2)
        await db.write("BEGIN IMMEDIATE")
        return appended

    log.append = committed_first


if __name__ == "__main__":
    globals()[sys.argv.pop(1)]()
    sys.exit(launch.main())
