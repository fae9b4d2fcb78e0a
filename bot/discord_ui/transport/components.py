"""A card's rows as Discord's buttons and menus."""

from collections.abc import Sequence
from typing import Any

import discord
from discord import ButtonStyle, ComponentType

from bot.presenter.cards import Button, Menu, Row, Tone

_STYLES = {
    Tone.PLAIN: ButtonStyle.secondary.value,
    Tone.MAIN: ButtonStyle.primary.value,
    Tone.GO: ButtonStyle.success.value,
    Tone.RISK: ButtonStyle.danger.value,
}


class Components(discord.ui.View):
    """It writes Discord's JSON itself, which is much quicker than making an item of each button."""

    def __init__(self, rows: Sequence[Row]) -> None:
        super().__init__(timeout=None)
        self._rows = rows
        # discord.py keeps no stopped view. Taps are routed by their ID instead, even one on a
        # button that an edit has just removed, which a DynamicItem would leave unanswered.
        self.stop()

    def to_components(self) -> list[dict[str, Any]]:
        rows = (
            [_menu(row)] if isinstance(row, Menu) else [*map(_button, row)] for row in self._rows
        )
        return [{"type": ComponentType.action_row.value, "components": row} for row in rows if row]


def _button(button: Button) -> dict[str, Any]:
    return {
        "type": ComponentType.button.value,
        "custom_id": str(button.tap),
        "style": _STYLES[button.tone],
        "disabled": not button.enabled,
        **_face(button),
    }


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
