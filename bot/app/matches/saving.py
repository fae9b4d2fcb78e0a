"""Writes tables to the database, and seats their players.

A person has one game in a channel, so that a typed command can only mean that one.
"""

import json
from collections.abc import Iterable
from dataclasses import replace

from bot.app.core import codec
from bot.app.core.errors import Cause, Repeated
from bot.app.core.parties import Party, Player
from bot.app.core.places import Link, Where
from bot.app.matches import clocks
from bot.app.matches.table import ATTEND_MATCH, NO_SWITCHES, Place, Seed, Status, Table
from bot.app.matches.terms import Terms
from bot.rules.errors import Refusal
from bot.rules.events import Event
from bot.rules.position import Position
from data.club import sight
from data.play import log, matches
from data.storage.database import Reader, Transaction

# For this many turns a game is in an opening that any number of others may share.
COMMON_OPENING = 6


async def create(
    db: Transaction,
    terms: Terms,
    sides: tuple[Party, Party | None],
    place: Place,
    seed: Seed,
    now: float,
    request_id: int | None = None,
) -> int:
    """Creates a match and returns its number. It is a challenge until its first action is saved."""
    match_id = await matches.create(
        db,
        server_id=place.server.id,
        channel_id=place.channel_id,
        challenger_id=sides[0].id,
        opponent_id=sides[1].id if sides[1] else None,
        language=place.own_language,
        secret=seed.secret,
        request_id=request_id,
        touched_at=now,
        length=terms.length,
        cube=terms.cube,
        rated=terms.rated,
        clock=terms.clock,
        event=terms.event,
        group_kind=terms.group,
        variant=terms.variant,
        session=terms.session,
        position=terms.position,
    )
    if match_id is None:
        raise Repeated
    return match_id


async def save(db: Transaction, table: Table) -> Table:
    """Writes a table, except its match state. It must have been loaded in this transaction."""
    await matches.update(db, table.id, **_all_but_the_match(table))
    if not table.computer_to_act:
        await ATTEND_MATCH.schedule(db, table.id, clocks.next_due(table))
    return table


async def unrate(db: Transaction, table: Table) -> Table:
    await matches.update(db, table.id, rated=False)
    return replace(table, terms=replace(table.terms, rated=False))


async def save_action(
    db: Transaction, table: Table, events: list[Event], request_id: int | None
) -> None:
    """Writes the whole table, with the log entry that led to it."""
    await log.append(db, table.id, table.seq, codec.write_events(events), request_id)
    match = table.match
    if table.seq == 1:
        agreed: dict[str, object] = {"opponent_id": table.sides[1].id, "rated": table.terms.rated}
        if parent := table.place.parent:
            agreed["parent_channel_id"] = parent.where.channel_id
            agreed["parent_message_id"] = parent.message_id
        await note_own_thread(db, table.place)
        await matches.update(db, table.id, mix=table.seed.mix, **agreed)
    await matches.update(
        db,
        table.id,
        state=codec.write(match),
        seq=table.seq,
        status=Status.FINISHED if match.over else Status.PLAYING,
        live_key=None if table.terms.allows_help or match.over else position_key(match.position),
        in_opening=match.turns_played < COMMON_OPENING,
        **_all_but_the_match(table),
    )


async def note_own_thread(db: Transaction, place: Place) -> None:
    """Call when a match is put in a thread that the bot has opened, which is always public."""
    if place.parent:
        await sight.add_thread(db, *place.where, place.parent.where.channel_id)


def _all_but_the_match(table: Table) -> dict[str, object]:
    place, delivery, timer = table.place, table.delivery, table.timer
    return {
        "channel_id": place.channel_id,
        "moved_by": place.moved_by,
        "shown_seq": delivery.shown_seq,
        "message_id": delivery.message_id,
        "parked": delivery.parked,
        "touched_at": timer.touched_at,
        "clock_state": codec.write(timer.clock) if timer.clock else None,
        "clock_started": timer.started_at,
        "claim_seq": timer.claim_seq,
        "call_at": timer.call_at,
        "challenger_held_until": timer.holds[0].until,
        "opponent_held_until": timer.holds[1].until,
        "idle_used": timer.idle_used,
        "redraw_at": timer.redraw_at,
        "switches": None if table.switches == NO_SWITCHES else json.dumps(table.switches),
    }


def position_key(position: Position) -> str:
    """Returns a key for a position that is the same whichever side is to move."""
    return min(position.id, position.swapped().id)


async def already_playing(
    db: Reader, where: Where, sides: Iterable[Party | None], asker_id: int | None = None
) -> Refusal | None:
    """Returns why these sides cannot begin here, if one has a game here.

    The asker's own comes first.
    """
    people = [side for side in sides if isinstance(side, Player)]
    for player in sorted(people, key=lambda player: player.user_id != asker_id):
        if found := await matches.open_in(db, *where, player.user_id):
            own = player.user_id == asker_id
            cause = Cause.YOU_ARE_PLAYING if own else Cause.THEY_ARE_PLAYING
            return Refusal(cause, player=player, link=Link(where, found.row.message_id))
    return None


async def seat(
    db: Transaction,
    match_id: int,
    where: Where,
    sides: tuple[Party, Party],
    asker_id: int | None = None,
) -> None:
    if refusal := await already_playing(db, where, sides, asker_id):
        raise refusal
    for side in sides:
        if isinstance(side, Player):
            await matches.seat(db, match_id, where.channel_id, side.id)
