"""What the bot does in a channel with its own token, and so with its own permissions."""

from .channels import Thread
from .errors import DiscordError, require, require_length
from .mentions import CHANNEL_DEFAULT
from .messages import EPHEMERAL, Message
from .permissions import (
    ATTACH_FILES,
    CREATE_PUBLIC_THREADS,
    EMBED_LINKS,
    READ_HISTORY,
    VIEW_CHANNEL,
)

NONCE_SECONDS = 180


def get_channel(fake, _request, channel_id):
    return _channel(fake, channel_id).payload()


def create_message(fake, request, channel_id):
    channel, body = _channel(fake, channel_id), request.json or {}
    _need(channel, channel.send_permission | _needed_for_content(request))
    if channel.locked:
        raise DiscordError(403, 160005, "Thread is locked")
    require(not (body.get("flags") or 0) & EPHEMERAL, "only an interaction can answer privately")

    nonce = str(body.get("nonce") or "")
    require_length("nonce", nonce, 0, 25)
    message, sent_at = channel.nonces.get(nonce, (None, 0))
    if not (message and body.get("enforce_nonce") and request.time - sent_at < NONCE_SECONDS):
        message = Message.create(channel, body, request.files, CHANNEL_DEFAULT)
        if nonce:
            channel.nonces[nonce] = message, request.time
    return message.payload() | {"nonce": body.get("nonce")}


def get_message(fake, _request, channel_id, message_id):
    channel = _channel(fake, channel_id)
    if not channel.permissions & READ_HISTORY:
        raise DiscordError(403, 50001, "Missing Access")
    return _message(channel, message_id).payload()


def edit_message(fake, request, channel_id, message_id):
    channel = _channel(fake, channel_id)
    message = _message(channel, message_id)
    _need(channel, _needed_for_content(request))
    message.edit(request.json or {}, request.files)
    return message.payload()


def delete_message(fake, _request, channel_id, message_id):
    _message(_channel(fake, channel_id), message_id).delete()


def start_thread(fake, request, channel_id, message_id):
    channel = _channel(fake, channel_id)
    if isinstance(channel, Thread):
        reason = "Cannot execute action on this channel type"
        raise DiscordError(400, 50024, reason, violation="a thread cannot have threads")
    message = _message(channel, message_id)
    _need(channel, CREATE_PUBLIC_THREADS)
    if any(thread.starter is message for thread in channel.threads):
        raise DiscordError(400, 160004, "A thread has already been created for this message")
    require_length("a thread's name", request.json.get("name"), 1, 100)
    idle_minutes = request.json.get("auto_archive_duration") or 1440
    return channel.thread(request.json["name"], message, idle_minutes).payload()


def add_thread_member(fake, _request, channel_id, user_id):
    thread = _channel(fake, channel_id)
    _need(thread, thread.send_permission)
    if thread.archived:
        raise DiscordError(400, 50083, "Thread is archived")
    thread.member_ids.add(int(user_id))


def _channel(fake, channel_id):
    channel = fake.channels.get(channel_id)
    if channel is None:
        raise DiscordError(404, 10003, "Unknown Channel")
    channel.check_exists()
    if not channel.guild.available:
        raise DiscordError(503, 0, "503: Service Unavailable")
    if not (channel.guild.has_bot and channel.permissions & VIEW_CHANNEL):
        raise DiscordError(403, 50001, "Missing Access")
    return channel


def _message(channel, message_id):
    if message_id not in channel.by_id:
        raise DiscordError(404, 10008, "Unknown Message")
    return channel.by_id[message_id]


def _needed_for_content(request):
    embeds = (request.json or {}).get("embeds")
    return ATTACH_FILES * bool(request.files) | EMBED_LINKS * bool(embeds)


def _need(channel, permissions):
    if permissions & ~channel.permissions:
        raise DiscordError(403, 50013, "Missing Permissions")


_MESSAGE = "/channels/{channel_id}/messages/{message_id}"
ROUTES = [
    ("POST", "/channels/{channel_id}/messages", create_message),
    ("PATCH", _MESSAGE, edit_message),
    ("DELETE", _MESSAGE, delete_message),
    ("GET", _MESSAGE, get_message),
    ("POST", f"{_MESSAGE}/threads", start_thread),
    ("PUT", "/channels/{channel_id}/thread-members/{user_id}", add_thread_member),
    ("GET", "/channels/{channel_id}", get_channel),
]
