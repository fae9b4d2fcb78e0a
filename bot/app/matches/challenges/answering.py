"""Accepting, declining and withdrawing a challenge."""

from dataclasses import replace
from typing import NamedTuple

from bot.app.core.callers import Caller
from bot.app.core.errors import Cause
from bot.app.core.parties import Computer, Party
from bot.app.core.places import Link
from bot.app.core.services import Services
from bot.app.matches import computer, lifecycle, loading, saving
from bot.app.matches.challenges.challenge import (
    CHALLENGE_POST,
    READY_WITHIN,
    Challenge,
    challenges_of,
    close,
    load_challenge,
    rewrite_message,
)
from bot.app.matches.delivery.attention import Attention
from bot.app.matches.delivery.feed import Change, Feed
from bot.app.matches.hooks import Hooks
from bot.app.matches.table import ATTEND_MATCH, TIDY_WITHIN, BoardRef, Status, Table
from bot.rules.clock import LIVE_PACES
from bot.rules.errors import Refusal
from data.play import matches
from data.storage.database import Reader, Transaction


class Thread(NamedTuple):
    id: int
    parent: Link
    """The message that it hangs from."""


async def needs_thread(services: Services, caller: Caller, match_id: int) -> Challenge | None:
    """Returns the challenge with its opponent, if the caller may accept it and it should have a
    thread.
    """
    db = services.db.reader
    challenge = await _acceptable(services, db, caller, match_id)
    opponent = challenge.opponent or await caller.player(db) or caller.person.unstored()
    sides = challenge.challenger, opponent
    await services[Hooks].allowed_terms(services, db, caller.server_id, challenge.terms, sides)
    if challenge.place.server.threads or await saving.already_playing(
        db, challenge.place.where, sides
    ):
        return replace(challenge, opponent=opponent)
    return None


async def hold_for_ready(services: Services, caller: Caller, match_id: int) -> Challenge | None:
    """Keeps a live challenge for the caller if its challenger is away, and calls them back.

    Returns None if the match may begin at once.
    """
    challenge = await _acceptable(services, services.db.reader, caller, match_id)
    is_around = any(map(services[Attention].is_around, challenge.challenger.user_ids))
    if challenge.terms.clock not in LIVE_PACES or challenge.awaits_ready or is_around:
        return None
    async with services.db.transaction() as db:
        challenge, now = await _acceptable(services, db, caller, match_id), services.now()
        opponent = await caller.person.enrol(db, caller.server_id)
        await matches.update(db, match_id, opponent_id=opponent.id, accepted_at=now)
        await ATTEND_MATCH.schedule(db, match_id, now + READY_WITHIN)
        await CHALLENGE_POST.post(db, match_id, {}, now)
        services[Feed].tell_on_commit(
            db, Change(caller.server_id, match_id, can_wait=True, is_new=True)
        )
        return await load_challenge(db, match_id)


async def accept(
    services: Services,
    caller: Caller,
    match_id: int,
    message_id: int | None,
    thread: Thread | None = None,
) -> Table:
    """The challenge's message ID goes into the dice: nobody knew it when the secret was drawn."""
    async with services.db.transaction() as db:
        challenge = await _acceptable(services, db, caller, match_id)
        opponent, place = challenge.opponent, challenge.place
        if opponent is None or opponent.includes(caller.user_id):
            opponent = await caller.person.enrol(db, caller.server_id)
        sides = challenge.challenger, opponent
        if thread:
            place = replace(place, channel_id=thread.id, parent=thread.parent)
            left_behind = replace(challenge, message_id=message_id)
            await rewrite_message(db, left_behind, services.now())
        else:
            await _make_way(services, db, challenge)
            if busy := await saving.already_playing(db, place.where, sides, caller.user_id):
                raise busy
        table = await lifecycle.begin(
            services,
            db,
            await services[Hooks].allowed_terms(
                services, db, caller.server_id, challenge.terms, sides
            ),
            sides,
            place,
            replace(challenge.seed, mix=str(message_id or "")),
            match_id=match_id,
            message_id=None if thread else message_id,
            request_id=caller.request_id,
        )
        await _retire_duplicates(db, challenge, sides, services.now())
    services[Attention].note(BoardRef(table.id, 0), caller.user_id)
    return await computer.take_turns(services, table)


