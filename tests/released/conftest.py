from tests.bot.discord_ui.conftest import world

__all__ = ["world"]
