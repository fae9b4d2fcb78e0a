import asyncio
import random
import sqlite3
from contextlib import closing

from data import schema
from tests.fake_discord.server import FakeDiscord
from tests.faults.audit import audit
from tests.faults.teams import TeamGame
from tests.faults.test_tournament_kills import keep_running


class KillingDiscord(FakeDiscord):
    """Kills the bot as it confirms a first ballot, a vote's last one, and as it shows a tally."""

    def __init__(self):
        super().__init__()
        self.moments = {1, 4, "tally"}
        self.ballots, self.killed, self.process = 0, set(), None

    def record(self, request):
        told, moment = str(request.json), None
        if "opens the next decision" in told:
            moment = self.ballots = self.ballots + 1
        elif "Last vote" in told and 4 not in self.moments:
            moment = "tally"
        if moment in self.moments and self.process not in self.killed:
            self.moments.remove(moment)
            self.kill()
        super().record(request)

    def kill(self):
        if self.process.returncode is None:
            self.killed.add(self.process)
            self.process.kill()


async def test_a_team_game_survives_kills(tmp_path):
    path, log = tmp_path / "games.db", []
    schema.prepare(path)
    async with KillingDiscord() as fake:
        game = TeamGame(fake.guild(), 2, 3, random.Random(1))
        running = asyncio.create_task(keep_running(fake, path, log))
        try:
            async with asyncio.timeout(90):
                await fake.ready(60)
                await game.play()
        finally:
            running.cancel()
            await asyncio.wait([running])
    with closing(sqlite3.connect(path)) as db:
        assert game.audit(db) + audit(db, ()) == []
    assert len(game.confirmed) >= 6 and fake.moments == set()
    assert len(fake.killed) == len(log), "the bot exited by itself"
    assert fake.violations == []
    assert "Traceback" not in "".join(log)
