"""A card as the arguments of a Discord message."""

import asyncio
import io
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any

import discord

from bot.discord_ui.transport.components import Components
from bot.presenter.cards import Card
from render.pictures import kind_of

# Most of drawing needs the GIL, so a second thread would only add hand-overs and memory.
_painter = ThreadPoolExecutor(max_workers=1, thread_name_prefix="render")
# Other pictures have their own queue, so that no number of them is ahead of a board.
_side_painter = ThreadPoolExecutor(max_workers=1, thread_name_prefix="render-side")
_crowd_painter = ThreadPoolExecutor(max_workers=1, thread_name_prefix="render-crowd")


@dataclass(frozen=True, slots=True)
class Message:
    """A card whose picture is drawn. Each call makes fresh files, as one send uses them up."""

    card: Card
    png: bytes | None
    can_embed: bool

    @classmethod
    async def of(cls, card: Card, can_embed: bool = True) -> "Message":
        if card.picture is None:
            return cls(card, None, can_embed)
        kind = kind_of(card.picture)
        painter = _painter if kind.urgent else _side_painter
        if card.for_a_crowd:
            painter = _crowd_painter
        png = await asyncio.get_running_loop().run_in_executor(painter, kind.draw, card.picture)
        return cls(card, png, can_embed)

    def to_send(self) -> dict[str, Any]:
        users = [discord.Object(user_id) for user_id in self.card.ping]
        mentions = discord.AllowedMentions(
            everyone=False, roles=False, replied_user=False, users=users
        )
        arguments: dict[str, Any] = {**self._words(), "allowed_mentions": mentions}
        if files := self._files():
            arguments["files"] = files
        if self.card.rows:
            arguments["view"] = Components(self.card.rows)
        return arguments

    def to_edit(self) -> dict[str, Any]:
        view = Components(self.card.rows) if self.card.rows else None
        return {**self._words(), "attachments": self._files(), "view": view}

    def has_words_of(self, sent: discord.Message) -> bool:
        """Discord trims a message's text, and adds embeds of its own for links."""
        words = self._words()
        ours = [words["content"], *(embed.description for embed in words["embeds"])]
        theirs = [sent.content, *(each.description for each in sent.embeds if each.type == "rich")]
        return [(text or "").strip() for text in ours] == [(text or "").strip() for text in theirs]

    def _words(self) -> dict[str, Any]:
        """The picture is never put in the embed, where a phone would show it smaller."""
        panel = self.card.panel
        if panel is None or not self.can_embed:
            return {"content": self.card.all_text, "embeds": []}
        embed = discord.Embed(description=str(panel), colour=int(panel.accent))
        return {"content": self.card.text, "embeds": [embed]}

    def _files(self) -> list[discord.File]:
        files = [discord.File(io.BytesIO(file.content), file.name) for file in self.card.files]
        if self.card.picture and self.png:
            name = kind_of(self.card.picture).file_name
            files.insert(0, discord.File(io.BytesIO(self.png), name, description=self.card.alt))
        return files
