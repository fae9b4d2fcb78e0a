"""Starting, pausing, extending and cancelling an event, and cancelling an appointment in it."""

from dataclasses import replace

from bot.app.core.callers import Person
from bot.app.core.services import Services
from bot.app.matches import holds
from bot.app.tournaments import advancing, creating, season
from bot.app.tournaments.announcements import News
from bot.app.tournaments.errors import EventCause
from bot.app.tournaments.fixtures import appointments, meeting, results
from bot.app.tournaments.fixtures.fixture import Call, Fixture, fixtures_of, load_fixture, save
from bot.app.tournaments.options import DAY, READY_WITHIN, EventPace
from bot.app.tournaments.organising.organiser import Asked, Confirmation, Organiser
from bot.app.tournaments.overview import Overview, overview_of
from bot.app.tournaments.tournament import (
    CHECK_IN_KEPT,
    CHECK_IN_SECONDS,
    NOT_OVER,
    OPEN_THREADS,
    Status,
    Tournament,
    change,
    entry_of,
    load,
)
from bot.rules.errors import Refusal
from bot.tournaments import formats
from bot.tournaments.competition import FEWEST_ENTRANTS
from data.play import fixtures, tournaments
from data.play import holds as hold_rows
from data.storage.database import Transaction


async def start(
    services: Services, by: Organiser, tournament_id: int, sure: bool
) -> Confirmation | None:
    """Everyone who has joined is in the draw, checked in or not."""
    db = services.db.reader
    while True:
        tournament = await load(db, tournament_id, by.caller)
        tournament.require(Status.OPEN)
        overview = await overview_of(db, tournament)
        if (entered := len(overview.entries)) < FEWEST_ENTRANTS:
            raise Refusal(EventCause.TOO_FEW_ENTRANTS, n=entered, fewest=FEWEST_ENTRANTS)
        if tournament.starts_at and not sure:
            return Confirmation(Asked.START_EARLY, tournament)
        if await advancing.make_draw(services, overview, overview.entries):
            return None


async def pause(services: Services, by: Organiser, tournament_id: int) -> None:
    """Matches that have begun go on, with their slow clocks held. No other begins, and no
    deadline passes.

    An appointment is cancelled if its time comes before the pause is over.
    """
    async with services.db.transaction() as db:
        tournament = await load(db, tournament_id, by.caller)
        tournament.require(Status.RUNNING)
        waiting = [each for each in await _open_fixtures(db, tournament) if each.is_waiting]
        await by.check_impartial(db, tournament, _at_hand(waiting, services.now()))
        await change(services, db, tournament_id, status=Status.PAUSED, paused_at=services.now())
        for fixture in waiting:
            await save(db, fixture, services.now())
        await holds.refresh_event(services, db, tournament_id)
        await by.announce(db, tournament, News.PAUSED)


async def resume(services: Services, by: Organiser, tournament_id: int) -> None:
    async with services.db.transaction() as db:
        tournament, now = await load(db, tournament_id, by.caller), services.now()
        tournament.require(Status.PAUSED)
        paused_for = max(now - (tournament.paused_at or now), 0)
        for fixture in await _open_fixtures(db, tournament):
            # Whoever was ready before the pause may have left, so they need time to say so again.
            fixture = replace(fixture, first_ready_at=None, second_ready_at=None)
            if fixture.deadline:
                deadline = max(fixture.deadline + paused_for, now + READY_WITHIN)
                fixture = replace(fixture, deadline=deadline)
            if fixture.agreed_at and fixture.agreed_at < now:
                fixture = fixture.without_appointment()
                fixture = fixture.calling(Call.LAPSED) if fixture.is_waiting else fixture
            # With no `meet_by`, the reminder of an appointment is sent again.
            fixture = replace(fixture, meet_by=None)
            if fixture.is_waiting and tournament.options.pace is EventPace.LIVE:
                fixture = fixture.calling(Call.OPENED)
            await save(db, fixture, now)
        await change(services, db, tournament_id, status=Status.RUNNING, paused_at=None)
        await holds.refresh_event(services, db, tournament_id)
        await season.put_off(services, db, tournament, paused_for)
        await OPEN_THREADS.schedule(db, tournament_id, now)
        await by.announce(db, tournament, News.RESUMED)


