"""The slash commands, each beside the buttons that its messages carry."""

from typing import Any

from discord import app_commands

from bot.discord_ui.commands import (
    admin,
    challenges,
    games,
    learning,
    privacy,
    ranking,
    settings,
    study,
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
    study.hint,
    study.review,
    study.diagram,
    games.games,
    ranking.leaderboard,
    ranking.profile,
    ranking.history,
    learning.help_,
    learning.rules,
    settings.settings,
    privacy.forget,
    admin.admin,
]
