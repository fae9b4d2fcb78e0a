"""What a feature gives in order to have something done later: a kind of job, and a function.

A job is scheduled in the transaction that causes it, so the two are stored together or not at all.
It only says when to look. The function reads how things stand, and must do no harm if it runs
early or twice. A time that people were promised, such as a deadline, stays with its feature.
"""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from bot.app.core.services import Services
from data import jobs
from data.jobs import PARKED, Subject
from data.storage.database import Transaction

__all__ = ["PARKED", "JobFunction", "JobKind", "Subject", "unpark"]

JobFunction = Callable[[Services, int], Awaitable[float | None]]
"""Does the job for the subject with this ID. It returns when to run again: None for never, or
PARKED for when the bot's permissions in that server next change."""


@dataclass(frozen=True, slots=True)
class JobKind:
    """A subject has at most one job of each kind."""

    name: str
    """It is stored with each job, so changing it takes a migration."""
    about: Subject
    at_once: int = 16
    """Each kind has its own slots, so a backlog in one cannot hold up another."""
    is_slow: bool = False
    """Whether it may rightly take minutes, so that its wait says nothing of the bot's health."""

    async def schedule(self, db: Transaction, subject_id: int, at: float | None) -> None:
        """Sets when the job runs. None cancels it."""
        if at is None:
            await jobs.cancel(db, self.name, subject_id)
        else:
            await jobs.schedule(db, self.name, self.about, subject_id, at, keep_earlier=False)

    async def schedule_by(self, db: Transaction, subject_id: int, at: float) -> None:
        """Has the job run at this time, or earlier if it was already due earlier."""
        await jobs.schedule(db, self.name, self.about, subject_id, at, keep_earlier=True)

    async def finish(
        self, db: Transaction, subject_id: int, revision: int | None, next_from: float
    ) -> None:
        """Ends a job whose work was done at this revision.

        If it has been scheduled again meanwhile, it stays, and runs no sooner than `next_from`.
        """
        if revision is not None:
            await jobs.finish(db, jobs.Job(self.name, subject_id, revision))
        await jobs.not_before(db, self.name, subject_id, next_from)


async def unpark(services: Services, server_id: int) -> None:
    """Runs a server's parked jobs again, since whatever stopped them may have changed."""
    if await jobs.any_parked(services.db.reader, server_id, services.now()):
        async with services.db.transaction() as db:
            await jobs.unpark(db, server_id, services.now())
