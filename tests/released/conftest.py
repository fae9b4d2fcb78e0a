from tests.bot.conftest import unhurried, world

__all__ = ["unhurried", "world"]
