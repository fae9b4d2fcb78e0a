"""What the bot does in a channel with its own token, and so with its own permissions."""

from .access import find_channel, find_message, need, needed_for_content
from .channels import FORUM
from .errors import DiscordError, require, require_length
from .mentions import CHANNEL_DEFAULT
from .messages import EPHEMERAL, THREAD_CREATED, Message
from .permissions import MANAGE_MESSAGES, READ_HISTORY

NONCE_SECONDS = 180


def get_channel(fake, _request, channel_id):
    return find_channel(fake, channel_id).payload()


def create_message(fake, request, channel_id):
    channel, body = find_channel(fake, channel_id), request.json or {}
    if channel.kind == FORUM:
        reason = "Cannot send messages in a non-text channel"
        raise DiscordError(400, 50008, reason, violation="a forum holds only posts")
    need(channel, channel.send_permission | needed_for_content(body, request.files))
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
    message.check_exists()
    return message.payload() | {"nonce": body.get("nonce")}


def get_message(fake, _request, channel_id, message_id):
    channel = find_channel(fake, channel_id)
    if not channel.permissions & READ_HISTORY:
        raise DiscordError(403, 50001, "Missing Access")
    return find_message(channel, message_id).fetched()


def list_messages(fake, request, channel_id):
    channel, query = find_channel(fake, channel_id), request.query
    limit = int(query.get("limit", 50))
    require(1 <= limit <= 100, f"a page of {limit} messages is outside 1 to 100")
    messages = channel.messages if channel.permissions & READ_HISTORY else []
    if "after" in query:
        page = [each for each in messages if each.id > int(query["after"])][:limit]
    elif "around" in query:
        start = max(0, sum(each.id < int(query["around"]) for each in messages) - limit // 2)
        page = messages[start : start + limit]
    else:
        page = [each for each in messages if each.id < int(query.get("before", 1 << 64))][-limit:]
    return [message.fetched() for message in reversed(page)]


def edit_message(fake, request, channel_id, message_id):
    channel = find_channel(fake, channel_id)
    message = find_message(channel, message_id)
    need(channel, needed_for_content(request.json or {}, request.files))
    message.edit(request.json or {}, request.files)
    return message.payload()


def delete_message(fake, _request, channel_id, message_id):
    message = find_message(find_channel(fake, channel_id), message_id)
    if message.kind != THREAD_CREATED:
        message.check_not_system()
    if message.author:
        need(message.channel, MANAGE_MESSAGES)
    message.delete()


_MESSAGE = "/channels/{channel_id}/messages/{message_id}"
ROUTES = [
    ("POST", "/channels/{channel_id}/messages", create_message),
    ("PATCH", _MESSAGE, edit_message),
    ("DELETE", _MESSAGE, delete_message),
    ("GET", _MESSAGE, get_message),
    ("GET", "/channels/{channel_id}/messages", list_messages),
    ("GET", "/channels/{channel_id}", get_channel),
]
