import gc
import os
import shutil
from pathlib import Path

import pytest

from bot.app.startup import open_services
from data.storage import schema
from tests.forking import fork_workers
from tests.games import Time

MEMORY = "/dev/shm"


def pytest_configure():
    # At its default of 700, the collector scans the tests again and again while they load.
    gc.set_threshold(20_000)
    # Every commit waits for the disk, which matters only in a power cut, and no test has one.
    if os.access(MEMORY, os.W_OK) and shutil.disk_usage(MEMORY).free > 1_000_000_000:
        os.environ.setdefault("PYTEST_DEBUG_TEMPROOT", MEMORY)


def pytest_xdist_auto_num_workers():
    """One more than there are cores, since some tests wait for a process or a clock."""
    return (os.cpu_count() or 1) + 1


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """The longest tests go first, so that no worker is left waiting for one at the end."""
    items.sort(key=lambda item: item.path.parent.name != "faults")
    for item in items:
        if "chromium" in item.fixturenames:
            item.add_marker("browser")


def pytest_collection_finish():
    """All that is loaded by now lasts the whole run, so the garbage collector can pass it by."""
    gc.freeze()


@pytest.fixture(autouse=True)
def no_real_settings(monkeypatch, tmp_path):
    """No test may find a developer's token, database or .env file."""
    for name in ("DISCORD_TOKEN", "BACKGAMMON_SHARD_COUNT", "BACKGAMMON_SHARD_IDS"):
        monkeypatch.delenv(name, raising=False)
    for name in ("BACKGAMMON_BACKUPS", "BACKGAMMON_BACKUP_DIR", "BACKGAMMON_AUTO_REVIEW"):
        monkeypatch.delenv(name, raising=False)
    for name in ("BACKGAMMON_WEB_URL", "BACKGAMMON_WEB_LISTEN"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("BACKGAMMON_DB", str(tmp_path / "games.db"))
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="session")
def migrated_once(tmp_path_factory):
    path = tmp_path_factory.mktemp("migrated") / "games.db"
    schema.prepare(path)
    return path


@pytest.fixture
def new_database(migrated_once, tmp_path):
    """The path of an empty database. Copying one is much quicker than running every migration."""
    return Path(shutil.copy(migrated_once, tmp_path))


@pytest.fixture
async def services(new_database, monkeypatch):
    fork_workers(monkeypatch)
    async with open_services(new_database, Time()) as services:
        yield services
