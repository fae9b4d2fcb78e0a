"""Learning from the engine."""

from bot.discord_ui.commands.study import positions, reviews

COMMANDS = [*positions.COMMANDS, *reviews.COMMANDS]
