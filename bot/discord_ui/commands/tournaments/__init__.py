"""`/tournament`. Importing a module is what registers its subcommands and buttons."""

from bot.discord_ui.commands.tournaments import creating, looking, organising, playing
from bot.discord_ui.commands.tournaments.group import tournament

__all__ = ["creating", "looking", "organising", "playing", "tournament"]
