"""Where a match is played, and what happens when that place goes."""

from collections.abc import Callable

from bot.app import clocks, delivery, tables
from bot.app.club import Caller, Club
from bot.app.errors import Reason
from bot.app.tables import Table
from bot.rules.errors import Fault, Refusal
from bot.rules.match import Seat
from data import matches, servers
from data.database import Connection
from data.matches import Parked
from data.servers import Shards

KEEP_REMOVED_SERVER = 30 * 86400


async def open_matches(club: Club, caller: Caller) -> list[Table]:
    """Those that await the caller come first, and then the longest untouched."""
    player = await caller.player(club.db.reader)
    if player is None:
        return []
    found = tables.readable(await matches.open_of(club.db.reader, player.id))
    return sorted(found, key=lambda table: (table.actor.id != player.id, table.row.touched_at))


async def continue_here(club: Club, caller: Caller, match_id: int) -> None:
    async with club.db.transaction() as db:
        table = await tables.load(db, match_id, caller)
        seat = table.seat_of(caller)
        if table.match.over:
            raise Refusal(Fault.MATCH_OVER)
        if table.row.channel_id != caller.channel_id:
            # Otherwise a match could be hidden from an opponent until they forfeit.
            if not table.row.parked and table.row.moved_by != seat.other:
                raise Refusal(Reason.CHANNEL_WORKS, channel=table.row.channel_id)
            await _move(db, table, caller.channel_id, club.now(), seat)


async def move_to_thread(club: Club, match_id: int, thread_id: int) -> None:
    async with club.db.transaction() as db:
        await _move(db, await tables.load(db, match_id), thread_id, club.now(), by=None)


async def _move(db: Connection, table: Table, channel_id: int, now: float, by: Seat | None) -> None:
    await matches.unseat(db, table.id)
    for seat in Seat:
        player = table.players[seat]
        if not await matches.seat(db, table.id, channel_id, player):
            reason = Reason.YOU_ARE_PLAYING if seat is by else Reason.THEY_ARE_PLAYING
            raise Refusal(reason, player=player)
    await delivery.retire_board(db, table, table.row.seq, now)
    await table.updated(
        db,
        channel_id=channel_id,
        message_id=None,
        moved_by=by,
        post_at=now + delivery.SHOW_WITHIN,
        **clocks.stopped(table, now),
    )


async def channel_gone(club: Club, channel_id: int) -> None:
    for table in tables.readable(await matches.open_at(club.db.reader, channel_id)):
        await delivery.park(club, table)


async def server_away(club: Club, server_id: int) -> None:
    """Nobody can move while a server is in an outage, or without the bot."""
    async with club.db.transaction() as db:
        await matches.suspend(db, server_id)


async def resume(club: Club, server_id: int, may_post: Callable[[int], bool]) -> None:
    """Have the boards of a server's parked matches posted, where there is now reason to try."""
    if parked := await matches.parked_in(club.db.reader, server_id):
        async with club.db.transaction() as db:
            for match_id, channel_id, why in parked:
                if why == Parked.SERVER_AWAY or may_post(channel_id):
                    await matches.update(db, match_id, post_at=club.now())


async def set_removed(club: Club, server_id: int, removed: bool) -> None:
    if removed != ((await servers.get(club.db.reader, server_id)).removed_at is not None):
        async with club.db.transaction() as db:
            await servers.update(db, server_id, removed_at=club.now() if removed else None)
            if removed:
                await matches.suspend(db, server_id)


async def take_roll_call(club: Club, shards: Shards, present: set[int]) -> None:
    """The bot can be removed from a server, or added again, while it is down."""
    for server in await servers.on_shards(club.db.reader, shards):
        if (server.removed_at is None) != (server.id in present):
            await set_removed(club, server.id, removed=server.id not in present)


async def purge_removed(club: Club, shards: Shards) -> None:
    cutoff = club.now() - KEEP_REMOVED_SERVER
    for server_id in await servers.removed_before(club.db.reader, cutoff, shards):
        async with club.db.transaction() as db:
            await servers.erase(db, server_id)
