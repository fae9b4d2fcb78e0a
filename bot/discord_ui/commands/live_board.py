"""`/open`, which gives a link to the live board."""

from contextlib import suppress

import discord
from discord import app_commands

from bot.app.core.rate_limits import Allowance
from bot.app.games import open_games
from bot.app.matches import acting
from bot.app.matches.table import Table
from bot.app.sign_ins import Links
from bot.discord_ui.commands.descriptions import text
from bot.discord_ui.interactions.requests import Request
from bot.presenter.cards import Card
from bot.presenter.matches.live_board import open_card
from bot.rules.errors import Refusal


@app_commands.command(name="open", description=text("command.open"))
async def open_board(interaction: discord.Interaction) -> None:
    request = Request.of(interaction)
    links, wording = request.services[Links], await request.own_wording()
    if not links.address:
        await request.reply.private(Card(wording.say("open.off")))
        return
    request.spend(Allowance.STEPS)
    table = await _table_here(request)
    url = links.make(request.caller, table.id if table else None)
    await request.reply.private(open_card(wording, table, url))


async def _table_here(request: Request) -> Table | None:
    """Returns the caller's own table in this channel, or else the only one that is there."""
    with suppress(Refusal):
        return await acting.table_meant(request.services, request.caller)
    in_sight = await open_games.being_played(request.services, request.caller, None)
    here = [table for table in in_sight if table.place.where == request.where]
    return here[0] if len(here) == 1 else None
