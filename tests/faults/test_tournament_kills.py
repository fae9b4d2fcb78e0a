import asyncio
import random
import re
import sqlite3
from contextlib import closing

from data.storage import schema
from tests.fake_discord.interactions import DEFER_UPDATE
from tests.faults.audit import WatchedDiscord, audit
from tests.faults.process import restarted_after_each_kill
from tests.faults.tournaments import Knockout

RANDOM_KILLS = 2


class KillingDiscord(WatchedDiscord):
    """Kills the bot once at each moment: when its request has taken effect, before the answer."""

    def __init__(self):
        super().__init__()
        self.moments = {"thread", "card", "both ready", "result", "podium"}
        self.bot = None

    def record(self, request):
        if (moment := self._moment(request)) in self.moments:
            self.moments.remove(moment)
            self.bot.kill()
        super().record(request)

    def _moment(self, request):
        if request.method != "POST" or request.status >= 400:
            return None
        if request.path.endswith("/threads"):
            return "thread"
        if found := re.fullmatch("/interactions/.*/(.*)/callback", request.path):
            tap = self.interactions[found[1]]
            if "'Ready'" in tap.title:
                return "both ready" if tap.answer_type == DEFER_UPDATE else None
            return "result" if tap.source and tap.source.ephemeral else None
        told = str(request.json)
        return "card" if "match is open" in told else "podium" if "Champion:" in told else None


async def kill_at_random(fake, rng):
    await fake.until(lambda: fake.moments <= {"podium"}, 90)
    for _ in range(RANDOM_KILLS):
        await next_start(fake)
        await asyncio.sleep(rng.uniform(0.1, 0.8))
        fake.bot.kill()


async def next_start(fake):
    dying = fake.bot.starts
    await fake.until(lambda: fake.bot.starts > dying, 60)
    await fake.ready(60)


async def test_a_knockout_survives_kills(tmp_path):
    path, rng = tmp_path / "games.db", random.Random(1)
    schema.prepare(path)
    with closing(sqlite3.connect(path)) as db:
        async with KillingDiscord() as fake:
            event = Knockout(fake.guild(), 4, rng)
            async with restarted_after_each_kill(fake, path, within=120):
                await asyncio.gather(event.play(), kill_at_random(fake, rng))
                # A second podium would come from news that is still stored.
                while db.execute("SELECT 1 FROM outbox WHERE kind = 'announcement'").fetchall():  # noqa: ASYNC110
                    await asyncio.sleep(0.1)
                await fake.ready(60)
                assert await event.audit(db) == []
        assert audit(db, fake.shown) == []
    assert fake.moments == set() and len(event.channel.messages) == 3
