"""Learning from the engine."""

from bot.discord_ui.commands.study import drills, positions, replays, reviews

COMMANDS = [*positions.COMMANDS, *reviews.COMMANDS, replays.replay, drills.drill]
