"""Carries an event on: its check-in, its draw, each new pairing, and its end."""

import asyncio

from bot.app.core.services import Services
from bot.app.tournaments import creating, latecomers, reminders, season
from bot.app.tournaments.announcements import PODIUM, News, announce, untold, withdraw
from bot.app.tournaments.fixtures.fixture import new_row
from bot.app.tournaments.options import Seeding
from bot.app.tournaments.overview import Overview, overview_of
from bot.app.tournaments.tournament import (
    EVENT_CARD,
    OPEN_THREADS,
    Entry,
    Status,
    Tournament,
    change,
    load,
    load_entry,
)
from bot.rules.rating import START_RATING
from bot.tournaments import brackets, formats
from bot.tournaments.competition import FEWEST_ENTRANTS, Competition, Entrant, Pairing
from bot.tournaments.draw import draw
from data.play import fixtures, tournaments
from data.storage.database import Reader, Transaction

SHORT_FIELD_WAIT = 15 * 60
MOST_ABSENT_NAMED = 20


async def advance(services: Services, tournament_id: int) -> float | None:
    """Pairing takes a while, so it is worked out first, and stored only if nothing has changed.

    Whatever changed it has also made the event due again.
    """
    before = await load(services.db.reader, tournament_id)
    if before.status is Status.OPEN:
        return await _approach_start(services, before)
    pairings: tuple[Pairing, ...] = ()
    champions: tuple[int, ...] = ()
    over = False
    displaced: list[int] = []
    if before.status is Status.RUNNING:
        competition = (await overview_of(services.db.reader, before)).competition
        pairings, champions, over = await asyncio.to_thread(_next_step, competition)
        displaced = await asyncio.to_thread(brackets.displaced, competition)
    async with services.db.transaction() as db:
        tournament = await load(db, tournament_id)
        if tournament.revision != before.revision:
            return None
        if displaced:
            await latecomers.make_way(services, db, tournament, displaced[0])
            return None
        if tournament.status is Status.RUNNING:
            await _crown(services, db, tournament, champions, over)
        if pairings:
            await OPEN_THREADS.schedule(db, tournament_id, services.now())
            await fixtures.add(db, [new_row(tournament, pairing) for pairing in pairings])
            await change(services, db, tournament_id)
        elif over:
            await _end(services, db, tournament, Status.FINISHED, News.FINISHED)
        elif tournament.status is Status.RUNNING:
            reminder_at = await reminders.remind(services, db, tournament)
            closes_at = await latecomers.watch_closing(db, tournament, services.now())
            return min(filter(None, [reminder_at, closes_at]), default=None)
    return None


def _next_step(competition: Competition) -> tuple[tuple[Pairing, ...], tuple[int, ...], bool]:
    """Returns the new pairings, the champions if they are known, and whether it is over."""
    pairings = formats.next_pairings(competition)
    over = not pairings and formats.is_over(competition)
    return pairings, formats.champions(competition), over


async def _crown(
    services: Services, db: Transaction, event: Tournament, champions: tuple[int, ...], over: bool
) -> None:
    """Stores the champions. A final that leaves a consolation going on is news, once."""
    if set(champions) == set(await tournaments.champions(db, event.id)):
        return
    await tournaments.crown(db, event.id, champions)
    await EVENT_CARD.outdate(db, event.id, services.now())
    await withdraw(db, event.id, News.FINAL_WON)
    if champions and not over:
        await announce(
            db, event.id, News.FINAL_WON, [(await load_entry(db, champions[0])).player_id]
        )


async def _approach_start(services: Services, tournament: Tournament) -> float | None:
    """Opens the check-in or makes the draw, or else returns when it will be time to."""
    now, starts_at, check_in_at = services.now(), tournament.starts_at, tournament.check_in_at
    if starts_at is None:
        return None
    to_open_at = None if tournament.checking_in else check_in_at
    if now < (to_open_at or starts_at):
        return to_open_at or starts_at
    overview = await overview_of(services.db.reader, tournament)
    # Nobody loses their place to a call that could not be posted.
    uncalled = check_in_at is None or await untold(services.db.reader, tournament.id, News.CHECK_IN)
    present = [entry for entry in overview.entries if entry.checked_in or uncalled]
    if not to_open_at and len(present) >= FEWEST_ENTRANTS:
        return None if await make_draw(services, overview, present) else now
    async with services.db.transaction() as db:
        if await load(db, tournament.id) != tournament:
            return now
        await withdraw(db, tournament.id, News.CHECK_IN)
        if not to_open_at:
            return await _hold_or_cancel(services, db, overview, present)
        await change(services, db, tournament.id, checking_in=True)
        if awaited := [entry.player_id for entry in overview.entries if not entry.checked_in]:
            await announce(db, tournament.id, News.CHECK_IN, awaited)
    return None


