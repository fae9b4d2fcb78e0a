"""`restore`."""

import asyncio
from pathlib import Path

from bot.app.hosting import database_file
from bot.app.hosting.shard_claims import without_a_bot
from bot.app.startup import open_services
from bot.cli.failures import HostError
from bot.cli.settings import Settings
from bot.presenter.wording import Wording
from data.errors import StorageError, Trouble


def restore(settings: Settings, backup: Path, wording: Wording) -> None:
    database = settings.database
    try:
        if not (
            database_file.has_contents(backup) and database_file.is_another_file(backup, database)
        ):
            raise HostError("restore.no_backup", path=backup)
        with without_a_bot(database):
            if kept := database_file.replace(settings.backups, backup):
                print(wording.say("restore.kept", path=kept))
            asyncio.run(_open(settings))
    except StorageError as error:
        if error.path != backup or error.trouble is Trouble.NEWER:
            raise
        raise HostError("restore.bad_backup", path=backup) from error
    print(wording.say("restore.done", path=database, backup=backup))


async def _open(settings: Settings) -> None:
    """Opening a backup upgrades it and makes it safe to play on, as at any start."""
    async with open_services(settings.database, backups=settings.backups.path):
        pass
