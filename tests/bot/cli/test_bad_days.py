"""A lost database, a damaged one, and the way back from each."""

import asyncio
import os
import shutil
import sqlite3
import stat
import sys
import threading
from contextlib import closing
from datetime import date
from pathlib import Path

import pytest

from bot.app.admin import forgetting
from bot.app.core.ledger import Ledger
from bot.app.hosting.backup_folder import BackupFolder
from bot.app.hosting.shard_claims import claiming
from bot.app.startup import open_services
from bot.cli import main
from bot.cli.failures import HostError
from bot.cli.settings import load_settings
from data.errors import StorageError
from data.storage import files, schema
from tests.bot.app.people import caller
from tests.bot.cli.process import finish, launch
from tests.bot.cli.test_hosting import begin, host  # noqa: F401
from tests.data.moving.clubs import sql

DANGLING = "INSERT INTO players (server_id, name, username) VALUES (404, '', '')"
# The index no longer matches its table, which the quick check does not see.
BAD_INDEX = """CREATE INDEX i ON notes (value); PRAGMA writable_schema = ON;
    UPDATE sqlite_schema SET sql = 'CREATE INDEX i ON notes (length(value))' WHERE name = 'i'"""


@pytest.fixture
def command(monkeypatch, capsys):
    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["backgammon-bot", *map(str, arguments)])
        with pytest.raises(SystemExit) as stopped:
            main()
        code = stopped.value.code
        return (1, code) if isinstance(code, str) else (code, capsys.readouterr().out)

    return run


def database_of(path, name):
    schema.prepare(path)
    sql(path, "INSERT INTO servers (id) VALUES (1)")
    sql(path, "INSERT INTO players (server_id, user_id, name, username) VALUES (1, 1, ?, '')", name)
    return path


def name_in(path):
    return sql(path, "SELECT name FROM players")[0][0]


def daily(path, day, keep=1):
    return BackupFolder(path, keep).bring_up_to_date(date(2026, 3, day), threading.Event())


@pytest.fixture
def games(tmp_path):
    return database_of(tmp_path / "games.db", "Ana")


@pytest.mark.parametrize("lose", [Path.unlink, lambda path: path.write_bytes(b"")])
def test_nothing_starts_afresh_beside_backups(command, games, lose, monkeypatch):
    backup = daily(games, 1)
    lose(games)
    monkeypatch.setenv("BACKGAMMON_BACKUPS", "0")
    monkeypatch.setattr("bot.cli.hosting.doctor._check_engine", lambda _: "")
    for name in ("play", "doctor", "health"):
        code, said = command(name)
        assert code == 1 and f"restore {backup}" in said and "begin again on purpose" in said
    assert not (games.exists() and games.stat().st_size)
    assert command("restore", backup)[0] == 0 and name_in(games) == "Ana"


def test_the_newest_backup_is_named_even_if_copying_changed_the_files_times(command, games):
    _, newest = daily(games, 1, keep=2), daily(games, 2, keep=2)
    os.utime(newest, (0, 0))
    games.unlink()
    assert f"restore {newest}" in command("health")[1]


@pytest.mark.parametrize("damage", [DANGLING, BAD_INDEX], ids=["reference", "index"])
def test_a_damaged_database_replaces_no_copy(command, games, damage, monkeypatch):
    assert command("backup", "good.db")[0] == 0
    copies = {path: path.read_bytes() for path in (Path("good.db"), daily(games, 1))}
    with closing(sqlite3.connect(games)) as db:
        db.executescript(damage)
    assert files.inspect(games, "quick_check")
    monkeypatch.setattr("bot.cli.hosting.doctor._check_engine", lambda _: "")
    assert "is damaged" in command("backup", "good.db")[1]
    assert "is damaged" in command("doctor")[1]
    with pytest.raises(StorageError, match="damaged"):
        daily(games, 2)
    assert {path: path.read_bytes() for path in copies} == copies


def test_a_row_that_refers_to_nothing_does_not_stop_an_upgrade(games, monkeypatch):
    sql(games, DANGLING)
    scripts = schema.migrations()
    monkeypatch.setattr(schema, "migrations", lambda: [*scripts, "CREATE TABLE new (x)"])
    schema.prepare(games)
    assert files.inspect(games) == len(scripts) + 1


def test_a_backup_replaces_neither_another_databases_nor_a_fuller_one(command, games, tmp_path):
    files.back_up(database_of(tmp_path / "other.db", "Ben"), tmp_path / "theirs.db")
    assert [command("backup", name)[0] for name in ("ours.db", "ours.db", "theirs.db")] == [0, 0, 1]
    sql(games, "DELETE FROM players")
    assert "left alone" in command("backup", "ours.db")[1]
    assert (name_in("ours.db"), name_in("theirs.db")) == ("Ana", "Ben")


def test_backups_to_one_folder_in_one_second_are_all_kept(command, games, tmp_path):
    assert [command("backup", ".")[0] for _ in range(5)] == [0] * 5
    assert len(list(tmp_path.glob("backgammon-*.db"))) == 5


