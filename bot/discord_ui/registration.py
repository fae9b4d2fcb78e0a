"""Describes the slash commands from the catalogue, and registers them when they have changed."""

import hashlib
import json
import logging
from collections.abc import Iterable
from typing import Any

from discord import Locale, app_commands

from bot.app.club import Club
from bot.presenter.catalogue import ENGLISH, LANGUAGES, language_of
from bot.presenter.settings import choice_name
from bot.presenter.voice import Voice
from data import notes

logger = logging.getLogger(__name__)


def text(key: str) -> app_commands.locale_str:
    return app_commands.locale_str(Voice().say(key), key=key)


def choices(values: Iterable[str]) -> list[app_commands.Choice[str]]:
    def name(value: str) -> str | app_commands.locale_str:
        return choice_name(Voice(), value) if value in LANGUAGES else text(f"choice.{value}")

    return [app_commands.Choice(name=name(value), value=str(value)) for value in values]


class Translator(app_commands.Translator):
    """Translates descriptions and choices. Names have no key, and so stay English."""

    async def translate(
        self, string: app_commands.locale_str, locale: Locale, context: object
    ) -> str | None:
        language = language_of(locale.value)
        if "key" not in string.extras or language is None or language == ENGLISH:
            return None
        return Voice(language).say(string.extras["key"])


async def register(tree: app_commands.CommandTree[Any], club: Club) -> None:
    """Discord limits how many commands may be created in a day, so an unchanged set is not sent."""
    translator = Translator()
    await tree.set_translator(translator)
    definitions = [await c.get_translated_payload(tree, translator) for c in tree.get_commands()]
    digest = hashlib.sha256(json.dumps(definitions, sort_keys=True).encode()).hexdigest()
    name = f"commands of {tree.client.application_id}"
    if await notes.get(club.db.reader, name) != digest:
        await tree.sync()
        async with club.db.transaction() as db:
            await notes.put(db, name, digest)
        logger.info("registered %d commands", len(definitions))
