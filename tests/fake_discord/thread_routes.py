"""Starting, changing, joining and listing threads."""

from .access import check_guild, find_channel, find_message, need, needed_for_content
from .channels import FORUM, NEWS, NEWS_THREAD, PRIVATE_THREAD, PUBLIC_THREAD, TEXT
from .errors import DiscordError, require, require_length
from .mentions import CHANNEL_DEFAULT
from .messages import MEMBER_ADDED, RENAMED, THREAD_CREATED, Message
from .permissions import (
    CREATE_PUBLIC_THREADS,
    MANAGE_THREADS,
    SEND_MESSAGES,
    VIEW_CHANNEL,
)

IDLE_MINUTES = (60, 1440, 4320, 10080)
RENAMES, RENAME_SECONDS = 2, 600


def start_from_message(fake, request, channel_id, message_id):
    channel = _of_kind(fake, channel_id, TEXT, NEWS)
    message = find_message(channel, message_id)
    need(channel, CREATE_PUBLIC_THREADS)
    if any(thread.id == message.id for thread in channel.threads):
        raise DiscordError(400, 160004, "A thread has already been created for this message")
    message.check_not_system()
    name, idle_minutes = _new_thread(channel, request.json)
    return channel.thread(name, message, idle_minutes, by_bot=True).payload()


def start_without_message(fake, request, channel_id):
    channel, body = _of_kind(fake, channel_id, TEXT, NEWS, FORUM), request.json
    if channel.kind == FORUM:
        return _start_post(channel, body, request.files)
    kind = body.get("type") or PRIVATE_THREAD
    if kind == PRIVATE_THREAD:
        violation = "a thread is private unless its type is given, and the invite allows none"
        raise DiscordError(403, 50013, "Missing Permissions", violation=violation)
    require(kind == channel.thread_kind, f"this channel cannot have a thread of type {kind}")
    need(channel, CREATE_PUBLIC_THREADS)
    name, idle_minutes = _new_thread(channel, body)
    thread = channel.thread(name, None, idle_minutes, by_bot=True)
    notice_id = thread.id if fake.notices_share_ids else None
    thread.notice = Message.system(channel, THREAD_CREATED, name, thread, notice_id)
    return thread.payload()


def _start_post(forum, body, files):
    require(body.get("message"), "a post in a forum needs a message")
    need(forum, SEND_MESSAGES | needed_for_content(body["message"], files))
    name, idle_minutes = _new_thread(forum, body)
    first = Message.compose(forum, body["message"], files, CHANNEL_DEFAULT)
    first.channel = thread = forum.thread(name, first, idle_minutes, by_bot=True)
    thread.add(first)
    return thread.payload() | {"message": first.payload()}


def edit_thread(fake, request, channel_id):
    thread, body = find_channel(fake, channel_id), request.json or {}
    if thread.kind not in (PUBLIC_THREAD, NEWS_THREAD):
        violation = "the invite does not let the bot edit a channel"
        raise DiscordError(403, 50013, "Missing Permissions", violation=violation)
    changes = {key: value for key, value in body.items() if value is not None}
    if changes.get("archived") is not False:
        thread.check_active()
    need(thread, _needed_to_change(thread, changes))
    name = changes.get("name", thread.name)
    idle_minutes = changes.get("auto_archive_duration", thread.idle_minutes)
    _check_settings(name, idle_minutes)
    if thread.archived:
        thread.guild.check_room_for_thread()
    if name != thread.name:
        _count_rename(thread, request.time)

    thread.archived = False
    if name != thread.name:
        Message.system(thread, RENAMED, name)
    thread.name, thread.idle_minutes = name, idle_minutes
    thread.archived = changes.get("archived", False)
    thread.locked = changes.get("locked", thread.locked)
    thread.guild.dispatch("THREAD_UPDATE", thread.payload())
    return thread.payload()


