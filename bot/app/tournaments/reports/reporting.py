"""Making a report, answering it, and what else can become of it."""

import asyncio
from dataclasses import replace
from datetime import datetime, time
from typing import NamedTuple

from bot.app.core import club, codec, settings, sight
from bot.app.core.callers import Caller
from bot.app.core.errors import Cause
from bot.app.core.parties import Party
from bot.app.core.places import Link, Server
from bot.app.core.services import Services
from bot.app.matches import lifecycle, loading, saving
from bot.app.matches.table import Place, Seed, Table
from bot.app.matches.terms import Terms
from bot.app.outbox import ANSWER_WITHIN
from bot.app.ranking import fair_play
from bot.app.study import digests, guard
from bot.app.times.past_days import OLDEST, read_past_day
from bot.app.tournaments.errors import EventCause
from bot.app.tournaments.fixtures import fixture as fixtures
from bot.app.tournaments.options import DAY, EventPace
from bot.app.tournaments.reports import claims
from bot.app.tournaments.reports.claims import Claim, ReportCause, Transcribed
from bot.app.tournaments.reports.report import (
    LAPSE_REPORT,
    PENDING,
    REPORT_CARD,
    Report,
    Stage,
    Unplayed,
    load_report,
    unplayed_between,
)
from bot.rules.errors import Refusal
from bot.rules.match import Match, Seat
from data.play import matches, reports
from data.storage.database import Reader, Transaction

CONFIRM_WITHIN = 7 * DAY
REPORTS_A_DAY = 10


class Made(NamedTuple):
    report: Report
    to_ask_about: list[Unplayed]
    """If there are any, the report waits for its maker to say which it settles."""


async def read_file(services: Services, caller: Caller, content: bytes) -> Transcribed:
    """Reads a record in a worker. As it will be reviewed, it may hold no live position."""
    turns = await services.reviews.check(len(content), digests.check_limits, content)
    record = await services.reviews.read(turns, claims.transcribe, content)
    await guard.check_record(services, caller, record.digest.keys, record.digest.left_off_at)
    for match_id in await guard.helped_by_record(services, caller, record.digest.keys):
        await fair_play.note_help(services, caller, match_id)
    return record


async def make(services: Services, caller: Caller, claim: Claim, is_organiser: bool) -> Made:
    people = claim.winner, claim.loser
    is_own = caller.user_id in (each.user_id for each in people)
    if claim.winner.user_id == claim.loser.user_id:
        raise Refusal(ReportCause.REPORT_ONESELF)
    if not (is_own or is_organiser):
        raise Refusal(ReportCause.REPORT_FOR_OTHERS)
    outcome, played_at = claim.outcome(), await _played_at(services, caller, claim)
    async with services.db.transaction() as db:
        now = services.now()
        await settings.settle_server(db, caller)
        reporter = await caller.person.enrol(db, caller.server_id)
        winner, loser = [await each.enrol(db, caller.server_id) for each in people]
        sides = (loser, winner) if outcome.winner is Seat.OPPONENT else (winner, loser)
        if is_own:
            await _check_own(db, reporter, (winner, loser), outcome, now)
        terms = Terms(outcome.length, outcome.has_cube, variant=outcome.variant)
        place = Place(await Server.load(db, caller.server_id), caller.channel_id)
        number = await saving.create(
            db, terms, sides, place, Seed(b""), played_at, caller.request_id
        )
        entries = claim.record.digest.moves[1].splitlines() if claim.record else []
        await matches.update(db, number, status=Stage.DRAFTED, seq=len(entries))
        await reports.add(
            db,
            number,
            entries,
            reporter_id=reporter.id,
            channel_id=caller.channel_id,
            made_at=now,
            expires_at=now + CONFIRM_WITHIN,
            outcome=codec.write(outcome),
            remarks=codec.write(claim.record.digest.remarks if claim.record else []),
        )
        await sight.note_thread(db, caller)
        await LAPSE_REPORT.schedule(db, number, now + CONFIRM_WITHIN)
        report = await load_report(db, number)
        # At real boards a fixture of another length is shown too, as the length may be a slip.
        to_ask_about = [
            each
            for each in await _unplayed_in_sight(db, caller, report)
            if each.terms.length == claim.length
            or each.tournament.options.pace is EventPace.IN_PERSON
        ]
        if not to_ask_about:
            await _publish(services, db, report)
    return Made(report, to_ask_about)


async def _played_at(services: Services, caller: Caller, claim: Claim) -> float:
    """Returns noon on the day of the match in the server's zone, or now if that day is today."""
    zone, now = (await club.of(services, caller)).zone, services.now()
    today, typed = datetime.fromtimestamp(now, zone).date(), None
    if claim.day:
        typed = await asyncio.to_thread(read_past_day, claim.day, zone, now)
    if (day := claim.agreed_day(typed)) and today - OLDEST <= day < today:
        return datetime.combine(day, time(12), zone).timestamp()
    return now


async def _check_own(
    db: Reader, reporter: Party, winner_first: tuple[Party, Party], outcome: Match, now: float
) -> None:
    """Refuses a report over the day's limit, and one that the other player has made already."""
    made = await reports.own_since(db, reporter.id, now - DAY)
    if len(made) >= REPORTS_A_DAY:
        again = datetime.fromtimestamp(made[-REPORTS_A_DAY] + DAY).astimezone()
        raise Refusal(ReportCause.TOO_MANY_REPORTS, limit=REPORTS_A_DAY, when=again)
    for number in await reports.involving(db, reporter.id, [Stage.REPORTED]):
        other = await load_report(db, number)
        said = other.sides[other.winner].id, other.sides[other.winner.other].id
        is_same = said == tuple(each.id for each in winner_first)
        if is_same and other.outcome.length == outcome.length and other.reporter.id != reporter.id:
            card = await REPORT_CARD.first(db, number)
            link = Link(other.where, card.message_id if card else None)
            raise Refusal(ReportCause.ALREADY_REPORTED, player=other.reporter, link=link)


