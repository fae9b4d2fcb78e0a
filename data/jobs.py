"""The table of jobs: what is due, about what, and when."""

import json
from collections.abc import Iterable
from enum import Enum
from typing import NamedTuple

from data.club.servers import ShardSet, on
from data.storage.database import Reader, Transaction

PARKED = float("inf")
"""The time of a job that waits for its server's permissions to change."""

DUE_AT_ONCE = 200
"""The most jobs of one kind that are taken up in one look."""


class Subject(Enum):
    """What a job or a message can be about.

    Each names the columns that refer to it, and the query that fills them from its ID.
    """

    SERVER = "server_id", "id FROM servers WHERE id"
    MATCH = "server_id, match_id", "server_id, id FROM matches WHERE id"
    GROUP = "server_id, group_id", "server_id, id FROM group_tables WHERE id"
    EVENT = "server_id, tournament_id", "server_id, id FROM tournaments WHERE id"
    FIXTURE = (
        "server_id, fixture_id",
        "server_id, f.id FROM fixtures f JOIN tournaments t ON t.id = tournament_id WHERE f.id",
    )
    MESSAGE = "server_id, outbox_id", "server_id, id FROM outbox WHERE id"

    def __init__(self, columns: str, query: str) -> None:
        self.columns = columns
        self.query = query


class Job(NamedTuple):
    kind: str
    subject_id: int
    revision: int
    """It changes whenever the job is scheduled, so that work under way cannot finish it."""


async def schedule(
    db: Transaction, kind: str, about: Subject, subject_id: int, at: float, keep_earlier: bool
) -> None:
    due_at = "min(due_at, ?2)" if keep_earlier else "?2"
    await db.write(
        f"INSERT INTO jobs (kind, due_at, {about.columns}) SELECT ?1, ?2, {about.query} = ?3"
        f" ON CONFLICT DO UPDATE SET due_at = {due_at}, revision = random()",
        *(kind, at, subject_id),
    )


async def cancel(db: Transaction, kind: str, subject_id: int) -> None:
    await db.write("DELETE FROM jobs WHERE kind = ? AND subject = ?", kind, subject_id)


async def finish(db: Transaction, job: Job, again_at: float | None = None) -> None:
    """Deletes a job or puts it off, unless it has been scheduled again since it was read."""
    same = "WHERE kind = ?1 AND subject = ?2 AND revision = ?3"
    if again_at is None:
        await db.write(f"DELETE FROM jobs {same}", *job)
    else:
        await db.write(f"UPDATE jobs SET due_at = ?4 {same}", *job, again_at)


async def not_before(db: Transaction, kind: str, subject_id: int, at: float) -> None:
    sql = "UPDATE jobs SET due_at = max(due_at, ?) WHERE kind = ? AND subject = ?"
    await db.write(sql, at, kind, subject_id)


async def due(db: Reader, kinds: Iterable[str], now: float, shards: ShardSet) -> list[Job]:
    """Each kind has a limit of its own, so that a backlog of one hides no other."""
    sql = f"""SELECT kind, subject, revision FROM json_each(?) wanted CROSS JOIN jobs
        ON jobs.rowid IN (
            SELECT rowid FROM jobs INDEXED BY jobs_due WHERE kind = wanted.value AND due_at <= ?
            AND {on(shards, "server_id")} ORDER BY due_at LIMIT ?)
        ORDER BY due_at"""
    return [Job(*row) for row in await db.run(sql, json.dumps(list(kinds)), now, DUE_AT_ONCE)]


async def get(db: Reader, kind: str, subject_id: int, due_by: float = PARKED) -> Job | None:
    sql = "SELECT revision FROM jobs WHERE kind = ? AND subject = ? AND due_at <= ?"
    revision = await db.value(sql, kind, subject_id, due_by)
    return None if revision is None else Job(kind, subject_id, revision)


async def count(db: Reader, kind: str, server_id: int) -> tuple[int, int]:
    """Returns how many jobs of a kind there are: in all, and in this server."""
    sql = "SELECT count(*), total(server_id = ?) FROM jobs WHERE kind = ?"
    in_all, here = (await db.run(sql, server_id, kind))[0]
    return in_all, int(here)


def revision_of(kind: str, subject: str) -> str:
    """Returns SQL for a job's revision, which is NULL when there is no such job."""
    return f"(SELECT revision FROM jobs WHERE kind = {kind} AND subject = {subject})"


# A message that is being sent at this moment may be about to park, so it counts too.
_WAITING = "server_id = ?1 AND (due_at = 9e999 OR (due_at <= ?2 AND outbox_id IS NOT NULL))"


async def any_parked(db: Reader, server_id: int, now: float) -> bool:
    return bool(await db.value(f"SELECT 1 FROM jobs WHERE {_WAITING}", server_id, now))


async def unpark(db: Transaction, server_id: int, now: float) -> None:
    sql = f"UPDATE jobs SET due_at = ?2, revision = random() WHERE {_WAITING}"
    await db.write(sql, server_id, now)


async def move_back(db: Transaction, shards: ShardSet, seconds: float) -> None:
    """Follows a clock that was put back. A job that runs too early only schedules itself again,
    so none ever needs to move forward."""
    sql = f"UPDATE jobs SET due_at = due_at - ? WHERE {on(shards, 'server_id')}"
    await db.write(sql, seconds)
