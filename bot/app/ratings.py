"""Turns results into standings."""

from datetime import UTC, datetime

from bot.app.tables import Table
from bot.app.terms import Stake
from bot.rules.events import GameWon
from bot.rules.match import Level, Seat
from bot.rules.rating import START_RATING, rating_change
from data import results, standings
from data.database import Connection
from data.results import Result
from data.standings import Period, Standing, Standings


def month_of(now: float) -> str:
    return f"{datetime.fromtimestamp(now, UTC):%Y-%m}"


async def settle(db: Connection, table: Table, now: float) -> None:
    """Record a finished match, in the transaction that finished it."""
    match = table.match
    if match.winner is None:
        return
    games = [
        e for e in await table.events(db) if isinstance(e, GameWon) and not e.ending.is_forfeit
    ]
    pair = [
        Result(
            match_id=table.id,
            player_id=table.players[seat].id,
            opponent_id=table.players[seat.other].id,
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


async def rebuild(db: Connection, server_id: int, season: int) -> None:
    """Make a season's standings and rating changes what its results give."""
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
