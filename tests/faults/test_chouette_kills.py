import random
import sqlite3
from contextlib import closing

from data.storage import schema
from tests.faults.audit import WatchedDiscord, audit
from tests.faults.chouettes import Chouette
from tests.faults.process import restarted_after_each_kill


class KillingDiscord(WatchedDiscord):
    """Kills the bot as it shows doubles half answered: by the crew, and then by the box."""

    def __init__(self):
        super().__init__()
        self.moments = [("** took.", "doubled to 2 by the box"), ("took from", "doubling the box")]
        self.bot = None

    def record(self, request):
        if self.moments and all(words in str(request.json) for words in self.moments[0]):
            del self.moments[0]
            self.bot.kill()
        super().record(request)


async def test_five_people_play_three_games_through_kills_amid_doubles(tmp_path):
    path = tmp_path / "games.db"
    schema.prepare(path)
    async with KillingDiscord() as fake:
        chouette = Chouette(fake.guild(), 5, 3, random.Random(1))
        async with restarted_after_each_kill(fake, path, within=90):
            await chouette.play()
    with closing(sqlite3.connect(path)) as db:
        assert chouette.audit(db) + audit(db, fake.shown) == []
    assert fake.shown
    assert len(chouette.answers) >= 6 and fake.moments == []
    assert fake.bot.kills == 3