async def extend(
    services: Services, by: Organiser, tournament_id: int, seconds: int, whose: Person | None
) -> None:
    """Put off every open match's deadline, or one player's. Before the draw, put off the start.

    The appointments and offers that fall within that much time from now are cancelled, and those
    players' slow clocks are held for as long.
    """
    async with services.db.transaction() as db:
        tournament = await load(db, tournament_id, by.caller)
        tournament.require(*NOT_OVER)
        if tournament.status is Status.OPEN and whose:
            raise Refusal(EventCause.EVENT_NOT_BEGUN)
        if tournament.status is Status.OPEN and tournament.starts_at:
            # An event that is waiting for players is already past its start.
            starts_at = max(tournament.starts_at, services.now()) + seconds
            checking_in = tournament.checking_in and starts_at - services.now() <= CHECK_IN_SECONDS
            if starts_at - services.now() > CHECK_IN_KEPT:
                await tournaments.clear_check_ins(db, tournament_id)
            await tournaments.update(db, tournament_id, promised_start=None, held_until=None)
            await change(services, db, tournament_id, starts_at=starts_at, checking_in=checking_in)
            await by.announce(db, tournament, News.POSTPONED)
            return
        by_post = tournament.options.pace is EventPace.CORRESPONDENCE
        timed = [
            each
            for each in await _open_fixtures(db, tournament)
            if by_post or (each.deadline and each.is_waiting)
        ]
        entry = await entry_of(db, tournament, whose) if whose else None
        if entry:
            timed = [each for each in timed if entry.id in each.entrant_ids]
            await by.check_impartial(db, tournament, timed)
        if not timed:
            raise Refusal(EventCause.NO_DEADLINE)
        now = services.now()
        await by.check_impartial(db, tournament, _at_hand(timed, now))
        for fixture in timed:
            deadline = fixture.deadline and fixture.deadline + seconds
            if deadline and fixture.organiser_asked and tournament.season_ends_at and not entry:
                # Its day for a ruling is given again at the season's new end.
                deadline -= DAY
            later = replace(fixture, deadline=deadline, organiser_asked=False)
            await fixtures.clear_offers(db, fixture.id, before=now + seconds)
            if fixture.agreed_at and fixture.agreed_at < now + seconds:
                await appointments.cancel(db, later, now)
            else:
                await save(db, later, now)
        held = {entry.id} if entry else {one for each in timed for one in each.entrant_ids}
        await hold_rows.extend(db, held, seconds, now)
        await holds.refresh_event(services, db, tournament_id)
        await season.put_off(services, db, tournament, 0 if entry else seconds)
        news, players = (News.EXTENDED_FOR, [entry.player_id]) if entry else (News.EXTENDED, [])
        await by.announce(db, tournament, news, players, seconds)


async def cancel_appointment(
    services: Services, by: Organiser, fixture_id: int, at: int, sure: bool
) -> Confirmation | None:
    async with services.db.transaction() as db:
        fixture = await load_fixture(db, fixture_id)
        tournament = await load(db, fixture.tournament_id, by.caller)
        if not fixture.is_waiting or fixture.agreed_at != at:
            raise Refusal(EventCause.APPOINTMENT_GONE)
        await by.check_impartial(db, tournament, [fixture])
        sides = await meeting.sides_of(db, tournament, fixture)
        if not sure:
            return Confirmation(Asked.CANCEL_APPOINTMENT, tournament, sides)
        await appointments.cancel(db, fixture, services.now())
        await by.announce(db, tournament, News.APPOINTMENT_CANCELLED, [each.id for each in sides])
    return None


async def cancel(
    services: Services, by: Organiser, tournament_id: int, sure: bool, only_this: bool = False
) -> Confirmation | None:
    """Results so far stay. An event that repeats stops doing so, unless it is `only_this` one."""
    async with services.db.transaction() as db:
        tournament = await load(db, tournament_id, by.caller)
        tournament.require(*NOT_OVER)
        if not sure:
            still_open = await _open_fixtures(db, tournament)
            asked = Asked.CANCEL_WHICH if tournament.options.repeat else Asked.CANCEL
            return Confirmation(asked, tournament, matches_lost=results.begun(still_open))
        news = News.CANCELLED_ONCE if only_this else News.CANCELLED
        await _call_off(services, db, by, tournament, news)
        if only_this:
            await creating.repeat(services, db, tournament)
        elif tournament.options.repeat:
            for each in await creating.made_since(db, tournament):
                if each.status is Status.OPEN:
                    await _call_off(services, db, by, each, news)
                else:
                    # Nobody was asked about its matches, so it is played out as the last.
                    await change(services, db, each.id, repeat=None, next_plan=None)
    return None


async def _call_off(
    services: Services, db: Transaction, by: Organiser, tournament: Tournament, news: News
) -> None:
    told, now = _still_in(await overview_of(db, tournament)), services.now()
    for fixture in await _open_fixtures(db, tournament):
        await results.undo(services, db, fixture, told=fixture.entrant_ids)
    await change(services, db, tournament.id, status=Status.CANCELLED, ended_at=now, delay=None)
    await by.announce(db, tournament, news, told)


def _still_in(overview: Overview) -> list[int]:
    """Returns the player IDs of the entrants who have neither left nor been knocked out."""
    if overview.tournament.status is Status.OPEN:
        return [each.player_id for each in overview.entries]
    alive = formats.still_in(overview.competition)
    return [each.player_id for each in overview.entries if each.id in alive]


def _at_hand(some: list[Fixture], now: float) -> list[Fixture]:
    """Returns those in which a delay would save a player from missing an appointment."""
    return [each for each in some if each.is_waiting and each.is_at_hand(now)]


async def _open_fixtures(db: Transaction, tournament: Tournament) -> list[Fixture]:
    return [each for each in await fixtures_of(db, tournament.id) if each.is_open]
