import shutil
import sqlite3
from contextlib import closing

from bot.app.startup import open_services
from bot.app.tournaments.fixtures import appointments
from bot.app.tournaments.fixtures.fixture import load_fixture
from tests.data.make_release import FOLDER
from tests.games import Time


async def test_a_released_appointment_holds_and_its_other_offers_are_cleared(tmp_path):
    path = shutil.copy(FOLDER / "v11.sqlite", tmp_path / "old.db")
    with closing(sqlite3.connect(path)) as db, db:
        (fixture_id, at), _ = db.execute("SELECT fixture_id, at FROM offers")
        db.execute("UPDATE fixtures SET agreed_at = ? WHERE id = ?", (at, fixture_id))
    async with open_services(path, Time()) as services:
        assert (await load_fixture(services.db.reader, fixture_id)).agreed_at == at
        assert await appointments.standing_offers(services.db.reader, fixture_id, 0) == []
