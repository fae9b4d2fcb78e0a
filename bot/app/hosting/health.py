"""Whether the processes on a database are well, by the reports that they leave beside it."""

import json
from collections.abc import Sequence
from enum import StrEnum, auto
from math import lcm
from pathlib import Path
from typing import NamedTuple

from bot.app.hosting import shard_claims
from bot.app.hosting.shard_claims import Claim

REPORT_SECONDS = 1
SILENT_AFTER = 10
OVERDUE_AFTER = 600
"""A backup or a search for a puzzle may rightly take minutes."""


class State(StrEnum):
    """The gravest first."""

    NOT_RUNNING = auto()
    SHARDS_MISSING = auto()
    SILENT = auto()
    DISCONNECTED = auto()
    BANNED = auto()
    NOT_WRITING = auto()
    BEHIND = auto()
    HEALTHY = auto()


class Report(NamedTuple):
    at: float
    connected: bool
    banned: bool
    writing: bool
    """Whether the heartbeat, written every 5 seconds, is succeeding."""
    oldest_job: float
    """This is how many seconds the oldest job has been waiting or running."""

    def write(self, path: Path) -> None:
        partial = path.with_suffix(".partial")
        partial.write_text(json.dumps(self._asdict()))
        partial.replace(path)

    @property
    def state(self) -> State:
        faults = {
            State.DISCONNECTED: not self.connected,
            State.BANNED: self.banned,
            State.NOT_WRITING: not self.writing,
            State.BEHIND: self.oldest_job > OVERDUE_AFTER,
        }
        return next((state for state, found in faults.items() if found), State.HEALTHY)


class Health(NamedTuple):
    state: State
    processes: int
    connected: bool = False
    database_writable: bool = False
    background_current: bool = False


def check(database: Path, count: int | None, ids: Sequence[int] | None, now: float) -> Health:
    """Returns the health of the processes that serve these shards, or all shards with no `ids`."""
    wanted = Claim.of(count, ids)
    living = {path: c for path, c in shard_claims.living(database).items() if c.overlaps(wanted)}
    if not living:
        return Health(State.NOT_RUNNING, 0)
    if not _is_covered(wanted, list(living.values())):
        return Health(State.SHARDS_MISSING, len(living))
    reports = [report for path in living if (report := _recent(path, now))]
    if len(reports) < len(living):
        return Health(State.SILENT, len(living))
    return Health(
        min((each.state for each in reports), key=list(State).index),
        len(living),
        all(each.connected and not each.banned for each in reports),
        all(each.writing for each in reports),
        all(each.writing and each.oldest_job <= OVERDUE_AFTER for each in reports),
    )


def _is_covered(wanted: Claim, claims: list[Claim]) -> bool:
    period = lcm(wanted.shard_count, *(each.shard_count for each in claims))
    return all(
        any(key % each.shard_count in each.ids for each in claims)
        for shard in wanted.ids
        for key in range(shard, period, wanted.shard_count)
    )


def _recent(path: Path, now: float) -> Report | None:
    try:
        report = Report(**json.loads(path.read_text()))
    except (OSError, ValueError, TypeError):
        return None
    return report if abs(now - report.at) <= SILENT_AFTER else None
