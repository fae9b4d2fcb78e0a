"""`/admin`, for people with Manage Server."""

import discord
from discord import app_commands

from bot.app import preferences
from bot.app.errors import Reason
from bot.discord_ui.registration import choices, text
from bot.discord_ui.requests import Request
from bot.presenter.cards import Card
from bot.presenter.catalogue import LANGUAGES
from bot.presenter.settings import choice_name
from bot.rules.errors import Refusal

admin = app_commands.Group(
    name="admin",
    description=text("command.admin"),
    default_permissions=discord.Permissions(manage_guild=True),
)


def _manager(interaction: discord.Interaction) -> Request:
    """A server can override the default permission, so it is checked here too."""
    if not (interaction.permissions.manage_guild or interaction.permissions.administrator):
        raise Refusal(Reason.NOT_A_MANAGER)
    return Request.of(interaction)


@admin.command(description=text("command.admin_language"))
@app_commands.describe(language=text("option.server_language"))
@app_commands.choices(language=choices(LANGUAGES))
async def language(interaction: discord.Interaction, language: str) -> None:
    request = _manager(interaction)
    await preferences.change_server(request.club, request.caller.server_id, language=language)
    voice = await request.own_voice()
    told = voice.say("admin.language", language=choice_name(voice, language))
    await request.reply.private(Card(told))
