import asyncio
import errno
import os
import shutil
import sqlite3
import threading
from contextlib import closing
from datetime import date
from types import SimpleNamespace

import pytest

from bot.app.hosting.backup_folder import BackupFolder
from bot.app.hosting.daily_backups import DailyBackups
from bot.cli.hosting.backup import back_up_if_due
from data.storage import files, schema

HOUR, DAY = 3600, 86400


class Host:
    """A bot's backups, with a system clock that can be set and a steady one that cannot."""

    def __init__(self, database, keep=3):
        self.system, self.steady = 20_000 * DAY, 0
        self.folder = BackupFolder(database, keep)
        self.restart()

    def restart(self):
        self.backups = DailyBackups(self.folder, lambda: self.system, lambda: self.steady)

    async def run(self, hours=1):
        for _ in range(hours):
            await back_up_if_due(self.backups)
            self.system += HOUR
            self.steady += HOUR

    @property
    def numbers(self):
        return [backup.number for backup in self.folder.backups()]


@pytest.fixture
def database(tmp_path):
    schema.prepare(tmp_path / "games.db")
    return tmp_path / "games.db"


async def test_one_a_day_and_only_the_newest_are_kept(database):
    host = Host(database)
    await host.run()
    others = [host.folder.path / name for name in ("mine.db", "b.db.0001.2020-01-01.backup")]
    left_by_a_kill = host.folder.path / "games.db.0002.2024-10-05.backup.abc.partial"
    for path in [*others, left_by_a_kill]:
        path.touch()
    host.restart()
    await host.run(5 * 24 - 1)
    assert host.numbers == [3, 4, 5]
    newest = host.folder.backups()[-1].path
    assert newest.name == "games.db.0005.2024-10-08.backup"
    assert files.inspect(newest, "integrity_check") == len(schema.migrations())
    assert all(path.exists() for path in others)
    assert not left_by_a_kill.exists()


async def test_turned_off(database):
    host = Host(database, keep=0)
    await host.run(48)
    assert not host.folder.path.exists()


@pytest.mark.parametrize("days", [-400, -2, 2, 400])
async def test_a_clock_that_jumps_neither_stops_backups_nor_deletes_the_newest(database, days):
    host = Host(database)
    await host.run(72)
    host.system += days * DAY
    await host.run(24)
    assert host.numbers == [2, 3, 4]
    host.system -= days * DAY
    await host.run(48)
    assert host.numbers == [4, 5, 6]


async def test_a_clock_that_keeps_jumping_does_not_push_backups_out(database):
    host = Host(database)
    for _ in range(12):
        host.system += 3 * DAY
        await host.run()
    assert host.numbers == [1]


async def test_processes_that_share_a_database_make_one_between_them(database):
    hosts = [Host(database) for _ in range(4)]
    await asyncio.gather(*(host.run() for host in hosts))
    assert hosts[0].numbers == [1]


@pytest.mark.parametrize("seen_coming", [True, False])
async def test_a_full_disk_costs_no_backup_and_is_tried_again(
    database, monkeypatch, caplog, seen_coming
):
    def no_room(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    host = Host(database, keep=1)
    await host.run(24)
    before = set(host.folder.path.iterdir())
    with monkeypatch.context() as patch:
        if seen_coming:
            patch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=10_000_000))
        else:
            patch.setattr(os, "fsync", no_room)
        await host.run()
    assert "no room for a daily backup" in caplog.text
    assert set(host.folder.path.iterdir()) == before
    host.steady -= 1
    assert not host.backups.is_due()
    await host.run(2)
    assert host.numbers == [2]


async def test_a_damaged_database_replaces_no_backup(database, caplog):
    host = Host(database, keep=1)
    await host.run(24)
    with database.open("r+b") as file:
        file.seek(10 * 4096)
        file.write(b"\xa5" * 4096)
    await host.run()
    assert host.numbers == [1]
    assert "is damaged" in caplog.text


async def test_the_copy_from_before_an_upgrade_lasts_as_long_as_a_daily_one(database, monkeypatch):
    host, scripts = Host(database), schema.migrations()
    await host.run(72)
    monkeypatch.setattr(schema, "migrations", lambda: [*scripts, "CREATE TABLE new (x)"])
    schema.prepare(database)
    copy = files.beside(database, f".v{len(scripts)}.backup")
    await host.run(48)
    assert copy.exists()
    await host.run()
    assert not copy.exists()


async def test_stopping_abandons_a_copy_which_runs_off_the_event_loop(database, monkeypatch):
    host, steps, loop = Host(database), [], threading.current_thread()

    def step(_):
        steps.append(threading.current_thread())
        host.backups.stop()

    monkeypatch.setattr(files, "_PAGES_AT_ONCE", 1)
    monkeypatch.setattr(os, "fsync", step)
    await host.run(2)
    assert len(steps) == 1
    assert steps[0] is not loop
    assert list(host.folder.path.glob("*backup*")) == []


def test_writes_during_a_copy_neither_wait_nor_start_it_again(database, monkeypatch):
    with closing(sqlite3.connect(database, isolation_level=None, timeout=0)) as db:
        db.execute("CREATE TABLE steps (x)")
        pages = db.execute("PRAGMA page_count").fetchone()[0]

        def write(_):
            assert db.execute("INSERT INTO steps VALUES (1)").lastrowid <= pages

        monkeypatch.setattr(files, "_PAGES_AT_ONCE", 4)
        monkeypatch.setattr(os, "fsync", write)
        made = BackupFolder(database, 1).bring_up_to_date(date(2026, 1, 1), threading.Event())
        assert db.execute("SELECT count(*) FROM steps").fetchone()[0] > 1
    with closing(sqlite3.connect(made)) as copy:
        assert copy.execute("SELECT count(*) FROM steps").fetchone() == (0,)
