"""Team games and chouettes."""

from typing import Any

from discord import app_commands

from bot.discord_ui.commands.groups import chouettes, teams

COMMANDS: list[app_commands.Command[Any, ..., None]] = [teams.team, chouettes.chouette]
