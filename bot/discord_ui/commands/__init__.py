"""The slash commands, each beside the buttons that its messages carry."""

from typing import Any

from discord import app_commands

from bot.discord_ui.commands import (
    admin,
    challenges,
    games,
    groups,
    learning,
    live_board,
    puzzles,
    ranking,
    settings,
    study,
    tapped_turns,
    tournaments,
    typed_turns,
)
from bot.discord_ui.commands.study.messages import analyse_message

# Importing a module is what registers its buttons.
__all__ = ["COMMANDS", "tapped_turns"]

COMMANDS: list[
    app_commands.Command[Any, ..., Any] | app_commands.Group | app_commands.ContextMenu
] = [
    challenges.challenge,
    challenges.practice,
    typed_turns.move,
    typed_turns.roll,
    typed_turns.double,
    typed_turns.take,
    typed_turns.pass_,
    typed_turns.resign,
    typed_turns.board,
    live_board.open_board,
    typed_turns.position,
    *study.COMMANDS,
    tournaments.tournament,
    *groups.COMMANDS,
    puzzles.puzzle,
    games.games,
    games.watch,
    ranking.leaderboard,
    ranking.profile,
    ranking.history,
    *learning.COMMANDS,
    settings.settings,
    settings.forget,
    admin.admin,
    analyse_message,
]
