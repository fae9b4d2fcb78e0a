"""What a server's managers can do to its matches and ratings."""

from bot.app import play, ratings, tables
from bot.app.club import Caller, Club
from bot.app.errors import Reason
from bot.app.tables import Status, Table
from bot.app.terms import Stake
from bot.rules.actions import Action, Cancel, Forfeit
from bot.rules.errors import Refusal
from bot.rules.events import Ending
from bot.rules.match import Seat
from data import matches, results, servers


async def recent_matches(club: Club, caller: Caller, status: Status, limit: int) -> list[Table]:
    found = await matches.recent(club.db.reader, caller.server_id, status, limit)
    return list(tables.readable(found))


async def end_match(club: Club, caller: Caller, match_id: int, winner_id: int | None) -> Table:
    """With no winner the match is cancelled."""
    async with club.db.transaction() as db:
        table = await tables.load(db, match_id, caller)
        loser = Seat.CHALLENGER
        action: Action = Cancel()
        if winner_id is not None:
            user_ids = [player.user_id for player in table.players]
            if winner_id not in user_ids:
                first, second = table.players
                raise Refusal(Reason.WINNER_NOT_PLAYING, first=first, second=second)
            loser, action = Seat(user_ids.index(winner_id)).other, Forfeit(Ending.AWARDED)
        return await play.perform(db, table, loser, action, club.now(), caller.request_id)


async def void_result(club: Club, caller: Caller, match_id: int) -> Table:
    """Its season's standings become what they would be had it never been played."""
    async with club.db.transaction() as db:
        table = await tables.load(db, match_id, caller)
        pair = await results.of_match(db, match_id)
        if not pair or pair[0].stake == Stake.VOID:
            raise Refusal(Reason.NOTHING_TO_VOID)
        await results.void(db, match_id, Stake.VOID)
        await ratings.rebuild(db, caller.server_id, pair[0].season)
        return table


async def start_season(club: Club, caller: Caller, season: int) -> None:
    """Naming the new season makes a second tap on the same button harmless."""
    async with club.db.transaction() as db:
        if (await servers.get(db, caller.server_id)).season != season - 1:
            raise Refusal(Reason.SEASON_BEGUN, season=season)
        await servers.update(db, caller.server_id, season=season)
