"""Files on messages and in commands."""

from typing import NamedTuple
from urllib.parse import quote

from .errors import DiscordError, require, require_length
from .snowflakes import snowflake

SIZE_LIMIT = 10 * 1024 * 1024


class Upload(NamedTuple):
    """A file that a person gives to a command."""

    name: str
    data: bytes


class Attachment:
    def __init__(self, fake, filename, size, data, description=None):
        self.id = snowflake()
        self.filename = filename
        self.size = size
        self.data = data  # None where the fake was told not to keep the bot's files.
        self.description = description
        self.url = f"{fake.url}/attachments/{self.id}/{quote(filename)}"
        if data is not None:
            fake.files[str(self.id)] = self

    def __repr__(self):
        return f"<Attachment {self.filename} of {self.size} bytes>"

    def payload(self):
        return {
            "id": str(self.id),
            "filename": self.filename,
            "description": self.description,
            "size": self.size,
            "url": self.url,
            "proxy_url": self.url,
        }


def plan_attachments(old, listed, files):
    """Check a request's files. Return the old attachments that stay, and the new as triples.

    A request that lists attachments keeps only those listed; otherwise its files join the old.
    """
    if listed is None:
        kept, new = list(old), [(name, data, None) for name, data in files.values()]
    else:
        kept, new = [], []
        by_id = {attachment.id: attachment for attachment in old}
        for entry in listed:
            key, description = int(entry["id"]), entry.get("description")
            require_length("alt text", description, 0, 1024)
            if key in files:
                name, data = files[key]
                new.append((entry.get("filename") or name, data, description))
            else:
                require(key in by_id, f"attachment {key} is neither uploaded nor on the message")
                kept.append(by_id[key])

    require_length("the list of attachments", kept + new, 0, 10)
    for name, data, _ in new:
        require(data, f"{name} is empty: a discord.File is used up by one send")
        if len(data) > SIZE_LIMIT:
            raise DiscordError(
                413, 40005, "Request entity too large", violation=f"{name} is over 10 MiB"
            )
    return kept, new
