"""A page of a server's ranking."""

from dataclasses import dataclass
from typing import NamedTuple

from bot.app.club import Caller, Club
from bot.app.errors import Reason
from bot.app.paging import nearest_page
from bot.app.ratings import month_of
from bot.rules.errors import Refusal
from data import servers, standings
from data.database import Connection
from data.players import Player
from data.standings import Measure, Period, Standing

PAGE_SIZE = 10


class Ranked(NamedTuple):
    rank: int
    """Players who show the same number share a rank."""
    player: Player
    standing: Standing


class View(NamedTuple):
    measure: Measure = Measure.RATING
    this_month: bool = False
    season: int | None = None
    """None for the current one."""


@dataclass(frozen=True, slots=True)
class Leaderboard:
    period: Period
    measure: Measure
    rows: list[Ranked]
    own: Ranked | None
    page: int
    pages: int


async def leaderboard(club: Club, caller: Caller, view: View, page: int = 1) -> Leaderboard:
    db = club.db.reader
    measure, latest = view.measure, (await servers.get(db, caller.server_id)).season
    if view.season and view.season > latest:
        raise Refusal(Reason.NO_SUCH_SEASON, season=latest)
    month = month_of(club.now()) if view.this_month else ""
    period = Period(caller.server_id, view.season or latest, month)
    page, pages = nearest_page(page, await standings.count(db, period), PAGE_SIZE)
    skip = (page - 1) * PAGE_SIZE
    rows: list[Ranked] = []
    for player, standing in await standings.page(db, period, measure, skip, PAGE_SIZE):
        value = standing.value(measure)
        if not rows:
            rank = 1 + await standings.count_above(db, period, measure, value)
        elif value != rows[-1].standing.value(measure):
            rank = 1 + skip + len(rows)
        rows.append(Ranked(rank, player, standing))
    own = await rank_of(db, period, measure, await caller.player(db))
    return Leaderboard(period, measure, rows, own, page, pages)


async def rank_of(
    db: Connection, period: Period, measure: Measure, player: Player | None
) -> Ranked | None:
    if player is None or (standing := await standings.get(db, period, player.id)) is None:
        return None
    above = await standings.count_above(db, period, measure, standing.value(measure))
    return Ranked(above + 1, player, standing)
