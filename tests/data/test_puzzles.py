import shutil
import sqlite3
from contextlib import closing

from data.storage import schema
from tests.data.make_release import FOLDER


def test_an_upgrade_replaces_only_the_unopened_puzzles_that_were_made_from_mistakes(tmp_path):
    path = shutil.copy(FOLDER / "v11.sqlite", tmp_path / "old.db")
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("UPDATE puzzle_schedules SET prepare_at = NULL")
        db.executemany(
            """INSERT INTO puzzles (server_id, key, body, match_id)
                SELECT server_id, ?, body, ? FROM puzzles WHERE number = 1""",
            [("mistake", 1), ("own play", None)],
        )
        opened = db.execute("SELECT key FROM puzzles WHERE number = 1 AND match_id").fetchall()
    schema.prepare(path)
    with closing(sqlite3.connect(path)) as db:
        assert db.execute("SELECT key FROM puzzles ORDER BY id").fetchall() == [
            opened[0],
            ("own play",),
        ]
        sql = "SELECT due_at FROM jobs WHERE kind = 'prepare puzzle'"
        assert db.execute(sql).fetchall() == [(0,)]
