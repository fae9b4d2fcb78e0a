"""Takes a club's starting ratings from a file, and gives a leaderboard back in the same form."""

import asyncio
from collections import defaultdict
from secrets import token_hex
from typing import NamedTuple

from cachetools import TTLCache

from bot.app.core import settings
from bot.app.core.callers import Caller
from bot.app.core.parties import Player, player_from
from bot.app.core.services import Services
from bot.app.jobs.kinds import JobKind, Subject
from bot.app.ranking import ratings, recounting
from bot.records.rating_sheets import MAX_PEOPLE, SheetCause, SheetRow, read_sheet
from bot.rules.errors import Refusal
from data.club import servers, standings, starts
from data.club.standings import Period, Standing
from data.club.starts import Waiting
from data.storage.database import Reader

WAITS_DAYS = 90
ANSWER_WITHIN = 30 * 60
EXPORT_STEP = 1000

EXPIRE_RATINGS = JobKind("expire waiting ratings", Subject.SERVER, at_once=1)

Rated = tuple[Player, Standing]


class Known(NamedTuple):
    row: SheetRow
    player: Player


class Import(NamedTuple):
    """What a file says about one season, with its rows matched to people."""

    season: int
    known: list[Known]
    waiting: list[SheetRow]


class Previews(TTLCache[tuple[int, int, str], list[SheetRow]]):
    """The files that await a yes, by server, season and ticket. They are kept in memory alone."""

    def __init__(self, services: Services) -> None:
        super().__init__(5 * MAX_PEOPLE, ANSWER_WITHIN, services.now.steady, getsizeof=len)


async def preview(services: Services, caller: Caller, content: bytes) -> tuple[Import, str]:
    """Returns what a file would do, and the ticket that confirms it. It stores nothing."""
    rows = await asyncio.to_thread(read_sheet, content)
    found, ticket = await _matched(services.db.reader, caller.server_id, rows), token_hex(8)
    services[Previews][caller.server_id, found.season, ticket] = rows
    return found, ticket


async def confirm(services: Services, caller: Caller, ticket: str) -> Import:
    """Stores all of a previewed file at once, and then recounts the season in small steps."""
    server_id, now = caller.server_id, services.now()
    season = (await servers.get(services.db.reader, server_id)).season
    if (rows := services[Previews].get(key := (server_id, season, ticket))) is None:
        raise Refusal(SheetCause.SHEET_LAPSED)
    found = await _matched(services.db.reader, server_id, rows)
    async with services.db.transaction() as db:
        if (await settings.settle_server(db, caller)).season != season:
            raise Refusal(SheetCause.SHEET_LAPSED)
        # Matching everyone here would hold up other writes. Only a newcomer can have changed.
        rest = await _matched(db, server_id, found.waiting)
        found = rest._replace(known=found.known + rest.known)
        known = [Standing(player.id, row.rating, row.experience) for row, player in found.known]
        await starts.put(db, found.season, known)
        await ratings.ask_recount(services, db, server_id, found.season)
        if found.waiting:
            until = now + WAITS_DAYS * 86400
            waiting = [Waiting(*row[1:]) for row in found.waiting]
            await starts.keep_waiting(db, server_id, waiting, until)
            await EXPIRE_RATINGS.schedule_by(db, server_id, until)
    services[Previews].pop(key, None)
    await recounting.recount(services, (server_id, found.season))
    return found


async def _matched(db: Reader, server_id: int, rows: list[SheetRow]) -> Import:
    user_ids = [row.user_id for row in rows if row.user_id]
    usernames = [row.username for row in rows if row.username]
    people = await starts.known_among(db, server_id, user_ids, usernames)
    season = (await servers.get(db, server_id)).season
    return await asyncio.to_thread(_sorted_out, season, rows, people)


def _sorted_out(
    season: int, rows: list[SheetRow], people: list[tuple[int, int, str, str]]
) -> Import:
    named: defaultdict[int | str | None, list[Player]] = defaultdict(list)
    for player_id, user_id, username, name in people:
        player = Player(id=player_id, user_id=user_id, username=username, name=name)
        named[user_id].append(player)
        named[username].append(player)
    known: dict[int, Known] = {}
    waiting = []
    for row in rows:
        match named[row.user_id] or named[row.username]:
            case []:
                waiting.append(row)
            case [player] if player.id in known:
                first = known[player.id].row.number
                raise Refusal(SheetCause.SHEET_PERSON_TWICE, first=first, row=row.number)
            case [player]:
                known[player.id] = Known(row, player)
            case _:
                # One of them has given the username up since the bot last saw them.
                raise Refusal(SheetCause.SHEET_SHARED_USERNAME, row=row.number, text=row.username)
    return Import(season, list(known.values()), waiting)


async def expire(services: Services, server_id: int) -> float | None:
    async with services.db.transaction() as db:
        db.leave_no_trace()
        return await starts.expire_waiting(db, server_id, services.now())


async def whole_leaderboard(services: Services, caller: Caller, season: int) -> list[Rated]:
    """Returns everyone on a season's leaderboard, best first. It is read a step at a time."""
    period, skip = Period(caller.server_id, season), 0
    found: dict[int, Rated] = {}
    while some := await standings.page(services.db.reader, period, "rating", skip, EXPORT_STEP):
        found |= {row.id: (player_from(row), standing) for row, standing in some if row.user_id}
        skip += EXPORT_STEP
    return list(found.values())
