"""Turns results into standings. This module is a MatchListener."""

from datetime import UTC, datetime
from typing import NamedTuple

from bot.app.matches import store
from bot.app.matches.table import Table
from bot.app.matches.terms import Stake
from bot.rules.events import GameWon
from bot.rules.match import Level, Seat
from bot.rules.rating import START_RATING, rating_change, whole
from data import results, standings
from data.database import Reader, Transaction
from data.results import Result
from data.standings import Period, Standing, Standings


class RatingChange(NamedTuple):
    before: int
    after: int

    @classmethod
    def of(cls, result: Result) -> "RatingChange | None":
        if result.rating_before is None or result.rating_after is None:
            return None
        return cls(whole(result.rating_before), whole(result.rating_after))


async def changes_in(db: Reader, match_id: int) -> list[RatingChange]:
    """By seat, or empty for a match that moved no rating."""
    return list(filter(None, map(RatingChange.of, await results.of_match(db, match_id))))


def month_of(now: float) -> str:
    return f"{datetime.fromtimestamp(now, UTC):%Y-%m}"


async def ended(db: Transaction, table: Table, now: float) -> None:
    """Record a finished match, in the transaction that finished it."""
    match = table.match
    if match.winner is None:
        return
    games = [
        e
        for e in await store.events_of(db, table)
        if isinstance(e, GameWon) and not e.ending.is_forfeit
    ]
    pair = [
        Result(
            match_id=table.id,
            player_id=table.sides[seat].id,
            opponent_id=table.sides[seat.other].id,
            server_id=table.server.id,
            season=table.server.season,
            month=month_of(now),
            stake=table.terms.stake,
            length=match.length or 1,
            won=seat is match.winner,
            points=min(match.score[seat], match.length or match.score[seat]),
            gammons=sum(game.seat is seat and game.level > Level.SINGLE for game in games),
        )
        for seat in Seat
    ]
    if table.terms.stake is not Stake.NOTHING:
        current: Standings = {}
        for result in pair:
            for period in _periods(result):
                if standing := await standings.get(db, period, result.player_id):
                    current[period, result.player_id] = standing
        pair = _count(pair, current, first_meeting=not await results.have_met(db, pair[0]))
        await standings.put(db, current)
    for result in pair:
        await results.add(db, result)


async def voided(db: Transaction, table: Table, now: float) -> None:
    """Make its season's standings and rating changes what the other results give."""
    server_id, season = table.server.id, (await results.of_match(db, table.id))[0].season
    await results.void(db, table.id, Stake.VOID)
    played = await results.of_season(db, server_id, season)
    before = await standings.of_season(db, server_id, season)
    after, rerated = recount(played)
    after = {key: each._replace(listed=before[key].listed) for key, each in after.items()}
    await standings.remove(db, before.keys() - after.keys())
    await standings.put(db, {key: each for key, each in after.items() if each != before[key]})
    await results.rerate(db, rerated)


def recount(played: list[Result]) -> tuple[Standings, list[Result]]:
    """The standings that a season's results give, and the results whose ratings change."""
    current: Standings = {}
    met: set[tuple[str, frozenset[int]]] = set()
    rerated: list[Result] = []
    for first, second in zip(played[::2], played[1::2], strict=True):
        if first.stake in (Stake.RATING, Stake.RECORD):
            meeting = first.stake, frozenset((first.player_id, second.player_id))
            counted = _count([first, second], current, first_meeting=meeting not in met)
            rerated += [result for result in counted if result not in (first, second)]
            met.add(meeting)
    return current, rerated


def _periods(result: Result) -> tuple[Period, Period]:
    season = Period(result.server_id, result.season)
    return season, season._replace(month=result.month)


def _count(pair: list[Result], current: Standings, first_meeting: bool) -> list[Result]:
    """Add both sides of a match to `current`, and return them with their ratings."""

    def standing(period: Period, player_id: int) -> Standing:
        return current.get((period, player_id)) or Standing(player_id, START_RATING)

    before = [standing(_periods(result)[0], result.player_id) for result in pair]
    counted = []
    for result, mine, theirs in zip(pair, before, reversed(before), strict=True):
        rating, experience, opponents = mine.rating, mine.experience, mine.opponents
        if result.stake == Stake.RATING:
            rating += rating_change(rating, experience, theirs.rating, result.length, result.won)
            experience += result.length
            opponents += first_meeting
            result = result._replace(rating_before=mine.rating, rating_after=rating)
        for period in _periods(result):
            old = standing(period, result.player_id)
            current[period, result.player_id] = old._replace(
                rating=rating,
                experience=experience,
                opponents=opponents,
                wins=old.wins + result.won,
                losses=old.losses + (not result.won),
                points=old.points + result.points,
                gammons=old.gammons + result.gammons,
                streak=max(old.streak, 0) + 1 if result.won else min(old.streak, 0) - 1,
            )
        counted.append(result)
    return counted
