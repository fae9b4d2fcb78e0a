"""Descriptions and choices for slash commands, taken from the catalogue."""

from collections.abc import Iterable

from discord import app_commands

from bot.presenter.learning.help import picker_text
from bot.presenter.wording import Family, Wording
from bot.presenter.wording.catalogue import LANGUAGES
from bot.presenter.wording.choices import CHOICE, choice_name


def text(key: str) -> app_commands.locale_str:
    return app_commands.locale_str(picker_text(Wording(), key), key=key)


def choices(values: Iterable[str], names: Family = CHOICE) -> list[app_commands.Choice[str]]:
    def name(value: str) -> str | app_commands.locale_str:
        return choice_name(Wording(), value) if value in LANGUAGES else text(names[value])

    return [app_commands.Choice(name=name(value), value=str(value)) for value in values]
