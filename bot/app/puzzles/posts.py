"""The daily post: when it is due, what it holds, and noting that it was made."""

from typing import NamedTuple

from bot.app.puzzles import daily, days
from bot.app.puzzles.daily import Daily, Outcome
from bot.app.servers.server import Server, Shards, Where
from bot.app.services import Services
from data import puzzles, servers

RETRY_SECONDS = 60


class Post(NamedTuple):
    server: Server
    where: Where
    daily: Daily
    previous: Outcome | None


async def due(services: Services, shards: Shards) -> list[int]:
    return await puzzles.due(services.db.reader, "post_at", services.now(), shards)


async def channel(services: Services, server_id: int) -> Where | None:
    """None unless a post is due there."""
    channel_id, _, post_at, _ = await puzzles.schedule(services.db.reader, server_id)
    is_due = post_at is not None and post_at <= services.now()
    return Where(server_id, channel_id) if channel_id and is_due else None


async def read(services: Services, server_id: int) -> Post | None:
    """Opens today's puzzle. Raises Refusal with an Outage."""
    db, today = services.db.reader, await daily.today(services, server_id)
    # A search takes long enough for a manager to change their mind.
    if (where := await channel(services, server_id)) is None:
        return None
    last = await puzzles.numbered(db, server_id, today.number - 1)
    previous = await daily.outcome(db, Daily.from_row(last)) if last else None
    return Post(Server.from_row(await servers.get(db, server_id)), where, today, previous)


async def posted(services: Services, post: Post) -> None:
    async with services.db.transaction() as db:
        await puzzles.note_posted(db, post.server.id, post.daily.id)


async def skip_today(services: Services, server_id: int) -> None:
    async with services.db.transaction() as db:
        calendar = await days.of_server(db, server_id)
        await puzzles.post_next_at(db, server_id, calendar.end_of(calendar.at(services.now())))


async def put_off(services: Services, server_id: int) -> None:
    async with services.db.transaction() as db:
        await puzzles.post_next_at(db, server_id, services.now() + RETRY_SECONDS, late=True)
