"""A person's holidays in one server: what is left of the allowance, and starting or ending one."""

from collections import Counter
from datetime import datetime
from typing import NamedTuple
from zoneinfo import ZoneInfo

from bot.app.core import club
from bot.app.core.callers import Caller
from bot.app.core.services import Services
from bot.app.matches import holds
from bot.app.tournaments.fixtures import appointments
from bot.app.tournaments.fixtures.fixture import load_fixture, save
from bot.rules.clock import DAY
from data.club import traces
from data.play import fixtures
from data.play import holds as rows
from data.storage.database import Reader, Transaction

DAYS_A_YEAR = 30


class Balance(NamedTuple):
    year: int
    days_left: int
    until: float | None
    """The end of the holiday that is under way, if one is."""


class TooLong(NamedTuple):
    """A holiday was refused, because it needs more days than are left in this year."""

    year: int
    days_left: int


async def balance(services: Services, caller: Caller) -> Balance:
    db, now = services.db.reader, services.now()
    player, year = await caller.player(db), _year(now, (await club.of(services, caller)).zone)
    used = await _days_used(db, caller, player.id if player else 0)
    until = await rows.holiday_until(db, player.id) if player else 0
    return Balance(year, DAYS_A_YEAR - used[year], until if until > now else None)


async def start(services: Services, caller: Caller, days: int) -> Balance | TooLong:
    """Starts a holiday, or lengthens the one under way.

    Each day comes from the allowance of the year in which it begins, in the server's zone.
    """
    async with services.db.transaction() as db:
        now, zone = services.now(), (await club.read(db, caller.server_id)).zone
        player = await caller.person.enrol(db, caller.server_id)
        since = max(now, await rows.holiday_until(db, player.id))
        wanted = [(since + day * DAY, _year(since + day * DAY, zone)) for day in range(days)]
        used = await _days_used(db, caller, player.id)
        for year, needed in Counter(year for _, year in wanted).items():
            if used[year] + needed > DAYS_A_YEAR:
                return TooLong(year, DAYS_A_YEAR - used[year])
        await rows.book_holiday(db, player.id, wanted, until := since + days * DAY)
        await holds.refresh_player(services, db, player.id)
        await _cancel_appointments(db, player.id, now, until)
    return await balance(services, caller)


async def end(services: Services, caller: Caller) -> Balance:
    async with services.db.transaction() as db:
        if player := await caller.player(db):
            await holds.end_holiday(services, db, player.id)
    return await balance(services, caller)


async def forget(db: Transaction, server_id: int, user_id: int, player_id: int, now: float) -> None:
    """Erases a person's holidays. Traces keep the days used, so that no allowance is refilled."""
    zone = (await club.read(db, server_id)).zone
    await rows.end_holiday(db, player_id, now)
    for year, days in (await rows.days_by_year(db, player_id)).items():
        ends_at = datetime(year + 1, 1, 1, tzinfo=zone).timestamp()
        await traces.leave(
            db, server_id, user_id, ends_at=ends_at, holiday_year=year, holiday_days=days
        )
    await rows.erase(db, player_id)


async def _days_used(db: Reader, caller: Caller, player_id: int) -> Counter[int]:
    used = Counter(await rows.days_by_year(db, player_id))
    for trace in await traces.holidays(db, caller.server_id, caller.user_id):
        used[trace["holiday_year"]] += trace["holiday_days"]
    return used


async def _cancel_appointments(db: Transaction, player_id: int, now: float, until: float) -> None:
    """An appointment whose time has already come stands, so a holiday excuses no absence."""
    for fixture_id in await rows.waiting_fixtures(db, player_id):
        fixture = await load_fixture(db, fixture_id)
        offers = await appointments.standing_offers(db, fixture_id, now)
        await fixtures.clear_offers(db, fixture_id, before=until)
        if fixture.agreed_at and now < fixture.agreed_at < until:
            await appointments.cancel(db, fixture, now)
        elif any(offer.at < until for offer in offers):
            await save(db, fixture, now)


def _year(moment: float, zone: ZoneInfo) -> int:
    return datetime.fromtimestamp(moment, zone).year
