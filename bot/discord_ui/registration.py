"""Describes the slash commands from the catalogue, and registers them when they have changed."""

import hashlib
import json
import logging
from collections.abc import Iterable
from typing import Any

from discord import app_commands

from bot.app.club import Club
from bot.presenter.voice import Voice
from data import notes

logger = logging.getLogger(__name__)


def text(key: str) -> app_commands.locale_str:
    return app_commands.locale_str(Voice().say(key), key=key)


def choices(values: Iterable[str]) -> list[app_commands.Choice[str]]:
    return [app_commands.Choice(name=text(f"choice.{value}"), value=str(value)) for value in values]


async def register(tree: app_commands.CommandTree[Any], club: Club) -> None:
    """Discord limits how many commands may be created in a day, so an unchanged set is not sent."""
    definitions = [command.to_dict(tree) for command in tree.get_commands()]
    digest = hashlib.sha256(json.dumps(definitions, sort_keys=True).encode()).hexdigest()
    name = f"commands of {tree.client.application_id}"
    if await notes.get(club.db.reader, name) != digest:
        await tree.sync()
        async with club.db.transaction() as db:
            await notes.put(db, name, digest)
        logger.info("registered %d commands", len(definitions))