async def _hold_or_cancel(
    services: Services, db: Transaction, overview: Overview, present: list[Entry]
) -> float | None:
    """Has a short field wait once for more players. Returns the end of the wait while it lasts."""
    tournament, now = overview.tournament, services.now()
    held_until = tournament.held_until or 0
    # A start that has been put off beyond an earlier wait gets a wait of its own.
    if held_until <= (tournament.starts_at or 0):
        for entry in present:
            await tournaments.update_entrant(db, entry.id, checked_in=True)
        await change(services, db, tournament.id, held_until=now + SHORT_FIELD_WAIT)
        await _announce_with_absent(db, overview, present, News.SHORT_FIELD)
    elif now < held_until:
        return held_until
    else:
        await _end(services, db, tournament, Status.CANCELLED, News.TOO_FEW)
    return None


async def _announce_with_absent(
    db: Transaction, overview: Overview, present: list[Entry], news: News
) -> None:
    """Posts news that names, for the organiser, those who have not checked in."""
    event, there = overview.tournament, {entry.id for entry in present}
    absent = [entry.player_id for entry in overview.entries if entry.id not in there]
    await announce(db, event.id, news, absent[:MOST_ABSENT_NAMED], event.organiser_id, len(absent))


async def make_draw(services: Services, overview: Overview, present: list[Entry]) -> bool:
    """Begins an event, unless it has changed since the overview. Returns whether it has begun."""
    tournament, drawn = overview.tournament, await _drawn(services.db.reader, overview, present)
    async with services.db.transaction() as db:
        if await load(db, tournament.id) != tournament:
            return False
        for absent in {entry.id for entry in overview.entries} - {each.id for each in drawn}:
            await tournaments.remove_entrant(db, absent)
        for each in drawn:
            await tournaments.update_entrant(db, each.id, seed=each.seed, division=each.division)
        if tournament.starts_at is None:
            await tournaments.update(db, tournament.id, starts_at=services.now())
        await change(services, db, tournament.id, status=Status.RUNNING, checking_in=False)
        await season.begin(services, db, tournament)
        await withdraw(db, tournament.id, News.CHECK_IN)
        await _announce_with_absent(db, overview, present, News.STARTED)
    return True


async def _drawn(db: Reader, overview: Overview, present: list[Entry]) -> tuple[Entrant, ...]:
    tournament, ids = overview.tournament, [entry.id for entry in present]
    ratings = None
    if tournament.options.seeding is Seeding.RATING:
        known = await tournaments.ratings(db, tournament.id, overview.server.season)
        ratings = {each: known.get(each, START_RATING) for each in ids}
    earned = await season.divisions_earned(db, tournament)
    divisions = {each.id: earned[each.player_id] for each in present if each.player_id in earned}
    placed = {each.id: each.placed_in for each in present if each.placed_in}
    format, secret = tournament.options.format, tournament.secret
    return await asyncio.to_thread(draw, format, ids, ratings, secret, divisions, placed)


async def reopen(services: Services, db: Transaction, tournament_id: int) -> None:
    """Has a finished event go on. Its podium goes, and another is posted when it ends again."""
    await change(services, db, tournament_id, status=Status.RUNNING, ended_at=None)
    await withdraw(db, tournament_id, News.FINISHED)
    await PODIUM.take_down(db, tournament_id, services.now())


async def _end(
    services: Services, db: Transaction, tournament: Tournament, status: Status, news: News
) -> None:
    await change(services, db, tournament.id, status=status, ended_at=services.now(), delay=None)
    await announce(db, tournament.id, news)
    await creating.repeat(services, db, tournament)
