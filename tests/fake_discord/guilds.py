"""A server, and the bot's place in it."""

from .channels import TEXT, Channel
from .command_rules import LOCALES
from .errors import DiscordError, Impossible
from .members import Member, new_user
from .permissions import INVITED, SEND_MESSAGES, VIEW_CHANNEL
from .roles import Role, new_role_id
from .snowflakes import snowflake, timestamp


class Guild:
    def __init__(self, fake, shard, name, locale, guild_id=None):
        if shard not in range(fake.shards):
            raise Impossible(f"there is no shard {shard} among {fake.shards}")
        self.fake = fake
        self.id = guild_id or snowflake(shard, fake.shards)
        self.shard = shard
        self.name = name
        self.locale = _checked(locale)
        self.has_bot = self.has_commands = True
        # The bot holds all that it was invited with through one role, and less without it.
        self.role_permissions = ~0
        self.available = True
        self.channels = []
        self.thread_limit = 1000
        self.uploads_restricted = False
        self.blocked_words = []  # AutoMod refuses a thread whose name has one.
        self.everyone = Role(self, self.id, "@everyone", INVITED & ~SEND_MESSAGES)
        self.roles = []
        self.bot_member = Member(self, fake.bot_user)
        self.members = {self.bot_member.id: self.bot_member}

    def channel(self, name="backgammon", permissions=INVITED, channel_id=None, *, kind=TEXT):
        channel = Channel(self, name, permissions, channel_id, kind)
        self.channels.append(channel)
        self.dispatch("CHANNEL_CREATE", channel.payload())
        return channel

    @property
    def active_threads(self):
        return [each for channel in self.channels for each in channel.threads if not each.archived]

    def check_room_for_thread(self):
        if len(self.active_threads) >= self.thread_limit:
            raise DiscordError(400, 160006, "Maximum number of active threads reached")

    def role(self, name, permissions=0):
        role = Role(self, new_role_id(self), name, permissions)
        self.roles.append(role)
        self.dispatch("GUILD_ROLE_CREATE", {"guild_id": str(self.id), "role": role.payload()})
        return role

    def member(
        self,
        name,
        *,
        username=None,
        locale="en-US",
        manage_server=False,
        manage_events=False,
        bot=False,
        same_as=None,
        user_id=None,
    ):
        """A new person, or with `same_as` one who is already a member of another server."""
        user = same_as.user if same_as else new_user(username or name.lower(), name, bot)
        if user_id:
            user["id"] = str(user_id)
        member = Member(self, user, name, _checked(locale), manage_server, manage_events)
        self.members[member.id] = member
        return member

    async def remove_bot(self, keep_commands=False):
        self.has_bot, self.has_commands = False, keep_commands
        await self.announce("GUILD_DELETE", {"id": str(self.id)})

    async def add_bot(self):
        self.has_bot = self.has_commands = True
        await self.announce("GUILD_CREATE", self.payload())

    async def set_bot_role(self, held):
        """Without its role, the bot may not send messages."""
        self.role_permissions = ~0 if held else ~SEND_MESSAGES
        await self.announce("GUILD_MEMBER_UPDATE", self._bot_payload() | {"guild_id": str(self.id)})

    def _bot_payload(self):
        roles = [str(self.id + 1)] if self.role_permissions & SEND_MESSAGES else []
        return self.bot_member.payload() | {"roles": roles}

    async def outage(self):
        self.available = False
        await self.announce("GUILD_DELETE", {"id": str(self.id), "unavailable": True})

    async def recover(self):
        self.available = True
        await self.announce("GUILD_CREATE", self.payload() | {"unavailable": False})

    def dispatch(self, event, data):
        if event == "GUILD_DELETE" or (self.has_bot and self.available):
            self.fake.gateway.dispatch(self.shard, event, data)
        self.fake.changed()

    async def announce(self, event, data):
        """Dispatch an event, and wait until a connected client has read it."""
        self.dispatch(event, data)
        await self.fake.gateway.settle(self.shard)

    def payload(self):
        threads = [each for each in self.active_threads if each.permissions & VIEW_CHANNEL]
        role = {"id": str(self.id + 1), "name": "Backgammon", "permissions": str(INVITED)}
        return {
            "id": str(self.id),
            "name": self.name,
            "owner_id": self.fake.owner["id"],
            "preferred_locale": self.locale,
            "joined_at": timestamp(self.id),
            "member_count": len(self.members),
            "roles": [self.everyone.payload(), role, *(each.payload() for each in self.roles)],
            # Without the members intent, the bot is told of no member but itself.
            "members": [self._bot_payload()],
            "channels": [channel.payload() for channel in self.channels],
            "threads": [thread.payload() for thread in threads],
        }


def _checked(locale):
    if locale not in LOCALES:
        raise Impossible(f"{locale!r} is not a Discord locale")
    return locale
