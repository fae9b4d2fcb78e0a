"""Chooses whom an open challenge pings, among the people who have asked to be called."""

import asyncio
from collections.abc import Awaitable, Callable

from bot.app.core.services import Services
from bot.app.matches.challenges.challenge import Challenge
from bot.rules.clock import HOUR, LIVE_PACES
from bot.rules.rating import START_RATING
from data.club import calls

CALLED_AT_MOST = 5
ASKED_ABOUT_AT_MOST = 25
"""Finding out whether someone can see a channel costs a request, so only this many are tried."""
QUIET_SECONDS = 6 * HOUR


async def call(
    services: Services, challenge: Challenge, can_see: Callable[[int], Awaitable[bool]]
) -> list[int]:
    """Returns the user IDs to ping, the nearest in rating first, and notes that they were."""
    if challenge.opponent:
        return []
    server_id, now = challenge.place.server.id, services.now()
    free = await calls.free_to_play(
        services.db.reader, server_id, now, now - QUIET_SECONDS, LIVE_PACES
    )
    free.sort(key=lambda each: abs((each.rating or START_RATING) - challenge.rating))
    nearest = [each.user_id for each in free if not challenge.challenger.includes(each.user_id)]
    untried = nearest[:ASKED_ABOUT_AT_MOST]
    chosen: list[int] = []
    while untried and (room := CALLED_AT_MOST - len(chosen)):
        batch, untried = untried[:room], untried[room:]
        seeing = await asyncio.gather(*map(can_see, batch))
        chosen += [user_id for user_id, sees in zip(batch, seeing, strict=True) if sees]
    if not chosen:
        return []
    async with services.db.transaction() as db:
        return [
            each for each in chosen if await calls.note(db, server_id, each, now, QUIET_SECONDS)
        ]
