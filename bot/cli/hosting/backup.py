"""The `backup` and `restore` subcommands, and the running bot's daily backups."""

import asyncio
import logging
import os
from pathlib import Path

from bot.app.hosting import database_file
from bot.app.hosting.daily_backups import DailyBackups
from bot.app.hosting.shard_claims import without_a_bot
from bot.app.startup import open_services
from bot.cli.failures import HostError, explain
from bot.cli.settings import Settings
from bot.presenter.wording import Wording
from data.errors import StorageError, Trouble


def back_up(database: Path, place: str, wording: Wording) -> None:
    # An emptied database must not take the place of a good backup.
    if not database_file.has_contents(database):
        raise HostError("host.no_database", path=database)
    target = Path(place)
    try:
        if target.is_dir() or place.endswith(("/", os.sep)):
            target /= database_file.dated_name()
        if not database_file.may_overwrite(database, target):
            raise HostError("host.backup_in_the_way", path=target)
        if database_file.would_lose(database, target):
            raise HostError("host.backup_worth_keeping", path=target)
        database_file.back_up(database, target)
    except OSError as error:
        raise HostError("host.unwritable_file", path=target, cause=error.strerror) from error
    except StorageError as error:
        if error.path != target:
            raise
        key = "host.unwritable_file" if error.trouble is Trouble.BAD_PATH else "host.backup_failed"
        raise HostError(key, path=target, **error.facts) from error
    print(wording.say("host.backed_up", path=target))


LOOK_SECONDS = 5

logger = logging.getLogger(__name__)


async def keep_backing_up(backups: DailyBackups) -> None:
    """Takes the daily backups. This is no job, since it must not depend on the database."""
    while True:
        await back_up_if_due(backups)
        await asyncio.sleep(LOOK_SECONDS)


async def back_up_if_due(backups: DailyBackups) -> None:
    try:
        if backups.is_due() and (made := await backups.take()):
            logger.info("the database is backed up in %s", made)
    except StorageError as error:
        logger.error("no daily backup was made. %s", _reason(error, backups))
    except Exception:
        logger.exception("no daily backup was made")


def _reason(error: StorageError, backups: DailyBackups) -> str:
    wording = Wording(on_discord=False)
    if error.path == backups.folder.database:
        return explain(error, wording)
    key = "host.backups_full" if error.trouble is Trouble.FULL else "host.backups_unwritable"
    return wording.say(key, path=backups.folder.path)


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
    """Opens a restored database, which upgrades it and makes it safe to play on."""
    async with open_services(settings.database, backups=settings.backups.path):
        pass
