"""The faults that come between kills."""

import asyncio
import resource
import sqlite3
from contextlib import closing

from tests.fake_discord import permissions
from tests.fake_discord.attachments import Upload
from tests.long_records import session

PLAY_ROUTES = "/callback|/webhooks/|/channels/"


class Faults:
    def __init__(self, bot, pairs, rng):
        self.bot, self.fake, self.pairs, self.rng = bot, bot.fake, pairs, rng
        self.lounge = pairs[0].channel.guild.channel()
        self.floods = 0

    def lift(self):
        self.fake.clear_faults()
        for pair in self.pairs:
            pair.channel.permissions = permissions.INVITED

    async def fault_dropped_gateway(self):
        await self.fake.drop_gateway(resumable=self.rng.random() < 0.8)

    async def fault_repeated_interactions(self):
        for interaction in list(self.fake.interactions.values())[-20:]:
            await interaction.redeliver(seconds=0)

    async def fault_429(self):
        self.fake.fail("*", PLAY_ROUTES, status=429, times=8, retry_after=0.3)

    async def fault_5xx(self):
        status, after = self.rng.choice([500, 502, 503]), self.rng.random() < 0.5
        self.fake.fail("*", PLAY_ROUTES, status=status, times=8, after=after)

    async def fault_expired_tokens(self):
        self.fake.expire_tokens()

    async def fault_lost_permissions(self):
        lost = [0, permissions.SEND_MESSAGES, permissions.ATTACH_FILES, permissions.VIEW_CHANNEL]
        for pair in self.pairs:
            pair.channel.permissions = permissions.INVITED & ~self.rng.choice([0, 0, 0, *lost])

    async def fault_deleted_messages(self):
        for pair in self.rng.sample(self.pairs, 4):
            for message in pair.channel.messages[-2:]:
                pair.deleted.append(message)
                message.delete()

    async def fault_locked_database(self):
        # Now and then for longer than the bot will wait.
        seconds = self.rng.choice([0.3, 0.5, 1, 2, 6])
        other = sqlite3.connect(self.bot.path, isolation_level=None, check_same_thread=False)
        with closing(other):
            await asyncio.to_thread(other.execute, "BEGIN IMMEDIATE")
            await asyncio.sleep(seconds)

    async def fault_full_disk(self):
        """A limit on file size fails every write, as a full disk does."""
        pid = self.bot.pid
        limits = resource.prlimit(pid, resource.RLIMIT_FSIZE)
        resource.prlimit(pid, resource.RLIMIT_FSIZE, (1, limits[1]))
        await asyncio.sleep(self.rng.uniform(0.25, 1))
        resource.prlimit(pid, resource.RLIMIT_FSIZE, limits)

    async def fault_clock_forward(self):
        self.bot.move_clock(self.rng.choice([600, 2 * 86400, 40 * 86400]))

    async def fault_clock_back(self):
        self.bot.move_clock(-self.rng.choice([600, 3600, 2 * 86400]))

    async def fault_clock_wrong_for_a_moment(self):
        seconds = self.rng.choice([-365, 365]) * 86400
        self.bot.move_clock(seconds)
        await asyncio.sleep(0.3)
        self.bot.move_clock(-seconds)

    async def fault_flooded_engine(self):
        self.floods += 1
        for number in range(6):
            record = Upload("long.mat", session(5000, label=f"{self.floods} {number}"))
            uploader = self.lounge.guild.member(f"Uploader {number}")
            await uploader.command(self.lounge, "review", file=record, wait=False)


EVERY_FAULT = [name.removeprefix("fault_") for name in dir(Faults) if name.startswith("fault_")]
