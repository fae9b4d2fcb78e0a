import random
import sqlite3
from contextlib import closing

from data.storage import schema
from tests.faults.audit import WatchedDiscord, audit
from tests.faults.process import restarted_after_each_kill
from tests.faults.teams import TeamGame


class KillingDiscord(WatchedDiscord):
    """Kills the bot as it confirms a first ballot, a vote's last one, and as it shows a tally."""

    def __init__(self):
        super().__init__()
        self.moments = {1, 4, "tally"}
        self.ballots, self.bot = 0, None

    def record(self, request):
        told, moment = str(request.json), None
        if "opens the next decision" in told:
            moment = self.ballots = self.ballots + 1
        elif "Last vote" in told and 4 not in self.moments:
            moment = "tally"
        if moment in self.moments and self.bot.pid:
            self.moments.remove(moment)
            self.bot.kill()
        super().record(request)


async def test_a_team_game_survives_kills(tmp_path):
    path = tmp_path / "games.db"
    schema.prepare(path)
    async with KillingDiscord() as fake:
        game = TeamGame(fake.guild(), 2, 3, random.Random(1))
        async with restarted_after_each_kill(fake, path, within=90):
            await game.play()
    with closing(sqlite3.connect(path)) as db:
        assert game.audit(db) + audit(db, fake.shown) == []
    assert fake.shown
    assert len(game.confirmed) >= 6 and fake.moments == set()
