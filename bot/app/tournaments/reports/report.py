"""A report as it is stored, and the fixtures that it could settle."""

from dataclasses import dataclass
from enum import StrEnum, auto
from typing import NamedTuple

from bot.app.core import codec
from bot.app.core.callers import Caller
from bot.app.core.errors import Cause
from bot.app.core.parties import Party, parties_by_id, sides_from
from bot.app.core.places import Server, Where
from bot.app.jobs.kinds import JobKind, Subject
from bot.app.matches import loading
from bot.app.matches.terms import Stake, Terms
from bot.app.outbox import KeptCard
from bot.app.ranking import ratings
from bot.app.ranking.ratings import RatingChange
from bot.app.tournaments.fixtures.fixture import Fixture, load_fixture
from bot.app.tournaments.tournament import Tournament, load
from bot.rules.errors import Refusal
from bot.rules.match import Match, Seat
from data.club import results
from data.play import reports
from data.storage.database import Reader

REPORT_CARD = KeptCard("report card", Subject.MATCH)
LAPSE_REPORT = JobKind("lapse report", Subject.MATCH)


class Stage(StrEnum):
    """It is stored as the status of the report's match."""

    DRAFTED = auto()
    """Its maker has yet to say whether it settles a fixture."""
    REPORTED = auto()
    FINISHED = auto()
    DECLINED = auto()
    WITHDRAWN = auto()
    LAPSED = auto()
    REPLACED = auto()
    """Its fixture began, or was decided in another way, before it was confirmed."""


PENDING = (Stage.DRAFTED, Stage.REPORTED)


@dataclass(frozen=True, slots=True)
class Report:
    id: int
    """This is its match's number."""
    stage: Stage
    server: Server
    channel_id: int
    reporter: Party
    sides: tuple[Party, Party]
    terms: Terms
    outcome: Match
    seq: int
    """This is 0 if it came without a record."""
    played_at: float
    expires_at: float
    fixture_id: int | None

    @property
    def where(self) -> Where:
        return Where(self.server.id, self.channel_id)

    @property
    def winner(self) -> Seat:
        assert self.outcome.winner is not None
        return self.outcome.winner

    @property
    def confirmer(self) -> Party | None:
        """Returns the player who did not make it, or None if an organiser recorded it."""
        others = [side for side in self.sides if side.id != self.reporter.id]
        return others[0] if len(others) == 1 else None


async def load_report(db: Reader, match_id: int, caller: Caller | None = None) -> Report:
    found, row = await loading.stored(db, match_id), await reports.get(db, match_id)
    if row is None or found.opponent is None or (caller and caller.server_id != found.server.id):
        raise Refusal(Cause.GONE)
    sides = sides_from(found.challenger, found.opponent)
    parties = await parties_by_id(db, found.server.id, [row["reporter_id"]])
    return Report(
        match_id,
        Stage(found.row.status),
        Server.from_row(found.server),
        row["channel_id"],
        (parties | {side.id: side for side in sides})[row["reporter_id"]],
        sides,
        loading.terms_from(found.row),
        codec.read_match(row["outcome"]),
        found.row.seq,
        found.row.touched_at,
        row["expires_at"],
        row["fixture_id"],
    )


class Unplayed(NamedTuple):
    """A fixture between a report's players that has not begun."""

    tournament: Tournament
    fixture: Fixture

    @property
    def terms(self) -> Terms:
        return self.fixture.terms(self.tournament)


async def unplayed_between(db: Reader, sides: tuple[Party, Party]) -> list[Unplayed]:
    ids = await reports.waiting_fixtures(db, sides[0].id, sides[1].id)
    found = [await load_fixture(db, each) for each in ids]
    return [Unplayed(await load(db, each.tournament_id), each) for each in found]


class ReportView(NamedTuple):
    report: Report
    event: Tournament | None
    ratings: list[RatingChange]
    is_void: bool


async def view(db: Reader, match_id: int) -> ReportView:
    report, event = await load_report(db, match_id), None
    if report.fixture_id:
        event = await load(db, (await load_fixture(db, report.fixture_id)).tournament_id)
    is_void = any(each.stake == Stake.VOID for each in await results.of_match(db, match_id))
    return ReportView(report, event, await ratings.changes_in(db, match_id), is_void)
