"""A person in a server, and what they can do to the bot."""

from .channels import FORUM
from .chats import Chat, check_offered
from .components import BUTTON, MENU
from .errors import Impossible
from .interactions import AUTOCOMPLETE, COMMAND, COMPONENT, Interaction
from .invocations import invocation, message_invocation
from .messages import Message
from .permissions import INVITED, MANAGE_EVENTS, MANAGE_SERVER, USE_COMMANDS, USE_EXTERNAL_APPS
from .snowflakes import snowflake, timestamp


def new_user(username, name=None, bot=False):
    return {
        "id": str(snowflake()),
        "username": username,
        "global_name": name,
        "discriminator": "0",
        "avatar": None,
        "bot": bot,
    }


class Member:
    def __init__(
        self, guild, user, name=None, locale="en-US", manage_server=False, manage_events=False
    ):
        self.guild = guild
        self.user = user
        self.id = int(user["id"])
        self.username = user["username"]
        self.name = name or self.username
        self.mention = f"<@{self.id}>"
        self.locale = locale
        self.manage_server = manage_server
        self.manage_events = manage_events
        self.may_use_external_apps = True
        self.roles = []
        self._joined_at = timestamp(self.id)

    def __repr__(self):
        return f"<Member {self.name}>"

    def install(self):
        """Add the app to their account, which goes with them to every server and chat."""
        if not self.guild.fake.user_installs:
            raise Impossible("user installs are off in the portal")
        self.guild.fake.installers.add(self.id)

    def give(self, role):
        """Without the members intent, the bot learns of it only from an interaction."""
        self.roles.append(role)

    def post(self, channel, content="", *uploads):
        """Write a message. The bot is not told."""
        if channel.kind == FORUM or channel.locked or channel.deleted:
            raise Impossible(f"{self.name} cannot write in {channel}")
        return Message.written_by(self, channel, content, uploads)

    async def message_command(self, message, name, *, wait=True):
        """Right-click a message, and choose `name` under Apps."""
        _check_takes_commands(_still_there(message).channel)
        if message.ephemeral and message.private_to is not self:
            raise Impossible(f"{self.name} cannot see {message}")
        data = message_invocation(self.guild.fake, name, message)
        return await self._send(Interaction(self, message.channel, COMMAND, data, name), wait)

    async def command(self, channel, name, /, *, wait=True, **options):
        """Use a slash command. Its default permissions stop nobody: admins can override them."""
        data = self._typed(channel, name, options)
        return await self._send(Interaction(self, channel, COMMAND, data, f"/{name}"), wait)

    async def autocomplete(self, channel, name, /, *, wait=True, **options):
        """The choices offered while typing the last of `options`."""
        if not options:
            raise Impossible("autocomplete needs an option to type in")
        data = self._typed(channel, name, options, focus=list(options)[-1])
        interaction = Interaction(self, channel, AUTOCOMPLETE, data, f"autocomplete of /{name}")
        await self._send(interaction, wait)
        return interaction.choices if wait else interaction

    async def click(self, message, button, *, wait=True):
        """Tap a button: by its label, or one kept from any version of the message."""
        if isinstance(button, str):
            button = _still_there(message).button(button)
        if button.url:
            raise Impossible(f"{button.label!r} is a link, which the bot never hears of")
        data = {"component_type": BUTTON, "custom_id": button.custom_id}
        return await self._send(self._tap(message, button, data, button.label), wait)

    async def choose(self, message, option, menu=0, *, wait=True):
        """Pick by label or value from a menu: its index, or one kept from any version."""
        if isinstance(menu, int):
            menus = _still_there(message).menus
            if menu >= len(menus):
                raise Impossible(f"no menu {menu} on {message}")
            menu = menus[menu]
        values = [each.value for each in menu.options if each.label == option]
        values += [each.value for each in menu.options if each.value == option]
        if not values:
            raise Impossible(f"no option {option!r} among {[o.label for o in menu.options]}")
        data = {"component_type": MENU, "custom_id": menu.custom_id, "values": values[:1]}
        return await self._send(self._tap(message, menu, data, option), wait)

    def _typed(self, channel, name, options, focus=None):
        _check_takes_commands(channel)
        given = {key: value for key, value in options.items() if value is not None}
        return invocation(self.guild.fake, name, given, focus)

    def _tap(self, message, component, data, label):
        if component.disabled:
            raise Impossible(f"{label!r} is disabled")
        if message.ephemeral and message.private_to is not self:
            raise Impossible(f"{self.name} cannot see {message}")
        title = f"a tap on {label!r}"
        return Interaction(self, message.channel, COMPONENT, data, title, message, component.layout)

    async def _send(self, interaction, wait):
        channel = interaction.channel
        is_member = isinstance(channel, Chat) or channel.guild is self.guild
        if not is_member or channel.deleted or not channel.is_viewed_by(self):
            raise Impossible(f"{self.name} cannot see {channel}")
        if interaction.kind != COMPONENT:
            check_offered(self.guild.fake.commands[interaction.data["name"]], self, channel)
        if not (interaction.owners and channel.guild.available):
            raise Impossible("the server is down, or the bot has been removed from it")
        if self.guild.fake.held is None:
            interaction.deliver()
        else:
            self.guild.fake.held.append(interaction)
        return await interaction.answered() if wait else interaction

    def payload(self):
        roles = [role for role in self.guild.roles if role in self.roles]
        permissions = INVITED | USE_COMMANDS | USE_EXTERNAL_APPS * self.may_use_external_apps
        permissions |= MANAGE_SERVER * self.manage_server | MANAGE_EVENTS * self.manage_events
        for role in roles:
            permissions |= role.permissions
        return {
            "user": self.user,
            "nick": None if self.name == (self.user["global_name"] or self.username) else self.name,
            "roles": [str(role.id) for role in roles],
            "joined_at": self._joined_at,
            "flags": 0,
            "permissions": str(permissions),
        }


def _check_takes_commands(channel):
    if channel.archived or channel.kind == FORUM:
        raise Impossible("commands fail in an archived thread, and in a forum outside its posts")


def _still_there(message):
    if message.deleted:
        raise Impossible(f"{message} is gone")
    return message
