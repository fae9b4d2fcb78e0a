"""The slash commands, each beside the buttons that its messages carry."""

from typing import Any

from discord import app_commands

from bot.discord_ui.commands import (
    admin,
    analysis,
    challenges,
    games,
    learning,
    privacy,
    settings,
    standing,
    tapping,
    turns,
)

# Importing a module is what registers its buttons.
__all__ = ["COMMANDS", "tapping"]

COMMANDS: list[app_commands.Command[Any, ..., Any] | app_commands.Group] = [
    challenges.challenge,
    challenges.practice,
    turns.move,
    turns.roll,
    turns.double,
    turns.take,
    turns.pass_,
    turns.resign,
    turns.board,
    turns.position,
    analysis.hint,
    analysis.review,
    analysis.diagram,
    games.games,
    standing.leaderboard,
    standing.profile,
    standing.history,
    learning.help_,
    learning.rules,
    settings.settings,
    privacy.forget,
    admin.admin,
]
