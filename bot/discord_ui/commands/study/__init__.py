"""Learning from the engine."""

from bot.discord_ui.commands.study import drills, positions, replays, reviews
from bot.discord_ui.commands.study import exports as exports  # Importing it registers its button.

COMMANDS = [*positions.COMMANDS, *reviews.COMMANDS, replays.replay, drills.drill]
