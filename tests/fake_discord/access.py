"""Finds what a request names, refusing what the bot may not reach or do."""

from .chats import Chat
from .errors import DiscordError
from .permissions import ATTACH_FILES, EMBED_LINKS, VIEW_CHANNEL


def find_channel(fake, channel_id):
    channel = fake.channels.get(channel_id)
    if channel is None:
        raise DiscordError(404, 10003, "Unknown Channel")
    if isinstance(channel, Chat):
        raise DiscordError(403, 50001, "Missing Access", violation="the bot is not in a chat")
    channel.check_exists()
    check_guild(channel.guild)
    if not channel.permissions & VIEW_CHANNEL:
        raise DiscordError(403, 50001, "Missing Access")
    return channel


def check_guild(guild):
    if not guild.available:
        raise DiscordError(503, 0, "503: Service Unavailable")
    if not guild.has_bot:
        raise DiscordError(403, 50001, "Missing Access")


def find_message(channel, message_id):
    if message_id not in channel.by_id:
        raise DiscordError(404, 10008, "Unknown Message")
    return channel.by_id[message_id]


def needed_for_content(body, files):
    return ATTACH_FILES * bool(files) | EMBED_LINKS * bool(body.get("embeds"))


def need(channel, permissions):
    if permissions & ~channel.permissions:
        raise DiscordError(403, 50013, "Missing Permissions")
