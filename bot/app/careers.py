"""A player's profile and past matches."""

from dataclasses import dataclass

from bot.app import tables
from bot.app.club import Caller, Club, Person
from bot.app.errors import Reason
from bot.app.leaderboard import PAGE_SIZE, Ranked, rank_of
from bot.app.paging import nearest_page
from bot.app.tables import Table
from bot.app.terms import Stake
from bot.engine.reviews import performance_rating
from bot.rules.errors import Refusal
from data import players, results, servers, standings
from data.players import Player
from data.results import Result
from data.standings import Measure, Period

PLOTTED = 200


@dataclass(frozen=True, slots=True)
class Profile:
    player: Player
    ranked: Ranked | None
    """None until they have a result on this season's leaderboard."""
    among: int
    ratings: list[float]
    head_to_head: tuple[int, int] | None
    """The caller's wins and losses against them, in all seasons."""
    pr: float | None
    reviewed: int


@dataclass(frozen=True, slots=True)
class History:
    player: Player
    matches: list[tuple[Result, Table]]
    page: int
    pages: int


async def player_for(club: Club, caller: Caller, person: Person) -> Player:
    player = await players.find(club.db.reader, caller.server_id, person.user_id)
    if player is None:
        raise Refusal(Reason.NEVER_PLAYED, player=person.stranger())
    return player._replace(name=person.name, username=person.username)


async def profile(club: Club, caller: Caller, person: Person) -> Profile:
    db = club.db.reader
    player, asker = await player_for(club, caller, person), await caller.player(db)
    period = Period(caller.server_id, (await servers.get(db, caller.server_id)).season)
    between = None
    if asker and asker.id != player.id:
        between = await results.between(db, asker.id, player.id, but=Stake.VOID)
    lost, decisions, reviewed = await results.grades_of(db, player.id)
    return Profile(
        player,
        await rank_of(db, period, Measure.RATING, player),
        await standings.count(db, period),
        await results.ratings_of(db, player.id, period.season, PLOTTED),
        between,
        performance_rating(lost, decisions),
        reviewed,
    )


async def history(club: Club, caller: Caller, player_id: int, page: int = 1) -> History:
    db = club.db.reader
    player = await players.get(db, caller.server_id, player_id)
    if player is None or player.user_id is None:
        raise Refusal(Reason.GONE)
    page, pages = nearest_page(page, await results.count_of(db, player_id), PAGE_SIZE)
    found = await results.of_player(db, player_id, (page - 1) * PAGE_SIZE, PAGE_SIZE)
    matches = [(result, await tables.load(db, result.match_id)) for result in found]
    return History(player, matches, page, pages)
