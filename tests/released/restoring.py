"""Brings back the server in which the released database was made."""

import json

from tests.data.live_copies import live_copy
from tests.fake_discord.messages import Message
from tests.fake_discord.snowflakes import continue_after
from tests.released import V1

SAVED = json.loads((V1 / "messages.json").read_text("utf-8"))


def restore(fake, path):
    """The server, its members and channels by name, and its messages, all with their old IDs."""
    live_copy(V1 / "club.sqlite", path)
    continue_after(max(message["id"] for message in SAVED["messages"]))
    guild = fake.guild(guild_id=SAVED["server"])
    members = {
        name: guild.member(name, user_id=user_id, manage_server=name == "Dana")
        for name, user_id in SAVED["members"].items()
    }
    channels = {name: guild.channel(name, channel_id=n) for name, n in SAVED["channels"].items()}
    messages = []
    for saved in SAVED["messages"]:
        message = Message(channels[saved["channel"]], private_to=members.get(saved["private_to"]))
        message.id, message.layout, message.content = saved["id"], saved["components"], "old"
        message.channel.add(message)
        messages.append(message)
    return guild, members, channels, messages
