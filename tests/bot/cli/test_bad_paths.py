"""A path or setting that cannot be used gets one sentence, whichever subcommand meets it."""

import sqlite3
import sys

import pytest

from bot.cli import main
from bot.cli.settings import load_settings
from data.storage import schema
from tests.bot.cli import process

LONG = "x" * 300


@pytest.fixture
def failure(monkeypatch, tmp_path):
    (tmp_path / "loop").symlink_to("loop")
    (tmp_path / "file").touch()

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["backgammon-bot", *arguments])
        with pytest.raises(SystemExit) as stopped:
            main()
        assert "\n" not in str(stopped.value.code)
        return stopped.value.code

    return run


@pytest.mark.parametrize("path", [LONG, f"{LONG}/", f"{LONG}/a", "a/" * 3000, "loop/a", "file/a"])
@pytest.mark.parametrize("command", ["backup", "verify", "diagram 4HPwATDgc/ABMA -o"])
def test_as_an_argument(failure, tmp_path, command, path):
    schema.prepare(tmp_path / "games.db")
    assert " cannot be " in failure(*command.split(), path)


def test_the_longest_name_that_the_system_allows_takes_a_backup(failure, tmp_path):
    schema.prepare(tmp_path / "games.db")
    assert failure("backup", "x" * 255) == 0
    assert (tmp_path / ("x" * 255)).stat().st_size
    assert "too long" in failure("backup", LONG)


@pytest.mark.parametrize(
    "path", [LONG, "x" * 254, f"a/{LONG}/b", "loop", "file/a", ".", "~no-such-user/a", "a\bb"]
)
@pytest.mark.parametrize("command", ["play", "backup copy.db"])
def test_as_the_database(failure, monkeypatch, command, path):
    monkeypatch.setenv("BACKGAMMON_DB", path)
    assert "BACKGAMMON_DB" in failure(*command.split())


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere file names are always Unicode")
def test_a_path_that_the_locale_cannot_spell(tmp_path):
    (tmp_path / ".env").write_text("BACKGAMMON_BACKUP_DIR=año", "utf-8")
    done = process.run("play", afresh=True, LC_ALL="C", PYTHONUTF8="0", PYTHONCOERCECLOCALE="0")
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert "PYTHONUTF8=1" in done.stderr


@pytest.mark.parametrize("value", ["-1", "daily", "1.5"])
def test_a_number_of_backups_that_is_none(failure, monkeypatch, value):
    monkeypatch.setenv("BACKGAMMON_BACKUPS", value)
    assert "BACKGAMMON_BACKUPS is not a number" in failure("play")


@pytest.mark.parametrize(("value", "keep"), [("", 7), ("30", 30), ("0", 0), ("Off", 0)])
def test_backup_settings(monkeypatch, tmp_path, value, keep):
    monkeypatch.setenv("BACKGAMMON_BACKUPS", value)
    monkeypatch.setenv("BACKGAMMON_BACKUP_DIR", str(tmp_path / "safe"))
    backups = load_settings().backups
    assert (backups.keep, backups.path) == (keep, tmp_path / "safe")


@pytest.mark.parametrize(("value", "on"), [("", True), ("On", True), ("OFF", False), ("0", False)])
def test_the_auto_review_setting(monkeypatch, value, on):
    monkeypatch.setenv("BACKGAMMON_AUTO_REVIEW", value)
    assert load_settings().auto_review is on


def test_an_unreadable_auto_review_setting_is_named(failure, monkeypatch):
    monkeypatch.setenv("BACKGAMMON_AUTO_REVIEW", "maybe")
    assert "BACKGAMMON_AUTO_REVIEW must be" in failure("play")


@pytest.mark.parametrize("command", ["play", "backup copy.db"])
def test_an_old_sqlite_is_named_and_the_database_is_not_blamed(
    failure, monkeypatch, tmp_path, command
):
    schema.prepare(tmp_path / "games.db")
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    assert "has SQLite 3.34.1, and the bot needs 3.35.0" in failure(*command.split())
