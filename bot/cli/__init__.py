"""The `backgammon-bot` command: settings, start-up and subcommands."""

from bot.cli.app import main

__all__ = ["main"]