def _needed_to_change(thread, changes):
    reopens = changes.get("archived") is False
    for_creator = {"name", "archived", "auto_archive_duration"} if thread.by_bot else set()
    free = for_creator | ({"archived"} if reopens else set())
    if thread.locked or changes.keys() - free:
        return MANAGE_THREADS
    return SEND_MESSAGES * reopens


def _count_rename(thread, now):
    recent = [time for time in thread.renamed_at if now - time < RENAME_SECONDS]
    if len(recent) >= RENAMES:
        raise DiscordError(
            429,
            0,
            "You are being rate limited.",
            violation=f"a thread was renamed more than {RENAMES} times in ten minutes",
            retry_after=recent[0] + RENAME_SECONDS - now,
        )
    thread.renamed_at = [*recent, now]


def add_member(fake, _request, channel_id, user_id):
    thread = _of_kind(fake, channel_id, NEWS_THREAD, PUBLIC_THREAD)
    need(thread, thread.send_permission)
    thread.check_active()
    member = thread.guild.members.get(int(user_id))
    if member is None:
        raise DiscordError(404, 10007, "Unknown Member")
    if member.id not in thread.member_ids:
        thread.member_ids.add(member.id)
        Message.system(thread, MEMBER_ADDED, "", member)


def get_member(fake, _request, channel_id, user_id):
    thread = _of_kind(fake, channel_id, NEWS_THREAD, PUBLIC_THREAD, PRIVATE_THREAD)
    if int(user_id) not in thread.member_ids:
        raise DiscordError(404, 10007, "Unknown Member")
    return thread.bot_membership() | {"user_id": user_id}


def _guild(fake, guild_id):
    guild = next((guild for guild in fake.guilds if str(guild.id) == guild_id), None)
    if guild is None:
        raise DiscordError(404, 10004, "Unknown Guild")
    check_guild(guild)
    return guild


def list_active(fake, _request, guild_id):
    guild = _guild(fake, guild_id)
    threads = [thread for thread in guild.active_threads if thread.permissions & VIEW_CHANNEL]
    threads.sort(key=lambda thread: thread.id, reverse=True)
    return {
        "threads": [thread.payload() for thread in threads],
        "members": [thread.bot_membership() for thread in threads if thread.by_bot],
        "has_more": False,
    }


def get_guild_member(fake, request, guild_id, user_id):
    """Unlike listing the members, this needs no privileged intent."""
    if member := _guild(fake, guild_id).members.get(int(user_id)):
        return member.payload()
    raise DiscordError(404, 10007, "Unknown Member")


def _of_kind(fake, channel_id, *kinds):
    channel = find_channel(fake, channel_id)
    if channel.kind not in kinds:
        reason = "Cannot execute action on this channel type"
        violation = f"this cannot be done in a channel of type {channel.kind}"
        raise DiscordError(400, 50024, reason, violation=violation)
    return channel


def _new_thread(channel, body):
    name, idle_minutes = body.get("name"), body.get("auto_archive_duration") or 1440
    _check_settings(name, idle_minutes)
    channel.guild.check_room_for_thread()
    if any(word in name for word in channel.guild.blocked_words):
        raise DiscordError(400, 200001, "Title was blocked by automatic moderation")
    return name, idle_minutes


def _check_settings(name, idle_minutes):
    require_length("a thread's name", name, 1, 100)
    require(idle_minutes in IDLE_MINUTES, f"a thread cannot idle for {idle_minutes} minutes")


ROUTES = [
    ("POST", "/channels/{channel_id}/messages/{message_id}/threads", start_from_message),
    ("POST", "/channels/{channel_id}/threads", start_without_message),
    ("PATCH", "/channels/{channel_id}", edit_thread),
    ("PUT", "/channels/{channel_id}/thread-members/{user_id}", add_member),
    ("GET", "/channels/{channel_id}/thread-members/{user_id}", get_member),
    ("GET", "/guilds/{guild_id}/members/{user_id}", get_guild_member),
    ("GET", "/guilds/{guild_id}/threads/active", list_active),
]
