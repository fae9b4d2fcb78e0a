"""Daily backups as one of the bot's background duties, with what the log says about them."""

import logging

from bot.app.hosting.daily_backups import DailyBackups
from bot.app.servers.server import Shards
from bot.cli.failures import explain
from bot.discord_ui.gateway.background import Duty
from bot.presenter.wording import Wording
from data.errors import StorageError, Trouble

logger = logging.getLogger(__name__)


def backup_duty(backups: DailyBackups) -> Duty[str]:
    async def due(_: Shards) -> list[str]:
        return ["the database"] if backups.is_due() else []

    async def back_up(_: str) -> None:
        try:
            if made := await backups.take():
                logger.info("the database is backed up in %s", made)
        except StorageError as error:
            logger.error("no daily backup was made. %s", _reason(error, backups))

    return Duty("back up", due, back_up)


def _reason(error: StorageError, backups: DailyBackups) -> str:
    wording = Wording(on_discord=False)
    if error.path == backups.folder.database:
        return explain(error, wording)
    key = "host.backups_full" if error.trouble is Trouble.FULL else "host.backups_unwritable"
    return wording.say(key, path=backups.folder.path)
