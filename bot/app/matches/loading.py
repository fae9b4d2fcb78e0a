"""Finds tables in the database, and reads their logs."""

import json
import logging
from collections.abc import Iterable, Iterator
from dataclasses import replace

from bot.app.core import codec, sight
from bot.app.core.callers import Caller
from bot.app.core.errors import Cause
from bot.app.core.parties import party_from, sides_from
from bot.app.core.places import Link, Server, Where
from bot.app.matches.table import (
    NO_SWITCHES,
    BoardRef,
    Delivery,
    Hold,
    Log,
    Parked,
    Place,
    Seed,
    Status,
    Switches,
    Table,
    Timer,
)
from bot.app.matches.terms import GroupKind, Terms
from bot.rules.clock import Clock, Pace
from bot.rules.dice import LaterSecret
from bot.rules.errors import Refusal
from bot.rules.events import Event
from bot.rules.match import Seat, Session, Variant
from data.play import log, matches
from data.play.matches import MatchRow, Stored
from data.storage.database import Reader

logger = logging.getLogger(__name__)


async def find(db: Reader, caller: Caller, ref: BoardRef | None = None) -> tuple[Table, Seat]:
    """Returns the duel that a button names, or else the caller's duel in this channel."""
    if ref:
        table = await load(db, ref.match_id, caller)
        return table, seat_at(table, caller, ref)
    if (own := await own_here(db, caller)) is None:
        raise await no_game(db, caller)
    return own, own.seat_of(caller)


def seat_in_duel(table: Table, caller: Caller) -> Seat:
    """Refuses at a group's table, where an action must pass through the group's own rules."""
    if table.terms.group:
        raise Refusal(Cause.UNKNOWN_CONTROL)
    return table.seat_of(caller)


def seat_at(table: Table, caller: Caller, ref: BoardRef) -> Seat:
    """Refuses an onlooker, and a button that was made for another moment."""
    seat = seat_in_duel(table, caller)
    # Both players answer between games at once, so one's Next game leaves the other's buttons good.
    crossed = any(table.match.ready) and table.is_between_games and ref.seq == table.seq - 1
    if not (ref == table.ref or crossed) or is_replaced(table, caller):
        raise Refusal(Cause.OLD_BOARD)
    return seat


async def own_here(db: Reader, caller: Caller) -> Table | None:
    found = await matches.open_in(db, caller.server_id, caller.channel_id, caller.user_id)
    return table_from(found) if found else None


def is_replaced(table: Table, caller: Caller) -> bool:
    """Returns whether the caller tapped a board that a newer message has taken over from."""
    newest = table.delivery.message_id or 0
    return (caller.message_id or newest) < newest


async def load(db: Reader, match_id: int, caller: Caller | None = None) -> Table:
    return table_from(await stored(db, match_id, caller))


async def load_for_its_result(db: Reader, match_id: int, caller: Caller) -> Table:
    """Loads a match even if it is out of the caller's sight, since results are open to a server."""
    table = await load(db, match_id)
    if table.server.id != caller.server_id:
        raise Refusal(Cause.GONE)
    return table


async def reload(db: Reader, table: Table) -> Table:
    """Returns the table as it is stored now, which another request may have changed."""
    current = await load(db, table.id)
    if table.whole_log and current.ref == table.ref:
        return replace(current, whole_log=table.whole_log)
    return current


async def stored(db: Reader, match_id: int, caller: Caller | None = None) -> Stored:
    """Returns a match's row. A caller gets only one of their own server that is in their sight."""
    found = await matches.get(db, match_id)
    if found is None or (caller and found.server.id != caller.server_id):
        raise Refusal(Cause.GONE)
    if caller:
        await sight.require(db, caller, "matches", match_id, found.row.channel_id)
    return found


async def latest_here(db: Reader, caller: Caller) -> Stored | None:
    """Returns the caller's newest challenge or match in this channel, whatever became of it."""
    player = await caller.player(db)
    return await matches.latest_in(db, caller.channel_id, player.id) if player else None


