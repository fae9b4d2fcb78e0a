"""Taking an action in a match: judge it, store it, and rate the match if it ended."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from bot.app import clocks, codec, ratings, tables
from bot.app.club import Caller, Club
from bot.app.delivery import SHOW_WITHIN
from bot.app.errors import Reason, Repeated
from bot.app.tables import BoardRef, Status, Table
from bot.rules import referee
from bot.rules.actions import Action, Forfeit, Move, Resign
from bot.rules.errors import Refusal
from bot.rules.events import Ending, Event
from bot.rules.match import Match, Seat
from bot.rules.plays import Play
from bot.rules.suggestions import suggest
from data import log, matches
from data.database import Connection

logger = logging.getLogger(__name__)


async def act(club: Club, caller: Caller, action: Action, ref: BoardRef | None = None) -> Table:
    async with club.db.transaction() as db:
        table, seat = await tables.find(db, caller, ref)
        player, person = table.players[seat], caller.person
        if (player.name, player.username) != (person.name, person.username):
            renamed = await person.enrol(db, caller.server_id)
            table = replace(table, players=seat.put(table.players, renamed))
        haggles = isinstance(action, Resign) and action.level < table.match.most_at_stake(seat)
        if haggles and seat is table.match.actor and clocks.out_of_time(table, club.now()):
            # An offer would hand the clock to an opponent who has already earned a claim.
            raise Refusal(Reason.OWN_CLOCK, other=table.players[seat.other])
        if table.row.moved_by == seat.other:
            table = await table.updated(db, moved_by=None)
        return await perform(db, table, seat, action, club.now(), caller.request_id)


async def claim(club: Club, caller: Caller, ref: BoardRef) -> Table:
    """Win on time. A move that gets in first makes `ref` stale, so only one of the two counts."""
    async with club.db.transaction() as db:
        # The button that offers a claim is on a message of its own, which a new board may follow.
        table, seat = await tables.find(db, replace(caller, message_id=None), ref)
        if seat is table.match.actor:
            raise Refusal(Reason.OWN_CLOCK, other=table.players[seat.other])
        if not clocks.out_of_time(table, club.now()):
            raise Refusal(Reason.NOT_OUT_OF_TIME, other=table.actor)
        forfeit = Forfeit(Ending.TIMED_OUT)
        return await perform(db, table, seat.other, forfeit, club.now(), caller.request_id)


async def preview(
    club: Club, caller: Caller, action: Action, ref: BoardRef | None = None
) -> tuple[Table, Seat]:
    """The caller's match, provided that it is theirs to take this kind of action in it now."""
    table, seat = await tables.find(club.db.reader, caller, ref)
    with _refusing_at(table, seat):
        referee.check(table.match, seat, action)
    return table, seat


async def suggestions(club: Club, caller: Caller, typed: str) -> list[Play]:
    table, _ = await preview(club, caller, Move(typed))
    assert table.match.roll is not None
    return suggest(table.match.position, table.match.roll, typed)


async def perform(
    db: Connection,
    table: Table,
    seat: Seat,
    action: Action,
    now: float,
    request_id: int | None = None,
) -> Table:
    with _refusing_at(table, seat):
        match, events = referee.apply(table.match, seat, action, table.dice)
    return await store(db, table, match, events, now, request_id)


async def store(
    db: Connection,
    table: Table,
    match: Match,
    events: list[Event],
    now: float,
    request_id: int | None,
) -> Table:
    seq = table.row.seq + 1
    if not await log.append(db, table.id, seq, codec.write_events(events), request_id):
        raise Repeated
    before, table = table, replace(table, match=match)
    # Whoever made the change has the computer answer. The alarm is in case they cannot.
    due_in = SHOW_WITHIN if table.computer_to_act else clocks.ABANDON_AFTER
    live = table.terms.rated and not match.over
    table = await table.updated(
        db,
        state=codec.write(match),
        seq=seq,
        status=Status.FINISHED if match.over else Status.PLAYING,
        touched_at=now,
        post_at=now + SHOW_WITHIN,
        due_at=None if match.over else now + due_in,
        live_key=tables.position_key(match.position) if live else None,
        in_opening=match.turns_played < tables.COMMON_OPENING,
        **clocks.stopped(before, now, after=match),
    )
    if match.over:
        await matches.unseat(db, table.id)
        await ratings.settle(db, table, now)
        logger.info("match %d ended %d-%d", table.id, *match.score)
    return table


@contextmanager
def _refusing_at(table: Table, seat: Seat) -> Iterator[None]:
    """Tell a refusal by the rules which match and opponent it is about."""
    try:
        yield
    except Refusal as refusal:
        refusal.facts.update(other=table.players[seat.other], ref=table.ref)
        raise
