import pytest

from bot.app.startup import open_services
from tests.games import Time


@pytest.fixture(autouse=True)
def no_real_settings(monkeypatch, tmp_path):
    """No test may find a developer's token, database or .env file."""
    for name in ("DISCORD_TOKEN", "BACKGAMMON_SHARD_COUNT", "BACKGAMMON_SHARD_IDS"):
        monkeypatch.delenv(name, raising=False)
    for name in ("BACKGAMMON_BACKUPS", "BACKGAMMON_BACKUP_DIR"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("BACKGAMMON_DB", str(tmp_path / "games.db"))
    monkeypatch.chdir(tmp_path)


@pytest.fixture
async def services(tmp_path):
    async with open_services(tmp_path / "games.db", Time()) as services:
        yield services
