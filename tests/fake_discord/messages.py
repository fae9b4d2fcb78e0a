"""A message, which changes in place as the bot edits it."""

from .attachments import Attachment, plan_attachments
from .components import Button, Menu, check_layout, read_rows
from .errors import DiscordError, Impossible, require, require_length
from .mentions import check_allowed_mentions, could_ping_a_crowd, pinged_users
from .snowflakes import snowflake, timestamp

EPHEMERAL = 1 << 6
LOADING = 1 << 7
SILENT = 1 << 12
COMPONENTS_V2 = 1 << 15

ORDINARY, MEMBER_ADDED, RENAMED, THREAD_CREATED = 0, 1, 4, 18


class Message:
    def __init__(self, channel, *, private_to=None, loading=False):
        self.id = snowflake()
        self.channel = channel
        self.kind = ORDINARY
        self.author = None  # The member who wrote it, unless the bot did.
        self.installs = {}  # Those behind the interaction that made it.
        self.about = None  # The thread or member that a system message tells of.
        self.private_to = private_to
        self.loading = loading  # Still showing "thinking".
        self.content = ""
        self.embeds = []
        self.layout = []
        self.attachments = []
        self.mentioned = set()
        self.pinged = set()  # The same people, unless it was sent silently.
        self.edits = 0
        self.replies_to = None  # What Discord shows it as a reply to.
        self.deleted = False
        self._edited_at = None

    def __repr__(self):
        states = [name for name in ("ephemeral", "loading", "deleted") if getattr(self, name)]
        parts = [repr(self.text), *states, *(file.filename for file in self.attachments)]
        parts += [f"[{button.label or button.emoji}]" for button in self.buttons]
        return f"<Message {' '.join(parts)}>"

    @property
    def ephemeral(self):
        return self.private_to is not None

    @property
    def text(self):
        """All that there is to read: its content, and then its embeds."""
        return "\n".join(filter(None, [self.content, *map(_embed_text, self.embeds)]))

    @property
    def rows(self):
        return read_rows(self.layout)

    @property
    def buttons(self):
        return [item for row in self.rows for item in row if isinstance(item, Button)]

    @property
    def menus(self):
        return [item for row in self.rows for item in row if isinstance(item, Menu)]

    def button(self, label):
        """The first button with this label or emoji."""
        for button in self.buttons:
            if label in (button.label, button.emoji):
                return button
        raise Impossible(f"no button {label!r} on {self}")

    def delete(self):
        """Delete it as a moderator would. The bot is not told."""
        self.deleted = True
        self.channel.by_id.pop(str(self.id), None)
        self._expire(self.attachments)
        self.channel.fake.changed()

    @classmethod
    def system(cls, channel, kind, content, about=None, message_id=None):
        """What Discord posts in the bot's name."""
        message = cls(channel)
        message.kind, message.content, message.about = kind, content, about
        message.id = message_id or message.id
        channel.add(message)
        return message

    @classmethod
    def written_by(cls, member, channel, content, uploads):
        message = cls(channel)
        message.author, message.content = member, content
        message.attachments = [
            Attachment(channel.fake, name, len(data), data) for name, data in uploads
        ]
        channel.add(message)
        channel.fake.changed()
        return message

    @classmethod
    def create(cls, channel, body, files, default_mentions, private_to=None):
        message = cls.compose(channel, body, files, default_mentions, private_to)
        channel.add(message)
        return message

    @classmethod
    def compose(cls, channel, body, files, default_mentions, private_to=None):
        message = cls(channel, private_to=private_to)
        message._write(body, files)
        allowed = body.get("allowed_mentions")
        if allowed is None:
            allowed = default_mentions
        if not message.ephemeral:
            if could_ping_a_crowd(allowed):
                channel.fake.violations.append(f"{message} could ping @everyone or a role")
            message.mentioned = pinged_users(message.content, allowed)
            message.mentioned &= channel.guild.members.keys()
            if not (body.get("flags") or 0) & SILENT:
                message.pinged = set(message.mentioned)
        return message

    def edit(self, body, files):
        self.check_exists()
        self.check_not_system()
        if self.author:
            reason = "Cannot edit a message authored by another user"
            raise DiscordError(403, 50005, reason, violation=reason)
        if self.channel.archived:
            raise DiscordError(400, 50083, "Thread is archived")
        self._write(body, files)
        self.edits += 1
        self.loading = False
        self._edited_at = timestamp(snowflake())

    def check_exists(self):
        if self.deleted:
            raise DiscordError(404, 10008, "Unknown Message")

    def check_not_system(self):
        if self.kind != ORDINARY:
            reason = "Cannot execute action on a system message"
            raise DiscordError(403, 50021, reason, violation=reason)

    def _write(self, body, files):
        if files and self.channel.guild.uploads_restricted:
            raise DiscordError(403, 400001, "Access to file uploads has been limited")
        content = body.get("content", self.content) or ""
        embeds = body.get("embeds", self.embeds) or []
        layout = body.get("components", self.layout) or []

        flags = body.get("flags") or 0
        require(not flags & COMPONENTS_V2, "the fake has only classic components")
        require_length("content", content, 0, 2000)
        require_length("the list of embeds", embeds, 0, 10)
        require_length("the text of the embeds", "".join(map(_embed_text, embeds)), 0, 6000)
        check_layout(layout)
        check_allowed_mentions(body.get("allowed_mentions") or {})
        kept, new = plan_attachments(self.attachments, body.get("attachments"), files)
        if not (content.strip() or embeds or layout or kept or new):
            raise DiscordError(
                400, 50006, "Cannot send an empty message", violation="the message is empty"
            )

        fake = self.channel.fake
        self.content, self.embeds, self.layout = content.strip(), embeds, layout
        added = [
            Attachment(fake, name, len(data), data if fake.keep_files else None, description)
            for name, data, description in new
        ]
        self._expire(old for old in self.attachments if old not in kept)
        self.attachments = kept + added

    def _expire(self, attachments):
        for attachment in attachments:
            self.channel.fake.files.pop(str(attachment.id), None)

    def fetched(self):
        """Without the message content intent, what people write is blank unless it names us."""
        hidden = self.author and self.channel.guild.bot_member.mention not in self.content
        return self.payload() | ({"content": "", "attachments": []} if hidden else {})

    def payload(self):
        payload = {
            "id": str(self.id),
            "type": self.kind,
            "channel_id": str(self.channel.id),
            "author": self.author.user if self.author else self.channel.fake.bot_user,
            "content": self.content,
            "timestamp": timestamp(self.id),
            "edited_timestamp": self._edited_at,
            "flags": EPHEMERAL * self.ephemeral | LOADING * self.loading,
            "attachments": [attachment.payload() for attachment in self.attachments],
            "embeds": self.embeds,
            "components": self.layout,
            "mentions": [self.channel.guild.members[each].user for each in self.mentioned],
            "mention_roles": [],
            "mention_everyone": False,
            "pinned": False,
            "tts": False,
        }
        if self.kind == THREAD_CREATED:
            ids = {"channel_id": str(self.about.id), "guild_id": str(self.channel.guild.id)}
            payload["message_reference"] = ids
        elif self.kind == MEMBER_ADDED:
            payload["mentions"] = [self.about.user]
        return payload


def _embed_text(embed):
    texts = [embed.get("title"), embed.get("description")]
    texts += [(embed.get("footer") or {}).get("text"), (embed.get("author") or {}).get("name")]
    texts += [field[key] for field in embed.get("fields") or [] for key in ("name", "value")]
    return "".join(filter(None, texts))
