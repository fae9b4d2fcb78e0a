"""The daily post: when it is due, what it holds, and noting that it was made."""

from typing import NamedTuple

from bot.app.core.places import Server, Where
from bot.app.core.services import Services
from bot.app.jobs.kinds import Subject
from bot.app.outbox import OneOff
from bot.app.puzzles import daily
from bot.app.puzzles.daily import Daily, EndedPuzzle
from data.storage.database import Transaction
from data.study import puzzles

PUZZLE_POST = OneOff("puzzle post", Subject.SERVER)


class Post(NamedTuple):
    server: Server
    where: Where
    daily: Daily
    previous: EndedPuzzle | None


async def post_next_at(db: Transaction, server_id: int, moment: float) -> None:
    await puzzles.reschedule(db, server_id, post_at=moment)
    if entry := await PUZZLE_POST.first(db, server_id):
        await PUZZLE_POST.job.schedule(db, entry.id, moment)
    else:
        await PUZZLE_POST.post(db, server_id, {}, moment)


async def next_post(services: Services, server_id: int) -> tuple[Where, float | None]:
    """Returns where the next post goes, and when. The time is None while posts are off."""
    channel_id, _, post_at = await puzzles.schedule(services.db.reader, server_id)
    return Where(server_id, channel_id or 0), post_at


async def read(services: Services, where: Where) -> Post:
    """Opens today's puzzle. Raises Refusal with an Outage."""
    db, today = services.db.reader, await daily.today(services, where.server_id)
    last = await puzzles.numbered(db, where.server_id, today.number - 1)
    previous = await daily.outcome(db, Daily.from_row(last)) if last else None
    return Post(await Server.load(db, where.server_id), where, today, previous)


async def posted(post: Post, db: Transaction) -> None:
    """The next post is due when this puzzle ends."""
    await puzzles.update(db, post.daily.id, posted=True)
    if row := await puzzles.get(db, post.server.id, post.daily.id):
        await _unless_turned_off(db, post.server.id, row.ends_at)


async def skip(services: Services, post: Post) -> None:
    """Makes no post for this puzzle, or no second one."""
    async with services.db.transaction() as db:
        await _unless_turned_off(db, post.server.id, post.daily.ends_at)


async def _unless_turned_off(db: Transaction, server_id: int, moment: float) -> None:
    if (await puzzles.schedule(db, server_id)).post_at is not None:
        await post_next_at(db, server_id, moment)
