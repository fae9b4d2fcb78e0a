"""Turns results into standings. This module is a MatchListener."""

from datetime import UTC, datetime
from typing import NamedTuple

from bot.app.core.services import Services
from bot.app.jobs.kinds import JobKind, Subject
from bot.app.matches import loading
from bot.app.matches.delivery.update import Consequences
from bot.app.matches.table import Table
from bot.app.matches.terms import Stake
from bot.app.ranking import fair_play
from bot.rules.events import Event, GameWon
from bot.rules.match import Level, Match, Seat
from bot.rules.rating import START_RATING, rating_change, whole
from data.club import results, standings, starts
from data.club.results import Result
from data.club.standings import Period, Standing, Standings
from data.storage.database import Reader, Transaction

RECOUNT = JobKind(starts.RECOUNT, Subject.SERVER, at_once=2)


class RatingChange(NamedTuple):
    before: int
    after: int

    @classmethod
    def of(cls, result: Result) -> "RatingChange | None":
        if result.rating_before is None or result.rating_after is None:
            return None
        return cls(whole(result.rating_before), whole(result.rating_after))


async def changes_in(db: Reader, match_id: int) -> list[RatingChange]:
    """Returns a match's rating changes by seat, or nothing if it moved no rating."""
    return list(filter(None, map(RatingChange.of, await results.of_match(db, match_id))))


def month_of(now: float) -> str:
    return f"{datetime.fromtimestamp(now, UTC):%Y-%m}"


async def ended(services: Services, db: Transaction, table: Table) -> None:
    """Records a finished match, in the transaction that finished it."""
    if table.terms.group:
        return
    match, events = table.match, await loading.events_of(db, table)
    now = services.now()
    await fair_play.note_walkout(services, db, table, events)
    if match.cancelled:
        return
    games = [e for e in events if isinstance(e, GameWon) and not e.ending.is_forfeit]
    stake = fair_play.stake_of(table, events)
    pair = [
        Result(
            match_id=table.id,
            player_id=table.sides[seat].id,
            opponent_id=table.sides[seat.other].id,
            server_id=table.server.id,
            season=table.server.season,
            month=month_of(now),
            stake=stake,
            length=match.length or 1,
            won=seat is match.winner,
            points=_points(match, seat),
            gammons=sum(game.seat is seat and game.level > Level.SINGLE for game in games),
        )
        for seat in Seat
    ]
    if stake is not Stake.NOTHING:
        keys = [(period, result.player_id) for result in pair for period in result.periods]
        current = await standings.get_many(db, keys)
        pair = _count(pair, current, first_meeting=not await results.have_met(db, pair[0]))
        await standings.put(db, current)
    for result in pair:
        await results.add(db, result)


def _points(match: Match, seat: Seat) -> int:
    """A match's winner has its length, even if the score went beyond it or was not reported."""
    return match.length if match.length and seat is match.winner else match.score[seat]


async def voided(services: Services, db: Transaction, table: Table) -> None:
    """Voids a result, and asks for its season's ratings to be recounted from the others."""
    if pair := await results.of_match(db, table.id):
        await results.void(db, table.id, Stake.VOID)
        await ask_recount(services, db, table.server.id, pair[0].season)


async def ask_recount(services: Services, db: Transaction, server_id: int, season: int) -> None:
    await standings.ask_recount(db, server_id, season)
    await RECOUNT.schedule(db, server_id, services.now())


async def consequences(services: Services, table: Table, events: list[Event]) -> Consequences:
    return Consequences(
        fair_play.stake_of(table, events),
        await changes_in(services.db.reader, table.id),
        fair_play.walked_out(table, events),
    )


class Count:
    """The standings that a season's results give, built up in their order from its starts."""

    def __init__(self, start: Standings) -> None:
        self.standings = start
        self._met: set[tuple[str, int, int]] = set()

    def add_all(self, played: list[Result]) -> list[Result]:
        """Takes whole matches, and returns the results whose ratings turn out otherwise."""
        rerated: list[Result] = []
        for first, second in zip(played[::2], played[1::2], strict=True):
            if first.stake in (Stake.RATING, Stake.RECORD):
                pair = first.player_id, second.player_id
                meeting = first.stake, min(pair), max(pair)
                counted = _count([first, second], self.standings, meeting not in self._met)
                rerated += [result for result in counted if result not in (first, second)]
                self._met.add(meeting)
        return rerated


def _count(pair: list[Result], current: Standings, first_meeting: bool) -> list[Result]:
    """Add both sides of a match to `current`, and return them with their ratings."""

    def standing(period: Period, player_id: int) -> Standing:
        return current.get((period, player_id)) or Standing(player_id, START_RATING)

    before = [standing(result.periods[0], result.player_id) for result in pair]
    counted = []
    for result, mine, theirs in zip(pair, before, reversed(before), strict=True):
        rating, experience, opponents = mine.rating, mine.experience, mine.opponents
        if result.stake == Stake.RATING:
            rating += rating_change(rating, experience, theirs.rating, result.length, result.won)
            experience += result.length
            opponents += first_meeting
            result = result._replace(rating_before=mine.rating, rating_after=rating)
        for period in result.periods:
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
