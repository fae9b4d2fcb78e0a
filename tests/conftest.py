import pytest

from bot.app.club import Club
from tests.games import Time


@pytest.fixture(autouse=True)
def no_real_settings(monkeypatch, tmp_path):
    """No test may find a developer's token, database or .env file."""
    for name in ("DISCORD_TOKEN", "BACKGAMMON_SHARD_COUNT", "BACKGAMMON_SHARD_IDS"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("BACKGAMMON_DB", str(tmp_path / "games.db"))
    monkeypatch.chdir(tmp_path)


@pytest.fixture
async def club(tmp_path):
    async with Club.open(tmp_path / "games.db", Time()) as club:
        yield club
