"""A card as the arguments of a Discord message."""

import asyncio
import io
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

import discord
from discord import ButtonStyle, ComponentType

from bot.presenter.cards import Button, Card, LinkButton, Menu, Row, Tone, lines, room_beside
from bot.presenter.matches.controls import ROWS
from bot.presenter.positions import text_boards
from bot.presenter.taps import Tap
from bot.rules.errors import Refusal
from render.pictures import kind_of
from render.scene import Scene

_STYLES = {
    Tone.PLAIN: ButtonStyle.secondary.value,
    Tone.MAIN: ButtonStyle.primary.value,
    Tone.GO: ButtonStyle.success.value,
    Tone.RISK: ButtonStyle.danger.value,
}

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

    def without_files(self) -> "Message":
        """Puts the picture's description and a board's grid in its place, as far as they fit."""
        card, parts = self.card, [self.card.alt]
        if isinstance(card.picture, Scene):
            parts.append(lines("```", *text_boards.grid(card.picture, narrow=True), "```"))
        while parts and room_beside(card.all_text, *parts) < 0:
            del parts[0]
        card = replace(card, text=lines(card.text, *parts), picture=None, alt="", files=())
        return Message(card, None, self.can_embed)

    def to_send(self) -> dict[str, Any]:
        users = [discord.Object(user_id) for user_id in self.card.ping]
        mentions = discord.AllowedMentions(
            everyone=False, roles=False, replied_user=False, users=users
        )
        arguments: dict[str, Any] = {**self._words(), "allowed_mentions": mentions}
        if self.card.silent:
            arguments["silent"] = True
        if files := self._files():
            arguments["files"] = files
        if view := self._view():
            arguments["view"] = view
        return arguments

    def to_edit(self) -> dict[str, Any]:
        return {**self._words(), "attachments": self._files(), "view": self._view()}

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

    def _view(self) -> "Components | None":
        card = self.card
        return Components(card.rows, card.own_link) if card.rows or card.own_link else None

    def _files(self) -> list[discord.File]:
        files = [discord.File(io.BytesIO(file.content), file.name) for file in self.card.files]
        if self.card.picture and self.png:
            name = kind_of(self.card.picture).file_name
            files.insert(0, discord.File(io.BytesIO(self.png), name, description=self.card.alt))
        return files


class Components(discord.ui.View):
    """It writes Discord's JSON itself, which is much quicker than making an item of each button."""

    def __init__(self, rows: Sequence[Row], link: LinkButton | None = None) -> None:
        super().__init__(timeout=None)
        self._rows = rows
        self._link = link
        # discord.py keeps no stopped view. Taps are routed by their ID instead, even one on a
        # button that an edit has just removed, which a DynamicItem would leave unanswered.
        self.stop()

    def to_components(self) -> list[dict[str, Any]]:
        rows = [
            [_menu(row)] if isinstance(row, Menu) else [*map(_button, row)] for row in self._rows
        ]
        if self._link and len(rows) < ROWS:
            rows.insert(0, [_link_button(self._link)])
        elif self._link:
            # Only a pad is this tall, and its row of controls has a place to spare.
            rows[-1].append(_link_button(self._link))
        return [{"type": ComponentType.action_row.value, "components": row} for row in rows if row]


def _button(button: Button) -> dict[str, Any]:
    return {
        "type": ComponentType.button.value,
        "custom_id": str(button.tap),
        "style": _STYLES[button.tone],
        "disabled": not button.enabled,
        **_face(button),
    }


def _link_button(link: LinkButton) -> dict[str, Any]:
    kind = {"type": ComponentType.button.value, "style": ButtonStyle.link.value}
    return {**kind, "label": link.label, "url": link.url}


def _menu(menu: Menu) -> dict[str, Any]:
    return {
        "type": ComponentType.select.value,
        "custom_id": menu.name,
        "placeholder": menu.prompt,
        "options": [{"value": str(option.tap), **_face(option)} for option in menu.options],
    }


def _face(button: Button) -> dict[str, Any]:
    face = {"label": button.label, "emoji": button.emoji and {"name": button.emoji}}
    return {key: value for key, value in face.items() if value}


def taps_on(message: discord.Message | None) -> list[Tap]:
    """Returns what a message's buttons and options do, leaving out any that is retired."""
    rows = [r for r in message.components if isinstance(r, discord.ActionRow)] if message else []
    found = []
    for control in (control for row in rows for control in row.children):
        options = control.options if isinstance(control, discord.SelectMenu) else []
        for text in [option.value for option in options] or [control.custom_id or ""]:
            with suppress(Refusal):
                found.append(Tap.read(text))
    return found
