"""What a server's managers can do to its matches and ratings."""

import math

from bot.app.core import sight
from bot.app.core.callers import Caller
from bot.app.core.errors import Cause
from bot.app.core.services import Services
from bot.app.matches import lifecycle, loading
from bot.app.matches.hooks import Hooks
from bot.app.matches.table import Status, Table
from bot.app.matches.terms import Stake
from bot.app.ranking import ratings, recounting
from bot.rules.actions import Action, Cancel, Forfeit
from bot.rules.errors import Refusal
from bot.rules.events import Ending
from bot.rules.match import Seat
from data.club import results, servers, starts
from data.play import matches


async def recent_matches(
    services: Services, caller: Caller, status: Status, limit: int
) -> list[Table]:
    found = await matches.recent(services.db.reader, sight.viewer(caller), status, limit)
    return list(loading.readable(found))


async def end_match(
    services: Services, caller: Caller, match_id: int, winner_id: int | None
) -> tuple[Table, bool]:
    """Returns the ended table, and whether the caller may be told who played at it.

    With no winner the match is cancelled. It need not be in the caller's sight, since a match
    whose channel was deleted is in no manager's.
    """
    async with services.db.transaction() as db:
        table = await loading.load_for_its_result(db, match_id, caller)
        is_seen = bool(await sight.seen_among(db, caller, "matches", [match_id]))
        loser = Seat.CHALLENGER
        action: Action = Cancel()
        if winner_id is not None:
            winner = await services[Hooks].kind_of(table).seating(db, table, winner_id)
            if winner is None or winner.seat is None:
                if not is_seen:
                    raise Refusal(Cause.WINNER_NOT_IN_MATCH)
                first, second = table.sides
                raise Refusal(Cause.WINNER_NOT_PLAYING, first=first, second=second)
            if table.is_between_games:
                raise Refusal(Cause.NO_GAME_TO_AWARD)
            loser, action = winner.seat.other, Forfeit(Ending.AWARDED)
        ended = await lifecycle.perform(services, db, table, loser, action, caller.request_id)
    return ended, is_seen


async def void_result(services: Services, caller: Caller, match_id: int) -> Table:
    """Voids a result, so that its season's standings are as if it had never been played."""
    async with services.db.transaction() as db:
        table = await loading.load_for_its_result(db, match_id, caller)
        pair = await results.of_match(db, match_id)
        if not pair or pair[0].stake == Stake.VOID:
            raise Refusal(Cause.NOTHING_TO_VOID)
        await lifecycle.void(services, db, table)
    await recounting.recount(services, (caller.server_id, pair[0].season))
    return table


async def start_season(
    services: Services, caller: Caller, season: int, carry: bool = False
) -> None:
    """Starts everyone at 1500 or, with `carry`, from the rating and experience that they have.

    Naming the new season makes a second tap on the same button harmless.
    """
    await recounting.recount(services, (caller.server_id, season - 1))
    async with services.db.transaction() as db:
        if (await servers.get(db, caller.server_id)).season != season - 1:
            raise Refusal(Cause.SEASON_BEGUN, season=season)
        await servers.update(db, caller.server_id, season=season)
        if carry:
            await starts.carry_over(db, caller.server_id, season)
            await ratings.ask_recount(services, db, caller.server_id, season)
        else:
            await starts.expire_waiting(db, caller.server_id, math.inf)
    await recounting.recount(services, (caller.server_id, season))
