"""The `backgammon-bot` command: settings, start-up and subcommands."""

from bot.cli.entry import main

__all__ = ["main"]
