"""`backup`."""

import os
from pathlib import Path

from bot.app.hosting import database_file
from bot.cli.failures import HostError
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
