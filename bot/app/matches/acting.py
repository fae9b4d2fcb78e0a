"""How a front end finds a table and acts at it, whichever kind of table that is."""

from bot.app.core.callers import Caller
from bot.app.core.errors import Cause
from bot.app.core.services import Services
from bot.app.matches import loading
from bot.app.matches.delivery.attention import Attention
from bot.app.matches.hooks import Answer, Hooks, Seating
from bot.app.matches.table import BoardRef, Table
from bot.rules.actions import Action
from bot.rules.plays import Play
from bot.rules.typed.suggestions import suggest


async def table_meant(services: Services, caller: Caller) -> Table:
    """Returns the table that a typed command is for: the caller's own here, or else a group's."""
    db = services.db.reader
    table = await loading.own_here(db, caller)
    if table is None:
        no_game = await loading.no_game(db, caller)
        # A challenge or a thread of their own says more than a table that they have not joined.
        own_only = no_game.cause is not Cause.NO_GAME
        if (table := await services[Hooks].group_here(db, caller, own_only)) is None:
            raise no_game
    services[Attention].note(table.ref, caller.user_id)
    return table


async def act_as_typed(services: Services, caller: Caller, action: Action) -> Answer:
    table = await table_meant(services, caller)
    return await services[Hooks].kind_of(table).act(services, caller, table, action, None)


async def act(services: Services, caller: Caller, action: Action, ref: BoardRef) -> Answer:
    table = await loading.load(services.db.reader, ref.match_id, caller)
    return await services[Hooks].kind_of(table).act(services, caller, table, action, ref)


async def ask(services: Services, caller: Caller, choice: str, ref: BoardRef) -> Answer:
    table = await loading.load(services.db.reader, ref.match_id, caller)
    return await services[Hooks].kind_of(table).ask(services, caller, table, choice, ref)


async def note_visit(services: Services, caller: Caller, match_id: int) -> None:
    """Notes that the caller is at this table, which spares them a ping."""
    table = await loading.load(services.db.reader, match_id)
    services[Attention].note(table.ref, caller.user_id)


async def seating(services: Services, table: Table, user_id: int) -> Seating | None:
    return await services[Hooks].kind_of(table).seating(services.db.reader, table, user_id)


async def suggestions(services: Services, caller: Caller, typed: str) -> list[Play]:
    """Returns the plays that fit what has been typed, if the caller's side has a roll to play."""
    table = await table_meant(services, caller)
    match, own = table.match, await seating(services, table, caller.user_id)
    if (
        match.over
        or match.resignation
        or match.roll is None
        or not own
        or own.seat is not match.turn
    ):
        return []
    return suggest(match.position, match.roll, typed)


async def board_wanted(services: Services, caller: Caller) -> Table:
    """Returns the table that is meant, or else the caller's match whose end was never shown.

    The mover starts their turn again by asking for the board. Anyone else changes nothing.
    """
    latest = await loading.latest_here(services.db.reader, caller)
    is_unseen = latest and latest.row.shown_seq < latest.row.seq
    if latest and is_unseen and not await loading.own_here(services.db.reader, caller):
        return loading.table_from(latest)
    table = await table_meant(services, caller)
    if table.actor.includes(caller.user_id):
        services[Attention].note(table.ref, caller.user_id, ())
    return table
