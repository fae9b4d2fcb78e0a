"""Autocomplete, with its failures sent to the one error handler."""

from collections.abc import Awaitable, Callable
from typing import Any

import discord
from discord import app_commands

from bot.discord_ui.interactions.failures import report
from bot.discord_ui.interactions.requests import Request
from bot.presenter.cards import MENU_LIMIT

Completer = Callable[[discord.Interaction, str], Awaitable[list[tuple[str, str]]]]
"""Gives a name and a value for each choice that fits what has been typed."""


def completes(
    command: app_commands.Command[Any, ..., Any], option: str
) -> Callable[[Completer], None]:
    def register(completer: Completer) -> None:
        @command.autocomplete(option)
        async def complete(
            interaction: discord.Interaction, typed: str
        ) -> list[app_commands.Choice[str]]:
            try:
                found = await completer(interaction, typed)
            except Exception as error:
                # discord.py would swallow it and leave the list spinning.
                await report(Request.of(interaction), error)
                return []
            return [app_commands.Choice(name=n[:100], value=v) for n, v in found[:MENU_LIMIT]]

    return register