async def no_game(db: Reader, caller: Caller) -> Refusal:
    """Returns what to tell someone who has no duel in this channel."""
    latest = await latest_here(db, caller)
    offered = latest is not None and latest.row.status == Status.OFFERED
    if latest and offered and latest.challenger.user_id != caller.user_id:
        return Refusal(Cause.ACCEPT_FIRST, player=party_from(latest.challenger))
    player = await caller.player(db)
    own = await matches.open_of(db, player.id) if player else []
    if below := [each for each in own if each.row.parent_channel_id == caller.channel_id]:
        row = max(below, key=lambda each: each.row.touched_at).row
        link = Link(Where(caller.server_id, row.channel_id), row.message_id)
        return Refusal(Cause.GAME_IN_THREAD, link=link)
    return Refusal(Cause.NO_GAME)


def readable(found: Iterable[Stored]) -> Iterator[Table]:
    """Yields the matches that can be read, so that a damaged one does not stop the others."""
    for each in found:
        try:
            table = table_from(each)
        except (ValueError, TypeError, LookupError, AttributeError) as error:
            logger.error("match %d cannot be read: %r", each.row.id, error)
        else:
            yield table


def table_from(found: Stored) -> Table:
    row, terms = found.row, terms_from(found.row)
    if row.state is None or found.opponent is None:
        raise Refusal(Cause.GONE)
    clock = codec.read_clock(row.clock_state) if row.clock_state else None
    return Table(
        row.id,
        terms,
        place_from(found),
        sides_from(found.challenger, found.opponent),
        seed_from(row),
        codec.read_match(row.state),
        row.seq,
        Timer(
            row.touched_at,
            clock or Clock.at(terms.clock, terms.length),
            row.clock_started,
            row.claim_seq,
            row.call_at,
            (
                Hold(row.challenger_held_until, row.challenger_holiday_until),
                Hold(row.opponent_held_until, row.opponent_holiday_until),
            ),
            row.idle_used,
            row.redraw_at,
        ),
        Delivery(row.shown_seq, row.message_id, row.behind, Parked(row.parked)),
        _switches_from(row.switches),
    )


def seed_from(row: MatchRow) -> Seed:
    if row.later_secrets is None:
        return Seed(row.secret, row.mix)
    later = [LaterSecret(roll, bytes.fromhex(text)) for roll, text in json.loads(row.later_secrets)]
    return Seed(row.secret, row.mix, tuple(later), announced=row.announced_in is not None)


def terms_from(row: MatchRow) -> Terms:
    group = GroupKind(row.group_kind) if row.group_kind else None
    session = Session(row.session) if row.session else None
    return Terms(
        row.length,
        bool(row.cube),
        bool(row.rated),
        Pace(row.clock),
        row.event,
        group,
        Variant(row.variant),
        session,
        row.position,
    )


def place_from(found: Stored) -> Place:
    row, server, parent = found.row, Server.from_row(found.server), None
    if row.parent_channel_id:
        parent = Link(Where(server.id, row.parent_channel_id), row.parent_message_id)
    moved_by = None if row.moved_by is None else Seat(row.moved_by)
    # A player who chooses a language in the middle of a practice game gets it at once.
    language = row.language and (found.challenger.language or row.language)
    return Place(server, row.channel_id, moved_by, parent, language)


def _switches_from(stored: str | None) -> tuple[Switches, Switches]:
    if stored is None:
        return NO_SWITCHES
    first, second = json.loads(stored)
    return Switches(*first), Switches(*second)


async def log_of(db: Reader, table: Table, after: int = 0) -> Log:
    """Returns the actions that follow sequence number `after`."""
    after = max(after, 0)
    if table.whole_log is not None:
        return table.whole_log[after:]
    entries = await log.read(db, table.id, after, table.seq)
    return tuple(tuple(codec.read_events([entry])) for entry in entries)


async def events_of(db: Reader, table: Table, after: int = 0) -> list[Event]:
    return flattened(await log_of(db, table, after))


def flattened(actions: Log) -> list[Event]:
    return [event for action in actions for event in action]
