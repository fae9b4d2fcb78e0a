"""What `servers` says and leaves when it is given the wrong file, or is interrupted."""

import shutil
import threading
from datetime import date

import pytest

from bot.app.hosting.backup_folder import BackupFolder
from bot.app.hosting.database_file import refuse_unsafe_start
from data.errors import StorageError
from tests.bot.cli.test_servers import servers
from tests.data.moving.clubs import club, clubs_in, sql


@pytest.fixture
def daily(tmp_path):
    folder = BackupFolder(club(tmp_path / "games.db"), keep=7)
    return folder.bring_up_to_date(date(2026, 3, 1), threading.Event()).relative_to(tmp_path)


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("move --from other.db --to {} --all --renumber", "deletes in time"),
        ("copy --from other.db --to {} --all --renumber", "deletes in time"),
        ("move --from {} --to new.db --all", "servers copy"),
    ],
)
def test_a_daily_backup_is_never_changed(tmp_path, daily, line, said):
    club(tmp_path / "other.db", 2)
    before = daily.read_bytes()
    code, output = servers(line.format(daily))
    assert code == 1 and said in output
    assert daily.read_bytes() == before and clubs_in(tmp_path / "other.db") == [2]


def test_a_daily_backup_can_be_copied_from_and_once_restored_moved_from(tmp_path, daily):
    shutil.copy(daily, "restored.db")
    assert servers(f"copy --from {daily} --to a.db --all")[0] == 0
    assert servers("move --from restored.db --to b.db --all")[0] == 0
    assert clubs_in(tmp_path / "a.db") == clubs_in(tmp_path / "b.db") == [1]


@pytest.mark.parametrize("name", ["notes.txt", "theirs.db"])
@pytest.mark.parametrize(
    ("line", "option"),
    [
        ("move --to {} --all", "--to"),
        ("copy --from {} --to new.db --all", "--from"),
        ("list --from {}", "--from"),
    ],
)
def test_a_wrong_file_is_blamed_on_its_option_and_gets_no_locks(tmp_path, name, line, option):
    club(tmp_path / "games.db")
    (tmp_path / "notes.txt").write_text("Not a database. " * 20)
    sql(tmp_path / "theirs.db", "CREATE TABLE recipes (name)")
    code, output = servers(line.format(name))
    assert code == 1 and output.endswith(f"another file with {option}.")
    assert not list(tmp_path.glob("*-locks"))


def test_ctrl_c_between_copying_and_deleting_says_to_run_it_again(tmp_path, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    club(tmp_path / "games.db")
    with monkeypatch.context() as patch:
        patch.setattr("data.moving.transfer._delete", interrupt)
        code, output = servers("move --to b.db --all")
    assert code == 1 and "same command again" in output
    folders = [BackupFolder(tmp_path / name, keep=7) for name in ("games.db", "b.db")]
    for folder in folders:
        with pytest.raises(StorageError, match="move_unfinished"):
            refuse_unsafe_start(folder)
    assert servers("move --to b.db --all")[0] == 0
    club(tmp_path / "c.db", 2)
    assert "--renumber" in servers("move --from c.db --to b.db --all")[1]
    for folder in folders:
        refuse_unsafe_start(folder)
    assert (clubs_in(tmp_path / "games.db"), clubs_in(tmp_path / "b.db")) == ([], [1])
