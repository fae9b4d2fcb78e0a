"""Erasing a person, while their opponents' records stay whole."""

from bot.app import challenges, play, tables
from bot.app.challenges import Challenge
from bot.app.club import Caller, Club
from bot.app.tables import Status
from bot.rules.actions import Forfeit
from bot.rules.events import Ending
from data import matches, players, reviews, standings


async def known_elsewhere(club: Club, caller: Caller) -> bool:
    known = await players.of_user(club.db.reader, caller.person.user_id)
    return any(server_id != caller.server_id for server_id in known)


async def forget(club: Club, caller: Caller, everywhere: bool) -> None:
    """The results of the matches that this ends are posted by the background task."""
    async with club.db.transaction() as db:
        now = club.now()
        for server_id, player_id in (await players.of_user(db, caller.person.user_id)).items():
            if server_id != caller.server_id and not everywhere:
                continue
            for stored in await matches.offered_with(db, player_id):
                await challenges.close(db, Challenge(*stored), Status.WITHDRAWN, now)
            for table in tables.readable(await matches.open_of(db, player_id)):
                seat = table.seat_of_player(player_id)
                table = await play.perform(db, table, seat, Forfeit(Ending.LEFT), now)
                await table.updated(db, post_at=now)
            await reviews.remove_uploads(db, player_id)
            await players.erase(db, player_id)
            await standings.unlist(db, player_id)
