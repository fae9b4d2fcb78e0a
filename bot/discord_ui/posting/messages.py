"""A card as the arguments of a Discord message."""

import asyncio
import io
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any

import discord

from bot.presenter.cards import Card, Menu, Row, Tone
from render.pictures import kind_of

# Pillow releases the GIL while it encodes, so two threads are worth having.
_painters = ThreadPoolExecutor(max_workers=2, thread_name_prefix="render")
# Other pictures have their own queue, so that no number of them is ahead of a board.
_side_painter = ThreadPoolExecutor(max_workers=1, thread_name_prefix="render-side")
_crowd_painter = ThreadPoolExecutor(max_workers=1, thread_name_prefix="render-crowd")

_STYLES = {
    Tone.PLAIN: discord.ButtonStyle.secondary,
    Tone.MAIN: discord.ButtonStyle.primary,
    Tone.GO: discord.ButtonStyle.success,
    Tone.RISK: discord.ButtonStyle.danger,
}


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
        painter = _painters if kind.urgent else _side_painter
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
            arguments["view"] = _view(self.card)
        return arguments

    def to_edit(self) -> dict[str, Any]:
        view = _view(self.card) if self.card.rows else None
        return {**self._words(), "attachments": self._files(), "view": view}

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


def _view(card: Card) -> discord.ui.View:
    view = discord.ui.View(timeout=None)
    for number, row in enumerate(card.rows):
        for item in _items(row, number):
            view.add_item(item)
    # discord.py keeps no stopped view. Taps are routed by their ID instead, even one on a
    # button that an edit has just removed, which a DynamicItem would leave unanswered.
    view.stop()
    return view


def _items(row: Row, number: int) -> list[discord.ui.Item[discord.ui.View]]:
    if isinstance(row, Menu):
        options = [
            discord.SelectOption(label=option.label, value=str(option.tap), emoji=option.emoji)
            for option in row.options
        ]
        return [
            discord.ui.Select(
                custom_id=row.name, placeholder=row.prompt, options=options, row=number
            )
        ]
    return [
        discord.ui.Button(
            label=button.label,
            custom_id=str(button.tap),
            style=_STYLES[button.tone],
            disabled=not button.enabled,
            emoji=button.emoji,
            row=number,
        )
        for button in row
    ]
