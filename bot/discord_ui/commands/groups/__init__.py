"""Team games and chouettes."""

from typing import Any

from discord import app_commands

from bot.discord_ui.commands.groups import teams

COMMANDS: list[app_commands.Command[Any, ..., None]] = [teams.team]
