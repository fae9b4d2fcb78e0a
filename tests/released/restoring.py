"""Brings back the server in which a released database was made."""

import json
from types import SimpleNamespace

from tests.data.live_copies import live_copy
from tests.fake_discord.messages import ORDINARY, Message
from tests.fake_discord.snowflakes import continue_after
from tests.released import V1


def saved_with(release):
    return json.loads((release / "messages.json").read_text("utf-8"))


SAVED = saved_with(V1)


def restore(fake, path, release=V1):
    """Returns the server, its members and channels by name, and its messages. IDs are as before."""
    saved = saved_with(release)
    live_copy(release / "club.sqlite", path)
    continue_after(max(message["id"] for message in saved["messages"]))
    guild = fake.guild(guild_id=saved["server"])
    members = {
        name: guild.member(name, user_id=user_id, manage_server=name == "Dana")
        for name, user_id in saved["members"].items()
    }
    channels = {name: guild.channel(name, channel_id=n) for name, n in saved["channels"].items()}
    for each in saved.get("threads", []):
        # A thread takes the ID of the message that it is started from.
        starter = SimpleNamespace(id=each["id"])
        thread = channels[each["parent"]].thread(each["name"], starter, by_bot=True)
        channels[thread.name], thread.starter = thread, None
    messages = []
    for each in saved["messages"]:
        message = Message(channels[each["channel"]], private_to=members.get(each.get("private_to")))
        message.id, message.kind = each["id"], each.get("kind", ORDINARY)
        message.layout, message.content = each["components"], each.get("text", "old")
        message.channel.add(message)
        messages.append(message)
    return guild, members, channels, messages


class Club:
    """A released database, with today's bot running on it."""

    def __init__(self, world):
        self.world = world

    async def start(self, release, down_for=0):
        world = self.world
        await world.stop()
        world.guild, self.members, self.channels, self.old = restore(
            world.fake, world.path, release
        )
        world.members = list(self.members.values())
        world.time.advance(saved_with(release)["now"] - world.time() + down_for)
        world.use_dice(None)
        await world.start()
        await world.settled()
        return self

    def last_in(self, channel):
        return self.channels[channel].messages[-1]

    def new_in(self, channel):
        """Returns all that has been posted there since the upgrade, even if it has been deleted."""
        return [each for each in self.channels[channel].ever if each not in self.old]

    async def tap(self, name, message, button):
        reply = await self.world.click(self.members[name], message, button)
        await self.world.settled(3)
        return reply
