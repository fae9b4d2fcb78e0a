"""Every change to a match: its beginning, each action, its end, and its voiding.

These run inside a transaction that the caller has opened, and need no person to be asking.
"""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from bot.app.core.callers import TERMINAL
from bot.app.core.errors import Repeated
from bot.app.core.parties import Party, sides_apart
from bot.app.core.services import Services
from bot.app.matches import clocks, holds, loading, saving
from bot.app.matches.delivery.feed import Change, Feed
from bot.app.matches.hooks import Hooks
from bot.app.matches.table import (
    ATTEND_MATCH,
    NO_SWITCHES,
    SHOW_BOARD,
    SHOW_WITHIN,
    Delivery,
    OldBoard,
    Place,
    Seed,
    Table,
    Timer,
)
from bot.app.matches.terms import Terms
from bot.rules import referee
from bot.rules.actions import Action, Cancel, Forfeit
from bot.rules.clock import Clock
from bot.rules.errors import Refusal
from bot.rules.events import Ending, Event
from bot.rules.match import Match, Seat
from data.play import log, matches
from data.storage.database import Transaction

logger = logging.getLogger(__name__)


async def begin(
    services: Services,
    db: Transaction,
    terms: Terms,
    sides: tuple[Party, Party],
    place: Place,
    seed: Seed,
    *,
    match_id: int | None = None,
    message_id: int | None = None,
    request_id: int | None = None,
) -> Table:
    """Seat both sides and throw the opening roll.

    A match that was a challenge keeps its `match_id`, and the challenge's `message_id`.
    """
    now = services.now()
    match_id = match_id or await saving.create(db, terms, sides, place, seed, now)
    if terms.group is None:
        await saving.seat(db, match_id, place.where, sides)
    timer = Timer(now, Clock.at(terms.clock, terms.length))
    sides = sides_apart(*sides)
    table = Table(match_id, terms, place, sides, seed, Match(), 0, timer, Delivery(0, message_id))
    if terms.group is None:
        table = await holds.taken_up(db, table, now)
    match, events = referee.begin(terms.start, table.dice)
    logger.info("match %d began", match_id)
    return await record(services, db, table, match, events, request_id)


async def perform(
    services: Services,
    db: Transaction,
    table: Table,
    seat: Seat,
    action: Action,
    request_id: int | None = None,
    asked_at: float | None = None,
) -> Table:
    """Have the referee judge an action, and store what comes of it.

    The player is charged until `asked_at`, and so not for waiting on the database.
    """
    if table.terms.event and isinstance(action, Forfeit):
        # A tournament needs a winner, and rates only what was played out.
        action = replace(action, may_cancel=False)
        table = await saving.unrate(db, table) if action.ending is Ending.AWARDED else table
    with adding_match_facts(table, seat):
        match, events = referee.apply(table.match, seat, action, table.dice, table.automatic)
    timer = clocks.stopped(table, asked_at or services.now(), after=match)
    return await record(services, db, replace(table, timer=timer), match, events, request_id)


async def carry_on(
    services: Services, db: Transaction, table: Table, request_id: int | None
) -> Table:
    """Does what a player has just asked to have done for them, if there is anything."""
    match, events = referee.carry_on(table.match, table.dice, table.automatic)
    if not events:
        return table
    timer = clocks.stopped(table, services.now(), after=match)
    return await record(services, db, replace(table, timer=timer), match, events, request_id)


async def forfeit(
    services: Services, db: Transaction, table: Table, loser: Seat, ending: Ending
) -> Table:
    return await perform(services, db, table, loser, Forfeit(ending))


async def cancel(services: Services, db: Transaction, table: Table) -> Table:
    """Ends a match with no result."""
    return await perform(services, db, table, Seat.CHALLENGER, Cancel())


async def record(
    services: Services,
    db: Transaction,
    table: Table,
    match: Match,
    events: list[Event],
    request_id: int | None,
) -> Table:
    """Store what a referee has ruled, and tell the listeners if that ends the match."""
    # The transaction holds the write lock, so the quicker reader sees every earlier request.
    if request_id and await log.has_request(services.db.reader, table.id, request_id):
        raise Repeated
    now = services.now()
    timer = replace(table.timer, touched_at=now, call_at=None, idle_used=0)
    switches = table.switches if match.game == table.match.game else NO_SWITCHES
    table = replace(table, match=match, seq=table.seq + 1, timer=timer, switches=switches)
    await saving.save_action(db, table, events, request_id)
    # The request that made this change shows it, and has the computer answer. These two jobs do so
    # instead, should the process die.
    if table.server.id != TERMINAL:
        await SHOW_BOARD.schedule(db, table.id, now + SHOW_WITHIN)
    due_at = now + SHOW_WITHIN if table.computer_to_act else clocks.next_due(table)
    await ATTEND_MATCH.schedule(db, table.id, due_at)
    services[Feed].tell_on_commit(db, Change(table.server.id, table.id, is_new=table.seq == 1))
    if match.over:
        table = replace(table, whole_log=await loading.log_of(db, table))
        await matches.unseat(db, table.id)
        if (parent := table.place.parent) and parent.message_id:
            result = OldBoard(parent.message_id, table.id, parent.where.channel_id, 0, table.seq)
            await result.queue(db, now)
        await tell_of_end(services, db, table)
    return table


async def tell_of_end(services: Services, db: Transaction, table: Table) -> None:
    """Has a match that has just been stored as finished counted, wherever it counts."""
    for listener in services[Hooks].on_end:
        await listener(services, db, table)
    logger.info("match %d ended %d-%d", table.id, *table.match.score)


async def void(services: Services, db: Transaction, table: Table) -> None:
    """Strikes out a finished match's result, wherever it counted."""
    for listener in services[Hooks].on_void:
        await listener(services, db, table)


@contextmanager
def adding_match_facts(table: Table, seat: Seat) -> Iterator[None]:
    """Tells a refusal by the rules which match and opponent it is about."""
    try:
        yield
    except Refusal as refusal:
        refusal.facts.update(other=table.sides[seat.other], ref=table.ref)
        raise
