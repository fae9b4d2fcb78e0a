"""Learning from the engine."""

from bot.discord_ui.commands.study import exports as exports  # Importing it registers its button.
from bot.discord_ui.commands.study import positions, replays, reviews

COMMANDS = [*positions.COMMANDS, *reviews.COMMANDS, replays.replay]
