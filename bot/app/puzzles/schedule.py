"""Where and when a server's puzzle is posted."""

from datetime import date

from bot.app.core.callers import Caller
from bot.app.core.services import Services
from bot.app.puzzles import days, posts
from bot.app.puzzles.preparing import PREPARE_PUZZLE
from bot.app.times.reading import read_time_of_day
from data.storage.database import Transaction
from data.study import puzzles

USUAL_MINUTE = 9 * 60


async def channel_id(services: Services, caller: Caller) -> int | None:
    return (await puzzles.schedule(services.db.reader, caller.server_id)).channel_id


async def post_daily(
    services: Services, caller: Caller, channel_id: int, typed_time: str | None
) -> tuple[days.Days, float]:
    """Returns the days as they now run, and when the next post is.

    With no time, one already set stays.
    """
    chosen = read_time_of_day(typed_time) if typed_time else None
    services.engine.require()
    server_id, now = caller.server_id, services.now()
    async with services.db.transaction() as db:
        before = await puzzles.schedule(db, server_id)
        minute = before.minute if before.channel_id else USUAL_MINUTE
        if chosen is not None:
            minute = 60 * chosen.hour + chosen.minute
        await puzzles.add_schedule(db, server_id)
        await puzzles.reschedule(db, server_id, channel_id=channel_id, minute=minute)
        await PREPARE_PUZZLE.schedule(db, server_id, now)
        post_at = await _retime(db, server_id, now)
        await posts.post_next_at(db, server_id, post_at)
        return await days.of_server(db, server_id), post_at


async def stop_posting(services: Services, caller: Caller) -> None:
    """Stops the daily post.

    The channel and time are kept, and the puzzle goes on changing for those who ask for it.
    """
    async with services.db.transaction() as db:
        await puzzles.reschedule(db, caller.server_id, post_at=None)


async def follow_zone(services: Services, caller: Caller) -> None:
    """Reschedules the puzzle after the server's time zone has changed."""
    async with services.db.transaction() as db:
        post_at = await _retime(db, caller.server_id, services.now())
        if (await puzzles.schedule(db, caller.server_id)).post_at is not None:
            await posts.post_next_at(db, caller.server_id, post_at)


async def _retime(db: Transaction, server_id: int, now: float) -> float:
    """Moves the end of today's puzzle to the time that now holds, and returns the next post's.

    A puzzle that has ended stays so, since its solution is out, and none is posted twice.
    A post that is overdue stays so.
    """
    calendar = await days.of_server(db, server_id)
    late = (await puzzles.schedule(db, server_id)).is_overdue(now)
    post_at = now if late else calendar.end_of(calendar.at(now))
    if latest := await puzzles.latest(db, server_id):
        ends_at = calendar.end_of_puzzle(date.fromisoformat(latest.day), now)
        if latest.ends_at > now:
            await puzzles.update(db, latest.id, ends_at=ends_at)
        if latest.posted:
            # Where the change itself ends a posted puzzle, the next follows at once.
            post_at = max(now if latest.ends_at > now else post_at, ends_at)
    return post_at
