"""Registers the slash commands, with their translations, when they have changed."""

import hashlib
import json
import logging
from functools import partial
from typing import Any

from discord import Client, Locale, app_commands
from discord.utils import oauth_url

from bot.app.core.services import Services
from bot.app.hosting import notes
from bot.discord_ui.transport.traffic import Traffic
from bot.presenter.learning.help import picker_text
from bot.presenter.wording import Wording
from bot.presenter.wording.catalogue import ENGLISH, language_of
from bot.presenter.wording.venues import Venue, needed_by

ENTRY_POINT = 4
"""The type of the command that Discord gives an application with Activities."""

_OFFERED = {
    Venue.CHAT: {"integration_types": [0, 1], "contexts": [0, 1, 2]},
    Venue.VISITED_SERVER: {"integration_types": [0, 1], "contexts": [0]},
    Venue.HOME_SERVER: {"integration_types": [0], "contexts": [0]},
}
"""Where Discord offers a command, by what it needs. The installs are a server's (0) and a person's
(1). The contexts are a server (0), the bot's direct messages (1) and any other chat (2)."""

# Worked out once: a start asks for every name and description in each of Discord's locales.
_LANGUAGES = {locale: language_of(locale.value) for locale in Locale}

logger = logging.getLogger(__name__)


class Translator(app_commands.Translator):
    """Translates descriptions and choices. Names have no key, and so stay English."""

    async def translate(
        self, string: app_commands.locale_str, locale: Locale, context: object
    ) -> str | None:
        language = _LANGUAGES[locale]
        if "key" not in string.extras or language is None or language == ENGLISH:
            return None
        return picker_text(Wording(language), string.extras["key"])


def personal_link(client: Client) -> str | None:
    """Returns the link by which a person installs the app, if the developer portal allows that."""
    if not (client.application and client.application.user_integration_config):
        return None
    link = oauth_url(client.application.id, scopes=["applications.commands"])
    return f"{link}&integration_type=1"


async def register(
    tree: app_commands.CommandTree[Any], services: Services, traffic: Traffic
) -> None:
    """Discord limits how many commands may be created in a day, so an unchanged set is not sent."""
    translator = Translator()
    await tree.set_translator(translator)
    definitions = [await c.get_translated_payload(tree, translator) for c in tree.get_commands()]
    # Discord refuses every command if one names a kind of install that is off.
    least = Venue.CHAT if personal_link(tree.client) else Venue.HOME_SERVER
    for definition in definitions:
        definition.update(_OFFERED[max(least, needed_by(definition["name"]))])
    digest = hashlib.sha256(json.dumps(definitions, sort_keys=True).encode()).hexdigest()
    name = f"commands of {tree.client.application_id}"
    if await notes.recall(services, name) != digest:
        http, ours = tree.client.http, tree.client.application_id
        existing = await traffic.send(partial(http.get_global_commands, ours), seconds=None)
        # Discord refuses a set that leaves this one out, and discord.py does not know of it.
        kept = [command for command in existing if command.get("type") == ENTRY_POINT]
        replace = partial(http.bulk_upsert_global_commands, ours, definitions + kept)
        await traffic.send(replace, seconds=None)
        await notes.remember(services, name, digest)
        logger.info("registered %d commands", len(definitions))
