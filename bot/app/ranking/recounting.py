"""Works a season's ratings out again, after a result is voided or its starting ratings change.

A large season takes many seconds. So it goes in small steps, and play carries on between them.
"""

from itertools import islice

from bot.app.core.crowds import one_at_a_time
from bot.app.core.services import Services
from bot.app.ranking.ratings import Count
from bot.rules.rating import START_RATING
from data.club import players, results, standings, starts
from data.club.results import Result
from data.club.standings import Period, Standing, Standings
from data.storage.database import Transaction

STEP = 200
"""Matches or standings in one step."""

Season = tuple[int, int]
"""A server's ID and a season's number."""


async def recount_all(services: Services, server_id: int) -> None:
    for season in await standings.seasons_to_recount(services.db.reader, server_id):
        await recount(services, (server_id, season))


async def recount(services: Services, season: Season) -> None:
    """Recounts a season, and then any later one into which its ratings were carried.

    A request stays stored to the end, so a restart begins it again.
    """
    async with one_at_a_time(("recount", season)):
        while asked := await standings.recounts_asked(services.db.reader, *season):
            period, begun = Period(*season), await starts.of_season(services.db.reader, *season)
            count = Count({(period, start.player_id): start for start in begun})
            last_id = await _rerate(services, season, count)
            keys = iter(list(count.standings))
            while some := list(islice(keys, STEP)):
                async with services.db.transaction() as db:
                    await _store(db, count, some)
            async with services.db.transaction() as db:
                # Matches that ended meanwhile were rated on standings that were not yet right.
                late, _ = await results.of_season(db, *season, after=last_id)
                await results.rerate(db, count.add_all(late))
                await _store(db, count, _keys_of(late))
                await _store(db, count, _keys_of(await results.voided_in(db, *season)))
                await standings.finish_recount(db, *season, asked)
    following = season[0], season[1] + 1
    if await standings.recounts_asked(services.db.reader, *following):
        await recount(services, following)


async def _rerate(services: Services, season: Season, count: Count) -> int:
    """Counts the season's results so far, correcting their ratings. Returns the last one's ID."""
    last_id = 0
    while True:
        some, next_id = await results.of_season(services.db.reader, *season, last_id, 2 * STEP)
        if not some:
            return last_id
        last_id = next_id
        if changed := count.add_all(some):
            async with services.db.transaction() as db:
                await results.rerate(db, changed)


def _keys_of(played: list[Result]) -> list[tuple[Period, int]]:
    return list({(period, result.player_id) for result in played for period in result.periods})


async def _store(db: Transaction, count: Count, keys: list[tuple[Period, int]]) -> None:
    """Makes these stored standings the counted ones. Someone forgotten stays unlisted."""
    stored = await standings.get_many(db, keys)
    await standings.remove(db, stored.keys() - count.standings.keys())
    counted = {
        key: count.standings[key]._replace(listed=old.listed)
        for key, old in stored.items()
        if key in count.standings
    }
    # Someone with a starting rating and no result has no standing yet.
    if new_keys := [key for key in keys if key in count.standings and key not in stored]:
        people = await players.get_many(db, new_keys[0][0].server_id, [key[1] for key in new_keys])
        listed = {person.id for person in people if person.user_id}
        counted |= {key: count.standings[key]._replace(listed=key[1] in listed) for key in new_keys}
    await standings.put(db, {key: new for key, new in counted.items() if new != stored.get(key)})
    await _correct_carried(db, stored, counted)


async def _correct_carried(db: Transaction, stored: Standings, counted: Standings) -> None:
    """Passes corrections on to the next season's starts.

    A start was carried over if it is exactly the figure with which its person ended this season.
    """
    ended = {player_id: old for (period, player_id), old in stored.items() if not period.month}
    if not ended:
        return
    server_id, season, _ = next(iter(stored))[0]
    corrected = []
    for start in await starts.of_players(db, season + 1, list(ended)):
        new = counted.get((Period(server_id, season), start.player_id))
        new = new or Standing(start.player_id, START_RATING)
        if _figures(start) == _figures(ended[start.player_id]) != _figures(new):
            corrected.append(new)
    if corrected:
        await starts.put(db, season + 1, corrected)
        await standings.ask_recount(db, server_id, season + 1)


def _figures(standing: Standing) -> tuple[float, int]:
    return standing.rating, standing.experience
