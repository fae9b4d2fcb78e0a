"""Making a challenge."""

from dataclasses import replace

from bot.app.core import settings, sight
from bot.app.core.callers import Caller, Person
from bot.app.core.errors import Cause
from bot.app.core.parties import Computer, Party, Player, party_from
from bot.app.core.services import Services
from bot.app.matches import lifecycle, loading, saving
from bot.app.matches.challenges import set_positions
from bot.app.matches.challenges.challenge import (
    CHALLENGE_POST,
    LAPSES_AFTER,
    Challenge,
    challenges_of,
    load_challenge,
)
from bot.app.matches.delivery.attention import Attention
from bot.app.matches.delivery.feed import Change, Feed
from bot.app.matches.hooks import Hooks
from bot.app.matches.table import ATTEND_MATCH, BoardRef, Place, Seed, Table
from bot.app.matches.terms import Terms
from bot.app.outbox import REPLACED_CARD
from bot.engine import sage
from bot.engine.opponent import Strength
from bot.engine.workers import Priority
from bot.rules.clock import Pace
from bot.rules.errors import Refusal
from data.club import players
from data.play import matches
from data.storage.database import Reader

Opponent = Person | Strength | None
"""An opponent of None lets anyone accept."""


async def offer(
    services: Services,
    caller: Caller,
    opponent: Opponent,
    terms: Terms,
    can_have_thread: bool = False,
    own_language: str | None = None,
    to_be_posted: bool = False,
    instead_of: int = 0,
) -> Challenge:
    """A challenge to the computer is unrated, untimed and in the caller's `own_language`.

    One that is `to_be_posted` goes to the outbox. Otherwise the request posts it. `instead_of`
    numbers a practice game of the caller's in this channel, which is cancelled to make way.
    """
    await set_positions.check_free(services, caller, terms)
    if isinstance(opponent, Strength):
        terms = replace(terms, rated=False, clock=Pace.NONE)
        await services.engine.run(Priority.MOVE, sage.warm_up)
    elif opponent and opponent.user_id == caller.user_id:
        raise Refusal(Cause.CHALLENGE_SELF)
    if caller.in_chat and terms.clock is not Pace.NONE:
        raise Refusal(Cause.NO_CLOCK_IN_CHAT)
    async with services.db.transaction() as db:
        place = Place(await settings.settle_server(db, caller), caller.channel_id)
        challenger = await caller.person.enrol(db, caller.server_id)
        await sight.note_thread(db, caller)
        invited: Party | None = None
        if isinstance(opponent, Strength):
            invited = party_from(await players.stand_in(db, caller.server_id, "computer", opponent))
            place = replace(place, own_language=own_language)
        elif opponent:
            invited = await opponent.enrol(db, caller.server_id)
        sides, seed, now = (challenger, invited), Seed(), services.now()
        if instead_of and (old := await practice_here(db, caller)) and old.id == instead_of:
            await lifecycle.cancel(services, db, old)
        busy = await saving.already_playing(db, place.where, sides, caller.user_id)
        if busy and not can_have_thread:
            raise busy
        terms = await services[Hooks].allowed_terms(services, db, caller.server_id, terms, sides)
        lapses_at = now + LAPSES_AFTER
        number = await saving.create(db, terms, sides, place, seed, now, caller.request_id)
        await ATTEND_MATCH.schedule(db, number, lapses_at)
        if to_be_posted:
            await CHALLENGE_POST.post(db, number, {}, now)
        change = Change(caller.server_id, number, can_wait=True, is_new=True)
        services[Feed].tell_on_commit(db, change)
        offered = await load_challenge(db, number)
    services[Attention].note(BoardRef(number, 0), caller.user_id)
    return offered


async def practice_here(db: Reader, caller: Caller) -> Table | None:
    """Returns the caller's game in their channel, if it is against the computer."""
    found = await matches.open_in(db, caller.server_id, caller.channel_id, caller.user_id)
    table = found and loading.table_from(found)
    return table if table and table.is_practice else None


async def usual_level(services: Services, caller: Caller) -> Strength:
    """Returns the level that the caller last played, or for a first game a middling one."""
    player = await caller.player(services.db.reader)
    last = player and await matches.last_computer(services.db.reader, player.id)
    return Strength(last) if last else Strength.INTERMEDIATE


def usual_clock(caller: Caller) -> Pace:
    """Returns the clock of a challenge that names none."""
    return Pace.NONE if caller.in_chat else Pace.RELAXED


async def rematch(
    services: Services, caller: Caller, match_id: int
) -> tuple[Table, Opponent | Challenge]:
    """Returns the match and whom to challenge again, or their challenge if they asked first.

    The match comes with the terms on which the caller is to challenge.
    """
    db = services.db.reader
    table = await loading.load(db, match_id, caller)
    seat = loading.seat_in_duel(table, caller)
    if table.terms.event or not table.match.over:
        raise Refusal(Cause.UNKNOWN_CONTROL)
    other, their_terms = table.sides[seat.other], set_positions.for_rematch(table.terms, seat.other)
    table = replace(table, terms=set_positions.for_rematch(table.terms, seat))
    if isinstance(other, Computer):
        return table, other.strength
    if not isinstance(other, Player):
        raise Refusal(Cause.GONE)
    nearby = (caller.channel_id, table.place.parent and table.place.parent.where.channel_id)
    for waiting in await challenges_of(db, table.sides[seat].id):
        if waiting.place.channel_id not in nearby:
            continue
        sides = {waiting.challenger.id, waiting.opponent and waiting.opponent.id}
        is_theirs = waiting.challenger.id == other.id
        is_same = waiting.terms == (their_terms if is_theirs else table.terms)
        if is_same and (is_theirs or (waiting.awaits_ready and other.id in sides)):
            return table, waiting
        if waiting.opponent and waiting.opponent.id == other.id:
            raise Refusal(Cause.ALREADY_CHALLENGED, player=other)
    return table, Person(other.user_id, other.name, other.username)


async def posted(services: Services, challenge: Challenge, message_id: int) -> None:
    """Notes the message that shows a challenge, to take its buttons away when it lapses.

    The message that it replaces is deleted.
    """
    async with services.db.transaction() as db:
        current, replaced = await load_challenge(db, challenge.id), challenge.message_id
        if current.status is challenge.status:
            await matches.update(db, challenge.id, message_id=message_id)
        elif challenge.awaits_ready:
            # It was answered on the earlier message while this one was on its way.
            replaced = message_id
        else:
            return
        if replaced and (replaced != message_id or current.status is not challenge.status):
            server_id, channel_id = challenge.place.where
            await REPLACED_CARD.rewrite(db, server_id, channel_id, replaced, {}, services.now())