async def _make_way(services: Services, db: Transaction, challenge: Challenge) -> None:
    """Cancels a practice game that the challenger began in this channel while they waited."""
    if isinstance(challenge.opponent, Computer):
        return
    for table in loading.readable(await matches.open_of(db, challenge.challenger.id)):
        is_in_the_way = table.place.where == challenge.place.where
        if is_in_the_way and table.is_practice and table.id > challenge.id:
            await lifecycle.cancel(services, db, table)


async def _retire_duplicates(
    db: Transaction, accepted: Challenge, sides: tuple[Party, Party], now: float
) -> None:
    """Closes the challenges that the new game has answered: those between the same two people, here
    or on the same terms, and either one's offer to anyone, here and on the same terms.
    """
    ids = {side.id for side in sides}
    found = {each.id: each for party in ids for each in await challenges_of(db, party)}
    for other in found.values():
        here = other.place.channel_id == accepted.place.channel_id
        same_terms = other.terms == accepted.terms
        if other.opponent is None:
            is_duplicate = here and same_terms
        else:
            is_duplicate = {other.challenger.id, other.opponent.id} == ids and (here or same_terms)
        if is_duplicate and not isinstance(other.opponent, Computer):
            await close(db, other, Status.REPLACED, now)


async def decline(services: Services, caller: Caller, match_id: int) -> Challenge:
    """Declines a challenge, or withdraws it if the caller is the challenger."""
    async with services.db.transaction() as db:
        challenge = await _still_open(services, db, caller, match_id)
        tell_by = services.now() + TIDY_WITHIN
        if challenge.challenger.includes(caller.user_id):
            return await close(db, challenge, Status.WITHDRAWN, tell_by)
        if challenge.opponent is None:
            raise Refusal(Cause.OPEN_CHALLENGE)
        _check_invited(challenge, caller)
        return await close(db, challenge, Status.DECLINED, tell_by)


async def withdraw(services: Services, caller: Caller, match_id: int) -> Challenge:
    challenger = (await load_challenge(services.db.reader, match_id, caller)).challenger
    if not challenger.includes(caller.user_id):
        raise Refusal(Cause.ONLY_CHALLENGER, player=challenger)
    return await decline(services, caller, match_id)


async def _acceptable(services: Services, db: Reader, caller: Caller, match_id: int) -> Challenge:
    """A challenge to the computer is accepted by its challenger, as is one that awaits Ready."""
    challenge = await _still_open(services, db, caller, match_id)
    if challenge.awaits_ready:
        if challenge.opponent and challenge.opponent.includes(caller.user_id):
            raise Refusal(Cause.AWAITING_READY, player=challenge.challenger)
        if not challenge.challenger.includes(caller.user_id):
            raise Refusal(Cause.CHALLENGE_TAKEN)
    elif not isinstance(challenge.opponent, Computer):
        if challenge.challenger.includes(caller.user_id):
            raise Refusal(Cause.OWN_CHALLENGE)
        _check_invited(challenge, caller)
    return challenge


async def _still_open(services: Services, db: Reader, caller: Caller, match_id: int) -> Challenge:
    challenge = await load_challenge(db, match_id, caller)
    if challenge.status in (Status.PLAYING, Status.FINISHED, Status.REPLACED):
        raise Refusal(Cause.CHALLENGE_TAKEN)
    if challenge.status in (Status.DECLINED, Status.WITHDRAWN):
        raise Refusal(Cause.CHALLENGE_CLOSED)
    if challenge.status is Status.LAPSED or services.now() >= challenge.lapses_at:
        raise Refusal(Cause.CHALLENGE_LAPSED)
    return challenge


def _check_invited(challenge: Challenge, caller: Caller) -> None:
    if challenge.opponent and not challenge.opponent.includes(caller.user_id):
        raise Refusal(Cause.NOT_YOUR_CHALLENGE, player=challenge.opponent)
