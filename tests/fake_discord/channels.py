"""Text, voice and forum channels, and their threads."""

from .errors import DiscordError, Impossible
from .permissions import INVITED, SEND_IN_THREADS, SEND_MESSAGES, VIEW_CHANNEL
from .snowflakes import snowflake, timestamp

TEXT, VOICE, NEWS, NEWS_THREAD, PUBLIC_THREAD, PRIVATE_THREAD, FORUM = 0, 2, 5, 10, 11, 12, 15
OBFUSCATED = 1 << 17


class Messageable:
    archived = False
    locked = False

    def __init__(self, guild, name, channel_id):
        self.fake = guild.fake
        self.guild = guild
        self.id = channel_id
        self.name = name
        self.deleted = False
        self.by_id = {}
        self.ever = []  # Every public message, deleted or not.
        self.nonces = self.fake.nonces  # Discord matches them by author, in any channel.
        self.fake.channels[str(self.id)] = self

    def __repr__(self):
        return f"<{type(self).__name__} #{self.name}>"

    @property
    def messages(self):
        """The public messages that have not been deleted, oldest first."""
        return list(self.by_id.values())

    def add(self, message):
        if not message.ephemeral:
            self.by_id[str(message.id)] = message
            self.ever.append(message)

    def check_exists(self):
        if self.deleted:
            raise DiscordError(404, 10003, "Unknown Channel")

    def _vanish(self):
        self.deleted = True
        for message in self.messages:
            message.delete()


class Channel(Messageable):
    send_permission = SEND_MESSAGES

    def __init__(self, guild, name, permissions, channel_id=None, kind=TEXT):
        super().__init__(guild, name, channel_id or snowflake())
        self.kind = kind
        self.thread_kind = NEWS_THREAD if kind == NEWS else PUBLIC_THREAD
        self.threads = []
        self._permissions = permissions
        self.only_for = None  # The members and roles of a private channel.

    @property
    def permissions(self):
        """What the bot may do here and in the threads."""
        return self._permissions & self.guild.role_permissions

    @permissions.setter
    def permissions(self, value):
        self._permissions = value
        self.guild.dispatch("CHANNEL_UPDATE", self.payload())

    async def restrict_to(self, *members_and_roles):
        """Make it private, or with nobody named public again. The bot keeps its permissions."""
        self.only_for = members_and_roles or None
        await self.guild.announce("CHANNEL_UPDATE", self.payload())

    def is_viewed_by(self, member):
        return self.only_for is None or any(
            each in self.only_for for each in (member, *member.roles)
        )

    def thread(
        self, name="thread", starter=None, idle_minutes=1440, *, by_bot=False, private=False
    ):
        if self.kind == VOICE:
            raise Impossible("a voice channel has no threads")
        thread = Thread(self, name, starter, idle_minutes, by_bot)
        thread.kind = PRIVATE_THREAD if private else self.thread_kind
        self.threads.append(thread)
        self.guild.dispatch("THREAD_CREATE", thread.payload() | {"newly_created": True})
        return thread

    async def delete(self):
        for each in (*self.threads, self):
            each._vanish()
        self.threads.clear()
        self.guild.channels.remove(self)
        await self.guild.announce("CHANNEL_DELETE", self.payload())

    def _overwrites(self):
        """Each as its role or member, what it allows and what it denies."""
        guild, own = self.guild, self._permissions
        if not own & VIEW_CHANNEL:
            return [(guild.everyone, 0, VIEW_CHANNEL)]
        if self.only_for is None:
            return [(guild.bot_member, own & ~INVITED, INVITED & ~own)]
        return [
            (guild.everyone, 0, VIEW_CHANNEL),
            (guild.bot_member, own & ~INVITED | VIEW_CHANNEL, INVITED & ~own),
            *((each, VIEW_CHANNEL, 0) for each in self.only_for),
        ]

    def payload(self):
        """One that the bot cannot view is obfuscated, and says nothing of who can."""
        overwrites = [
            {
                "id": str(target.id),
                "type": int(target.id in self.guild.members),
                "allow": str(allow),
                "deny": str(deny),
            }
            for target, allow, deny in self._overwrites()
        ]
        return {
            "id": str(self.id),
            "type": self.kind,
            "guild_id": str(self.guild.id),
            "name": self.name,
            "position": 0,
            "permission_overwrites": overwrites,
            "flags": 0 if self._permissions & VIEW_CHANNEL else OBFUSCATED,
        } | ({"bitrate": 64000, "user_limit": 0} if self.kind == VOICE else {})


class Thread(Messageable):
    kind = PUBLIC_THREAD
    send_permission = SEND_IN_THREADS

    def __init__(self, parent, name, starter, idle_minutes, by_bot):
        # A thread started from a message shares its ID.
        super().__init__(parent.guild, name, starter.id if starter else snowflake())
        self.parent = parent
        self.starter = starter
        self.idle_minutes = idle_minutes
        self.by_bot = by_bot
        self.notice = None  # The parent's "started a thread".
        self.member_ids = set()  # Apart from the bot.
        self.renamed_at = []

    @property
    def permissions(self):
        return self.parent.permissions

    def is_viewed_by(self, member):
        let_in = self.kind != PRIVATE_THREAD or member.id in self.member_ids
        return let_in and self.parent.is_viewed_by(member)

    def add(self, message):
        if self.archived and not self.locked and not message.ephemeral:
            self.guild.check_room_for_thread()
            self.archived = False
            self.guild.dispatch("THREAD_UPDATE", self.payload())
        super().add(message)
        self.member_ids |= message.mentioned

    def check_active(self):
        if self.archived:
            raise DiscordError(400, 50083, "Thread is archived")

    async def archive(self, locked=False):
        self.archived, self.locked = True, locked
        await self.guild.announce("THREAD_UPDATE", self.payload())

    async def reopen(self):
        self.archived = self.locked = False
        await self.guild.announce("THREAD_UPDATE", self.payload())

    async def delete(self):
        """Delete it as a moderator would."""
        self._vanish()
        self.parent.threads.remove(self)
        await self.guild.announce("THREAD_DELETE", self.payload())

    def bot_membership(self):
        return {
            "id": str(self.id),
            "user_id": self.fake.bot_user["id"],
            "join_timestamp": timestamp(self.id),
            "flags": 0,
        }

    def payload(self):
        return {
            "id": str(self.id),
            "type": self.kind,
            "guild_id": str(self.guild.id),
            "parent_id": str(self.parent.id),
            "owner_id": (self.fake.bot_user if self.by_bot else self.fake.owner)["id"],
            "name": self.name,
            "message_count": len(self.by_id),
            "member_count": min(50, 1 + len(self.member_ids)),
            "thread_metadata": {
                "archived": self.archived,
                "locked": self.locked,
                "auto_archive_duration": self.idle_minutes,
                "archive_timestamp": timestamp(self.id),
            },
        }
