"""Finding games: a person's own, and those that they may watch."""

from typing import NamedTuple

from bot.app.core import sight
from bot.app.core.callers import Caller, Person
from bot.app.core.parties import Computer
from bot.app.core.places import Where
from bot.app.core.services import Services
from bot.app.matches import loading
from bot.app.matches.challenges.challenge import Challenge, challenges_of
from bot.app.matches.hooks import Hooks
from bot.app.matches.table import Table, listed_together
from data.play import matches

WATCHABLE = 100


class Inbox(NamedTuple):
    tables: list[Table]
    """The longest untouched first."""
    challenges: list[Challenge]


async def inbox(services: Services, caller: Caller) -> Inbox:
    db = services.db.reader
    if (player := await caller.player(db)) is None:
        return Inbox([], [])
    tables = listed_together(list(loading.readable(await matches.open_of(db, player.id))))
    offered = await challenges_of(db, player.id)
    return Inbox(
        sorted(tables, key=lambda table: table.timer.touched_at),
        [challenge for challenge in offered if not isinstance(challenge.opponent, Computer)],
    )


async def group_games(services: Services, caller: Caller) -> list[Table]:
    player = await caller.player(services.db.reader)
    return await services[Hooks].groups_of(services.db.reader, player.id) if player else []


async def being_played(services: Services, caller: Caller, by: Person | None) -> list[Table]:
    """Returns the matches under way in the caller's sight, the most lately touched first."""
    db = services.db.reader
    if by is None:
        found = await matches.lately_played(db, sight.viewer(caller), WATCHABLE)
        return listed_together(list(loading.readable(found)))
    player = await by.find(db, caller.server_id)
    tables = list(loading.readable(await matches.open_of(db, player.id) if player else []))
    tables += await services[Hooks].groups_of(db, player.id) if player else []
    seen = await sight.seen_among(db, caller, "matches", [table.id for table in tables])
    in_sight = listed_together([table for table in tables if table.id in seen])
    return sorted(in_sight, key=lambda table: -table.timer.touched_at)


async def numbered(services: Services, match_id: int, caller: Caller | None = None) -> Table:
    return await loading.load(services.db.reader, match_id, caller)


async def shown_in(services: Services, where: Where, message_id: int) -> Table | Challenge | None:
    """Returns the match or challenge whose live message this is."""
    found = await matches.shown_in(services.db.reader, where.server_id, message_id)
    if found is None:
        return None
    return Challenge.of(found) if found.row.state is None else loading.table_from(found)


async def latest(services: Services, table: Table) -> Table:
    """Returns the table as it is stored now, which another request may have changed."""
    return await loading.reload(services.db.reader, table)


async def latest_number(services: Services, caller: Caller) -> int | None:
    """Returns the number of the caller's newest challenge or match in this channel."""
    latest = await loading.latest_here(services.db.reader, caller)
    return latest.row.id if latest else None


async def after(services: Services, ended: Table, player_id: int) -> Table | Challenge | None:
    """Returns the game that the same two sides have begun since this one, or else have offered."""
    db, sides = services.db.reader, {side.id for side in ended.sides}
    if player_id not in sides:
        return None
    for table in loading.readable(await matches.open_of(db, player_id)):
        if table.id > ended.id and {side.id for side in table.sides} == sides:
            return table
    for each in await challenges_of(db, player_id):
        if each.opponent and {each.challenger.id, each.opponent.id} == sides:
            return each
    return None
