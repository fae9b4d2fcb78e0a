"""A page of a server's ranking."""

from bisect import bisect_left
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from typing import NamedTuple

from bot.app.core.callers import Caller
from bot.app.core.errors import Cause
from bot.app.core.paging import nearest_page
from bot.app.core.parties import Namesakes, Party, party_from
from bot.app.core.services import Services
from bot.app.ranking.ratings import month_of
from bot.engine.reviews import performance_rating
from bot.rules.errors import Refusal
from bot.rules.rating import whole
from data.club import players, results, servers, standings
from data.club.standings import Period, Standing
from data.storage.database import Reader

PAGE_SIZE = 10
LEAST_DECISIONS = 100
"""A PR is ranked once it rests on this many, since that of a game or two is mostly noise."""


class Measure(StrEnum):
    RATING = auto()
    POINTS = auto()
    WINS = auto()
    PR = auto()

    def of(self, standing: Standing) -> int:
        """Returns the whole number that is shown and ranked. A standing holds no PR."""
        return whole(getattr(standing, self))


class Ranked(NamedTuple):
    rank: int
    """Players who show the same number share a rank."""
    player: Party
    standing: Standing
    pr: float | None = None
    """This and the decisions behind it are set in a ranking by PR."""
    decisions: int = 0


class LeaderboardView(NamedTuple):
    measure: Measure = Measure.RATING
    this_month: bool = False
    season: int | None = None
    """None stands for the current season."""


@dataclass(frozen=True, slots=True)
class Leaderboard:
    season: int
    month: str
    """Such as 2026-12, or empty for the whole season."""
    measure: Measure
    rows: list[Ranked]
    own: Ranked | None
    page: int
    pages: int
    ratings_only: bool = False
    """Whether wins, losses, points and opponents are kept from its readers."""


async def leaderboard(
    services: Services, caller: Caller, view: LeaderboardView, page: int = 1
) -> Leaderboard:
    db = services.db.reader
    measure, latest = view.measure, (await servers.get(db, caller.server_id)).season
    if view.season and view.season > latest:
        raise Refusal(Cause.NO_SUCH_SEASON, season=latest)
    month = month_of(services.now()) if view.this_month else ""
    period = Period(caller.server_id, view.season or latest, month)
    ranking = _by_pr if measure is Measure.PR else _by_standing
    board = await ranking(db, period, measure, await caller.player(db), page)
    rows, own = board.rows, board.own
    namesakes = Namesakes(row.player for row in (*rows, own) if row)
    rows = [row._replace(player=namesakes.mark(row.player)) for row in rows]
    own = own._replace(player=namesakes.mark(own.player)) if own else None
    return replace(board, rows=rows, own=own)


async def _by_standing(
    db: Reader, period: Period, measure: Measure, reader: Party | None, page: int
) -> Leaderboard:
    page, pages = nearest_page(page, await standings.count(db, period), PAGE_SIZE)
    skip = (page - 1) * PAGE_SIZE
    rows: list[Ranked] = []
    for player, standing in await standings.page(db, period, measure, skip, PAGE_SIZE):
        value = measure.of(standing)
        if not rows:
            rank = 1 + await standings.count_above(db, period, measure, value)
        elif value != measure.of(rows[-1].standing):
            rank = 1 + skip + len(rows)
        rows.append(Ranked(rank, party_from(player), standing))
    own = await rank_of(db, period, measure, reader)
    return Leaderboard(period.season, period.month, measure, rows, own, page, pages)


async def _by_pr(
    db: Reader, period: Period, measure: Measure, reader: Party | None, page: int
) -> Leaderboard:
    graded = await results.best_graded(db, period, LEAST_DECISIONS)
    prs = [round(performance_rating(lost, made) or 0, 1) for _, lost, made in graded]

    async def ranked(at: int) -> Ranked | None:
        """Returns None for someone whose standing has gone since the ranking was read."""
        player_id, _, decisions = graded[at]
        row = await players.get(db, period.server_id, player_id)
        if row is None or (standing := await standings.get(db, period, player_id)) is None:
            return None
        return Ranked(1 + bisect_left(prs, prs[at]), party_from(row), standing, prs[at], decisions)

    page, pages = nearest_page(page, len(graded), PAGE_SIZE)
    shown = range(len(graded))[(page - 1) * PAGE_SIZE : page * PAGE_SIZE]
    rows = [row for at in shown if (row := await ranked(at))]
    own_at = next((at for at, each in enumerate(graded) if reader and each[0] == reader.id), None)
    own = None if own_at is None else await ranked(own_at)
    return Leaderboard(period.season, period.month, measure, rows, own, page, pages)


async def rank_of(
    db: Reader, period: Period, measure: Measure, player: Party | None
) -> Ranked | None:
    if player is None or (standing := await standings.get(db, period, player.id)) is None:
        return None
    above = await standings.count_above(db, period, measure, measure.of(standing))
    return Ranked(above + 1, player, standing)
