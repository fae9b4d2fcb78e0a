"""Direct and group messages, and whose install of the app lets a person use it where."""

from .channels import Messageable
from .errors import Impossible
from .permissions import ATTACH_FILES, EMBED_LINKS
from .snowflakes import snowflake

DIRECT, GROUP = 1, 3
SERVER_INSTALL, USER_INSTALL = 0, 1
IN_SERVER, WITH_BOT, IN_CHAT = 0, 1, 2
GUEST_PERMISSIONS = ATTACH_FILES | EMBED_LINKS
"""All that the app may do in a chat, or in a server that lacks it."""


class NoGuild:
    """Stands where a chat's server would be."""

    id = None
    shard = 0
    available = True
    has_bot = has_commands = uploads_restricted = False

    def __init__(self, fake, people):
        self.fake = fake
        self.members = {person.id: person for person in people}


class Chat(Messageable):
    """A chat between members of any servers. With one person, it is their chat with the bot."""

    permissions = GUEST_PERMISSIONS

    def __init__(self, fake, people):
        super().__init__(NoGuild(fake, people), "chat", snowflake())
        self.people = people
        self.kind = GROUP if len(people) > 2 else DIRECT
        self.context = IN_CHAT if len(people) > 1 else WITH_BOT

    def is_viewed_by(self, member):
        return member.id in self.guild.members

    def payload(self):
        payload = {"id": str(self.id), "type": self.kind}
        payload["recipients"] = [person.user for person in self.people]
        owner = {"name": None, "icon": None, "owner_id": str(self.people[0].id)}
        return payload | (owner if self.kind == GROUP else {})


def context_of(channel):
    return channel.context if isinstance(channel, Chat) else IN_SERVER


def installs_for(member, channel):
    """Returns the owner's ID for each kind of install that a person has here."""
    owners = {}
    if channel.guild.has_commands:
        owners[SERVER_INSTALL] = channel.guild.id
    elif context_of(channel) == WITH_BOT and member.guild.has_bot:
        owners[SERVER_INSTALL] = 0
    if member.id in channel.fake.installers:
        owners[USER_INSTALL] = member.id
    return owners


def check_offered(command, member, channel):
    """A command that names no kinds of install is for servers, and no contexts means all."""
    kinds = command.get("integration_types") or [SERVER_INSTALL]
    contexts = command.get("contexts") or [IN_SERVER, WITH_BOT, IN_CHAT]
    if context_of(channel) not in contexts or not installs_for(member, channel).keys() & kinds:
        raise Impossible(f"{member.name} is not offered {command['name']!r} in {channel}")