def test_daily_backups_never_push_out_those_of_another_database(games):
    theirs = daily(games, 1)
    games.unlink()
    database_of(games, "Ben")
    ours = [daily(games, day) for day in (1, 2, 3)]
    assert [each.path for each in BackupFolder(games, 1).backups()] == [theirs, ours[-1]]


def test_restore_keeps_the_database_that_it_replaces(command, games, tmp_path):
    before = (backup := daily(games, 1)).read_bytes()
    sql(games, "UPDATE players SET name = 'Later'")
    code, said = command("restore", backup)
    (kept,) = tmp_path.glob("*.replaced")
    assert code == 0 and str(kept) in said
    assert (name_in(games), name_in(kept), backup.read_bytes()) == ("Ana", "Later", before)
    assert command("restore", kept)[0] == 0 and name_in(games) == "Later"


def test_restore_opens_the_backup_with_the_chosen_folders_ledger(command, games, monkeypatch):
    async def forget():
        async with open_services(games, backups=Path("safe")) as services:
            await forgetting.forget(services, caller(1, 1), everywhere=False)

    monkeypatch.setenv("BACKGAMMON_BACKUP_DIR", "safe")
    command("backup", "copy.db")
    asyncio.run(forget())
    assert command("restore", "copy.db")[0] == 0 and name_in(games) == ""
    with closing(sqlite3.connect(games)) as db:
        assert not schema.is_marked(db)


def test_restore_in_a_new_place_takes_the_ledger_beside_the_backup(command, games, monkeypatch):
    async def forget():
        async with open_services(games) as services:
            await forgetting.forget(services, caller(1, 1), everywhere=False)

    backup = daily(games, 1)
    asyncio.run(forget())
    Ledger.of(games).note_range(4)
    monkeypatch.setenv("BACKGAMMON_DB", "elsewhere/new.db")
    for _ in range(2):
        assert command("restore", backup)[0] == 0 and name_in("elsewhere/new.db") == ""
    assert Ledger.of(Path("elsewhere/new.db")).highest_range() == 6


def test_restore_keeps_a_damaged_database_too(command, games, tmp_path):
    backup = daily(games, 1)
    games.write_text("a shopping list\n" * 100)
    assert command("restore", backup)[0] == 0 and name_in(games) == "Ana"
    assert [each.read_text()[:10] for each in tmp_path.glob("*.replaced")] == ["a shopping"]


def test_restore_changes_nothing_when_it_refuses(command, games, tmp_path):
    backup = daily(games, 1)
    sql(games, "UPDATE players SET name = 'Later'")
    with claiming(games, 4, [3]):
        assert "Stop it first" in command("restore", backup)[1]
    with closing(sqlite3.connect(games)) as terminal:
        terminal.execute("SELECT * FROM servers").fetchall()
        assert "locked by another program" in command("restore", backup)[1]
    Path("empty.db").touch()
    for name in ("missing.db", "empty.db", games, "."):
        assert "There is no backup" in command("restore", name)[1]
    Path("notes.txt").write_text("a shopping list\n" * 100)
    sql(shutil.copy(backup, "dangling.db"), DANGLING)
    for name in ("notes.txt", "dangling.db"):
        assert "choose another backup" in command("restore", name)[1]
    sql(shutil.copy(backup, "newer.db"), "PRAGMA user_version = 999")
    assert "newer version" in command("restore", "newer.db")[1]
    assert name_in(games) == "Later" and not list(tmp_path.glob("games.db.re*"))


@pytest.mark.parametrize(
    ("verb", "source", "marked"),
    [
        ("move", "games.db", False),
        ("move", "copy.db", True),
        ("copy", "copy.db", True),
        ("copy", "games.db", True),
    ],
)
def test_servers_out_of_a_backup_or_a_copy_bring_its_mark(command, games, verb, source, marked):
    command("backup", "copy.db")
    assert command("servers", verb, "--from", source, "--to", "new.db", "--all")[0] == 0
    with closing(sqlite3.connect("new.db")) as db:
        assert schema.is_marked(db) is marked


async def test_a_bot_whose_file_is_deleted_stops_and_loses_no_move(host, tmp_path):  # noqa: F811
    fake, start = await host()
    process = await start()
    await begin(fake)
    (tmp_path / "games.db").unlink()
    code, said = await finish(process)
    assert code == 1 and "deleted or replaced" in said and "Traceback" not in said
    (rescued,) = tmp_path.glob("*.rescued")
    assert await asyncio.to_thread(sql, rescued, "SELECT status FROM matches") == [("playing",)]
    for name in ("run", "health"):
        code, said = await finish(await launch(fake.url, name, DISCORD_TOKEN=fake.token))
        assert code == 1 and f"restore {rescued}" in said


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such permissions")
def test_the_token_file_ends_up_readable_by_its_owner_alone(monkeypatch):
    def not_ours(*_):
        raise PermissionError

    (path := Path(".env")).write_text("DISCORD_TOKEN=secret\n")
    path.chmod(0o664)
    assert load_settings().token == "secret" and stat.S_IMODE(path.stat().st_mode) == 0o600
    path.chmod(0o644)
    monkeypatch.setattr(Path, "chmod", not_ours)
    with pytest.raises(HostError, match="token_exposed"):
        load_settings()