async def _unplayed_in_sight(db: Reader, caller: Caller, report: Report) -> list[Unplayed]:
    found = await unplayed_between(db, report.sides)
    seen = await sight.seen_among(db, caller, "tournaments", [each.tournament.id for each in found])
    return [each for each in found if each.tournament.id in seen]


async def choose_fixture(
    services: Services, caller: Caller, match_id: int, fixture_id: int | None, is_organiser: bool
) -> None:
    """Publishes a report whose maker has said which fixture it settles, if any."""
    async with services.db.transaction() as db:
        report = await load_report(db, match_id, caller)
        if report.stage is not Stage.DRAFTED or not report.reporter.includes(caller.user_id):
            raise Refusal(ReportCause.REPORT_CLOSED)
        if report.confirmer is None and not is_organiser:
            raise Refusal(ReportCause.REPORT_FOR_OTHERS)
        report = replace(report, fixture_id=fixture_id)
        if fixture_id:
            if (settled := await _still_unplayed(db, report)) is None:
                raise Refusal(EventCause.FIXTURE_CLOSED)
            await matches.update(db, match_id, rated=settled.terms.rated)
        expires_at = services.now() + CONFIRM_WITHIN
        await reports.update(db, match_id, fixture_id=fixture_id, expires_at=expires_at)
        await _publish(services, db, report)


async def _publish(services: Services, db: Transaction, report: Report) -> None:
    await REPORT_CARD.outdate(db, report.id, services.now() + ANSWER_WITHIN)
    if report.confirmer:
        await matches.update(db, report.id, status=Stage.REPORTED)
    else:
        await _count(services, db, report)


async def _still_unplayed(db: Reader, report: Report) -> Unplayed | None:
    for each in await unplayed_between(db, report.sides):
        if each.fixture.id == report.fixture_id and each.terms.length == report.terms.length:
            return each
    return None


async def answer(services: Services, caller: Caller, match_id: int, agrees: bool) -> None:
    """Confirms or declines a report. If its maker declines it, it is withdrawn."""
    async with services.db.transaction() as db:
        report = await load_report(db, match_id, caller)
        if not any(side.includes(caller.user_id) for side in report.sides):
            raise Refusal(Cause.NOT_A_PLAYER, first=report.sides[0], second=report.sides[1])
        if report.stage is not Stage.REPORTED:
            return
        is_maker = report.reporter.includes(caller.user_id)
        if services.now() >= report.expires_at:
            await _close(services, db, report, Stage.LAPSED)
        elif not agrees:
            await _close(services, db, report, Stage.WITHDRAWN if is_maker else Stage.DECLINED)
        elif is_maker:
            raise Refusal(ReportCause.NOT_YOURS_TO_CONFIRM, player=report.confirmer)
        else:
            await _count(services, db, report)
            await REPORT_CARD.outdate(db, report.id, services.now() + ANSWER_WITHIN)


async def _count(services: Services, db: Transaction, report: Report) -> None:
    """Makes a report a finished match, which is rated and settles its fixture like any other."""
    terms, channel_id = report.terms, report.channel_id
    if report.fixture_id:
        if (settled := await _still_unplayed(db, report)) is None:
            await _close(services, db, report, Stage.REPLACED)
            return
        terms, channel_id = settled.terms, settled.tournament.channel_id
        await fixtures.save_unseen(db, replace(settled.fixture, match_id=report.id))
    terms = await fair_play.unrated_if_forgotten(
        services, db, report.server.id, terms, report.sides
    )
    await matches.update(
        db,
        report.id,
        status=Stage.FINISHED,
        state=codec.write(report.outcome),
        shown_seq=report.seq,
        rated=terms.rated,
        event=terms.event,
        # A record's moves replay only from the start that they were played from.
        variant=(report.terms if report.seq else terms).variant,
        channel_id=channel_id,
    )
    await LAPSE_REPORT.schedule(db, report.id, None)
    await lifecycle.tell_of_end(services, db, await loading.load(db, report.id))


async def _close(services: Services, db: Transaction, report: Report, stage: Stage) -> None:
    await matches.update(db, report.id, status=stage)
    await reports.drop_moves(db, report.id)
    await LAPSE_REPORT.schedule(db, report.id, None)
    if report.stage is Stage.REPORTED:
        await REPORT_CARD.outdate(db, report.id, services.now())


async def lapse(services: Services, match_id: int) -> float | None:
    """Runs LAPSE_REPORT."""
    async with services.db.transaction() as db:
        report = await load_report(db, match_id)
        if report.stage not in PENDING:
            return None
        if services.now() < report.expires_at:
            return report.expires_at
        await _close(services, db, report, Stage.LAPSED)
    return None


async def voided(services: Services, db: Transaction, table: Table) -> None:
    if table.is_elsewhere:
        await REPORT_CARD.outdate(db, table.id, services.now())


async def forget(services: Services, db: Transaction, player_id: int) -> None:
    """Withdraws the unconfirmed reports that a player made or is named in."""
    for number in await reports.involving(db, player_id, PENDING):
        await _close(services, db, await load_report(db, number), Stage.WITHDRAWN)
