"""A player's profile and past matches."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from bot.app.core import sight
from bot.app.core.callers import Caller, Person
from bot.app.core.errors import Cause
from bot.app.core.paging import nearest_page
from bot.app.core.parties import Player, player_from
from bot.app.core.services import Services
from bot.app.matches import loading
from bot.app.matches.table import Table, listed_together
from bot.app.matches.terms import Stake
from bot.app.ranking.leaderboard import PAGE_SIZE, Measure, Ranked, rank_of
from bot.app.ranking.ratings import RatingChange
from bot.engine.reviews import Area, performance_rating
from bot.rules.errors import Refusal
from bot.rules.match import Seat
from data.club import players, results, servers, standings
from data.club.standings import Period
from data.play import chouettes, tournaments

PLOTTED = 200
AVERAGED = 5
"""One match's PR is mostly noise, so each point of its graph covers this many."""


class AreaGrade(NamedTuple):
    pr: float
    share: float
    """This is the area's share of all the equity lost."""


@dataclass(frozen=True, slots=True)
class Progress:
    """How well someone has played, over their reviewed matches that had no help and stand."""

    player: Player
    pr: float | None
    reviewed: int
    over_time: list[float]
    areas: dict[Area, AreaGrade]
    """Only the areas in which the player has had a decision are here."""
    split: int
    """How many matches `areas` covers, since older reviews have none."""


@dataclass(frozen=True, slots=True)
class Profile:
    player: Player
    ranked: Ranked | None
    """This is None until the player has a result on this season's leaderboard."""
    among: int
    ratings: list[float]
    head_to_head: tuple[int, int] | None
    """The caller's wins and losses against them, in all seasons."""
    progress: Progress
    chouettes: tuple[int, int]
    """Their points and games."""
    titles: list[tuple[str, float]]
    """The name and end of each event that they won and that all here may see, the latest first."""


class PastMatch(NamedTuple):
    table: Table
    seat: Seat
    stake: Stake
    rating: RatingChange | None
    in_sight: bool
    """If the match is out of the caller's sight, they are told only its result."""
    pr: float | None = None


@dataclass(frozen=True, slots=True)
class History:
    player: Player
    matches: list[PastMatch]
    page: int
    pages: int


async def player_for(services: Services, caller: Caller, person: Person) -> Player:
    player = await person.find(services.db.reader, caller.server_id)
    if player is None:
        raise Refusal(Cause.NEVER_PLAYED, player=person.unstored())
    return replace(player, name=person.name, username=person.username)


async def profile(services: Services, caller: Caller, person: Person) -> Profile:
    db = services.db.reader
    player, asker = await player_for(services, caller, person), await caller.player(db)
    period = Period(caller.server_id, (await servers.get(db, caller.server_id)).season)
    between = None
    if asker and asker.id != player.id:
        between = await results.between(db, asker.id, player.id, but=Stake.VOID)
    return Profile(
        player,
        await rank_of(db, period, Measure.RATING, player),
        await standings.count(db, period),
        await results.ratings_of(db, player.id, period.season, PLOTTED),
        between,
        await _progress_of(services, player),
        await chouettes.career(db, player.id),
        await tournaments.titles_of(db, sight.audience(caller), player.id),
    )


async def progress(services: Services, caller: Caller, player_id: int) -> Progress:
    return await _progress_of(services, await _remembered(services, caller, player_id))


async def _progress_of(services: Services, player: Player) -> Progress:
    db = services.db.reader
    lost, decisions, reviewed = await results.grades_of(db, player.id)
    if not reviewed:
        return Progress(player, None, 0, [], {}, 0)
    grades = await results.latest_grades(db, player.id, PLOTTED + AVERAGED - 1)
    windows = [grades[max(end - AVERAGED, 0) : end] for end in range(1, len(grades) + 1)]
    over_time = [
        performance_rating(sum(loss for loss, _ in window), sum(n for _, n in window)) or 0
        for window in windows[-PLOTTED:]
    ]
    found = await results.area_grades_of(db, player.id)
    in_all, areas, split = sum(grade[0] for grade in found.values()), {}, 0
    for area in Area:
        loss, made, split = found.get(area, (0, 0, 0))
        if (pr := performance_rating(loss, made)) is not None:
            areas[area] = AreaGrade(pr, loss / in_all if in_all else 0)
    return Progress(player, performance_rating(lost, decisions), reviewed, over_time, areas, split)


async def _remembered(services: Services, caller: Caller, player_id: int) -> Player:
    row = await players.get(services.db.reader, caller.server_id, player_id)
    if row is None or row.user_id is None:
        raise Refusal(Cause.GONE)
    return player_from(row)


async def history(services: Services, caller: Caller, player_id: int, page: int = 1) -> History:
    db, player = services.db.reader, await _remembered(services, caller, player_id)
    page, pages = nearest_page(page, await results.count_of(db, player_id), PAGE_SIZE)
    found = await results.of_player(db, player_id, (page - 1) * PAGE_SIZE, PAGE_SIZE)
    seen = await sight.seen_among(db, caller, "matches", [result.match_id for result in found])
    tables = listed_together([await loading.load(db, result.match_id) for result in found])
    past = []
    for result, table in zip(found, tables, strict=True):
        seat = table.seat_of_party(player_id)
        stake, rating = Stake(result.stake), RatingChange.of(result)
        grade = await results.grade_in(db, table.id, player_id) if table.id in seen else (0, 0)
        pr = performance_rating(*grade)
        past.append(PastMatch(table, seat, stake, rating, table.id in seen, pr))
    return History(player, past, page, pages)
