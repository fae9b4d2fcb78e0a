"""`health`."""

import json
import time

from bot.app.hosting import database_file, health
from bot.app.hosting.health import State
from bot.cli.failures import HostError, explain
from bot.cli.settings import load_settings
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
