import shutil
from pathlib import Path

from data import deadlines, schema
from data.database import Database
from tests.data.make_release import FOLDER

LATEST = FOLDER / f"v{len(schema.migrations())}.sqlite"
ALARMS = ("due_at", "post_at", "call_at", "show_at", "retry_at", "prepare_at")
# These are dates that people were given.
BY_THE_CALENDAR = {"drills.due_at", "puzzle_schedules.post_at"}
NOW, DAY = 2_000_000_000, 86400


async def test_every_alarm_goes_back_with_the_clock(tmp_path):
    columns = f"""SELECT t.name, c.name FROM sqlite_master t, pragma_table_info(t.name) c
        WHERE t.type = 'table' AND c.name IN {ALARMS}"""
    async with Database.open(Path(shutil.copy(LATEST, tmp_path))) as database:
        alarms, stayed = await database.reader.run(columns), set()
        async with database.transaction() as db:
            for table, column in alarms:
                await db.write(f"UPDATE {table} SET {column} = ?", NOW + DAY)
            await deadlines.shift(db, (1, (0,)), -DAY, NOW)
        for table, column in alarms:
            latest = await database.reader.value(f"SELECT max({column}) FROM {table}")
            assert latest is not None, f"{table} is empty"
            if latest > NOW:
                stayed.add(f"{table}.{column}")
    assert stayed == BY_THE_CALENDAR
