"""Starts the bot with one safeguard taken out: `python -m tests.faults.sabotage NAME URL run`."""

import asyncio
import sys
from dataclasses import replace

from bot.app import schedule
from data import log
from tests.fake_discord import launch


def no_reposting():
    agenda = schedule.agenda

    async def without_boards(*arguments):
        return replace(await agenda(*arguments), behind=[])

    schedule.agenda = without_boards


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
