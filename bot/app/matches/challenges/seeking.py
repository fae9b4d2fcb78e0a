"""Finding an opponent: the challenges that anyone may accept, and taking one up from anywhere."""

import asyncio
from collections.abc import Awaitable, Callable
from weakref import WeakValueDictionary

from bot.app.core import sight
from bot.app.core.callers import Caller
from bot.app.core.errors import Cause
from bot.app.core.services import Services
from bot.app.matches import loading
from bot.app.matches.challenges import answering, set_positions
from bot.app.matches.challenges.answering import Thread
from bot.app.matches.challenges.challenge import Challenge, challenges_of, load_challenge
from bot.app.matches.table import Table
from bot.app.matches.terms import Terms
from bot.rules.errors import Refusal
from data.play import matches

LISTED = 100


async def _no_thread(challenge: Challenge, message_id: int) -> None:
    return None


class Acceptances:
    """Lets one person at a time try to accept a challenge, so that only one joins its thread."""

    def __init__(self) -> None:
        self.open_thread: Callable[[Challenge, int], Awaitable[Thread | None]] = _no_thread
        """The Discord client sets this. It hangs a thread from the message with the given ID."""
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    def lock(self, match_id: int) -> asyncio.Lock:
        return self._locks.setdefault(match_id, asyncio.Lock())


async def waiting(services: Services, caller: Caller) -> list[Challenge]:
    """Returns other people's open challenges in the caller's sight, the newest first."""
    found = await matches.offered_to_anyone(services.db.reader, sight.viewer(caller), LISTED)
    return [each for each in map(Challenge.of, found) if services.now() < each.lapses_at]


async def awaiting_ready(services: Services, player_id: int) -> list[Challenge]:
    """Returns a player's own challenges that were accepted while they were away."""
    return [
        each
        for each in await challenges_of(services.db.reader, player_id)
        if each.awaits_ready and each.challenger.id == player_id and services.now() < each.lapses_at
    ]


async def waiting_on(services: Services, caller: Caller, terms: Terms) -> Challenge | None:
    """Returns the newest on these terms, since its challenger is the likeliest to be there.

    Two who offer the same position both want its side on roll, so neither suits the other.
    """
    if terms.position:
        return None
    return next((each for each in await waiting(services, caller) if each.terms == terms), None)


async def terms_of(services: Services, caller: Caller, match_id: int) -> Terms:
    """Returns the terms of a challenge in the caller's sight, whatever has become of it."""
    terms = loading.terms_from((await loading.stored(services.db.reader, match_id, caller)).row)
    if terms.event or terms.group:
        raise Refusal(Cause.UNKNOWN_CONTROL)
    return terms


async def take_up(
    services: Services, caller: Caller, match_id: int, message_id: int | None = None
) -> Table | Challenge:
    """Accepts a challenge, in a thread if it needs one. Its own message is the default.

    It stays a challenge if it must wait for its challenger to press Ready.
    """
    acceptances = services[Acceptances]
    async with acceptances.lock(match_id):
        wanting = await answering.needs_thread(services, caller, match_id)
        challenge = await load_challenge(services.db.reader, match_id)
        await set_positions.check_free(services, caller, challenge.terms)
        if held := await answering.hold_for_ready(services, caller, match_id):
            return held
        message_id = message_id or challenge.message_id
        thread = None
        if wanting and message_id:
            thread = await acceptances.open_thread(wanting, message_id)
        return await answering.accept(services, caller, match_id, message_id, thread)
