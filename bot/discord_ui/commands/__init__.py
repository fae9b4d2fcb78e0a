"""The slash commands, each beside the buttons that its messages carry."""

from importlib import import_module
from pkgutil import walk_packages

from bot.discord_ui.commands.declaring import COMMANDS

__all__ = ["COMMANDS"]

# Importing a module is what registers its commands and its buttons.
for _module in walk_packages(__path__, f"{__name__}."):
    import_module(_module.name)
