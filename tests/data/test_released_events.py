import shutil
import sqlite3
from contextlib import closing
from datetime import UTC, datetime

from bot.app.startup import open_services
from bot.app.tournaments.advancing import advance
from bot.app.tournaments.creating import next_of_series, repeat
from bot.app.tournaments.fixtures import appointments
from bot.app.tournaments.fixtures.fixture import load_fixture
from bot.app.tournaments.options import DAY
from bot.app.tournaments.tournament import load
from tests.data.make_release import FOLDER
from tests.games import Time

SWISS, LEAGUE = 2, 3
"""The events that are under way in the released database."""


async def test_a_released_appointment_holds_and_its_other_offers_are_cleared(tmp_path):
    path = shutil.copy(FOLDER / "v11.sqlite", tmp_path / "old.db")
    with closing(sqlite3.connect(path)) as db, db:
        (fixture_id, at), _ = db.execute("SELECT fixture_id, at FROM offers")
        db.execute("UPDATE fixtures SET agreed_at = ? WHERE id = ?", (at, fixture_id))
    async with open_services(path, Time()) as services:
        assert (await load_fixture(services.db.reader, fixture_id)).agreed_at == at
        assert await appointments.standing_offers(services.db.reader, fixture_id, 0) == []


async def test_a_released_league_gets_its_seasons_end_and_its_reminders(tmp_path):
    path, time = shutil.copy(FOLDER / "v11.sqlite", tmp_path / "old.db"), Time()
    with closing(sqlite3.connect(path)) as db:
        deadlines = db.execute("SELECT deadline FROM fixtures WHERE tournament_id = ?", (LEAGUE,))
        usual, _extended = sorted({at for (at,) in deadlines})
    async with open_services(path, time) as services:
        db = services.db.reader
        assert (await load(db, LEAGUE)).season_ends_at == usual
        assert (await load(db, SWISS)).season_ends_at is None
        due = await db.column("SELECT tournament_id FROM jobs WHERE kind = 'advance event'")
        assert LEAGUE in due
        half_way = await advance(services, LEAGUE)
        assert half_way == usual - 28 * DAY
        time.advance(half_way - time())
        assert await advance(services, LEAGUE) == usual - 7 * DAY


async def test_a_released_monthly_event_keeps_its_date(tmp_path):
    path = shutil.copy(FOLDER / "v11.sqlite", tmp_path / "old.db")
    first = datetime(2027, 1, 12, 20, tzinfo=UTC)
    with closing(sqlite3.connect(path)) as db, db:
        db.execute(
            "UPDATE tournaments SET repeat = 'monthly', first_start = ?1, starts_at = ?1,"
            " message_id = 1 WHERE id = ?2",
            (first.timestamp(), SWISS),
        )
    async with open_services(path, Time()) as services, services.db.transaction() as db:
        await repeat(services, db, await load(db, SWISS))
        [number] = await db.column("SELECT id FROM tournaments WHERE previous_id = ?", SWISS)
        following = await load(db, number)
        assert following.starts_at == first.replace(month=2).timestamp()
        after_that = await next_of_series(db, following, following.starts_at)
        assert after_that == first.replace(month=3).timestamp()
