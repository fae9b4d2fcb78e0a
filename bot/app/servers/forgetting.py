"""Erasing a person, while their opponents' records stay whole."""

from bot.app.callers import Caller
from bot.app.groups import forgetting as groups
from bot.app.matches import lifecycle, loading
from bot.app.matches.challenges.challenge import challenges_of, close
from bot.app.matches.table import Status
from bot.app.ranking import fair_play
from bot.app.services import Services
from bot.app.tournaments import entering
from bot.rules.events import Ending
from data import conduct, drills, matches, players, puzzles, reviews, standings, uploads


async def known_elsewhere(services: Services, caller: Caller) -> bool:
    known = await players.of_user(services.db.reader, caller.user_id)
    return any(server_id != caller.server_id for server_id in known)


async def forget(services: Services, caller: Caller, everywhere: bool) -> None:
    """The results of the matches that this ends are posted by the background task."""
    async with services.db.transaction() as db:
        now = services.now()
        known = await players.of_user(db, caller.user_id)
        erased = {s: player for s, player in known.items() if everywhere or s == caller.server_id}
        for player_id in erased.values():
            for challenge in await challenges_of(db, player_id):
                await close(db, challenge, Status.WITHDRAWN, now)
            await entering.forget(services, db, player_id)
            await groups.forget(services, db, player_id)
            for table in loading.readable(await matches.open_of(db, player_id)):
                seat = table.seat_of_party(player_id)
                await lifecycle.forfeit(services, db, table, seat, Ending.LEFT)
            await reviews.remove_uploads(db, player_id)
            await uploads.remove_all_of(db, player_id)
            await puzzles.erase_answers(db, player_id)
            await players.erase(db, player_id)
            await standings.unlist(db, player_id)
            await conduct.erase(db, player_id)
            await drills.erase(db, player_id)
    for server_id in erased:
        fair_play.note_forgotten(services, server_id, caller.user_id)
