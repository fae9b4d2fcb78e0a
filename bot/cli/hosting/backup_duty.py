"""The running bot's daily backups, with what the log says about them."""

import asyncio
import logging

from bot.app.hosting.daily_backups import DailyBackups
from bot.cli.failures import explain
from bot.presenter.wording import Wording
from data.errors import StorageError, Trouble

LOOK_SECONDS = 5

logger = logging.getLogger(__name__)


async def keep_backing_up(backups: DailyBackups) -> None:
    """It is no job, since it belongs to no server and must not depend on the database."""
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
