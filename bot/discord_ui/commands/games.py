"""Looking after open matches: finding them, moving them and claiming them."""

import discord
from discord import app_commands

from bot.app import places, play
from bot.discord_ui.registration import text
from bot.discord_ui.requests import Request
from bot.discord_ui.taps import board_ref, on_tap
from bot.presenter.cards import Verb
from bot.presenter.timekeeping import games_card


@app_commands.command(description=text("command.games"))
async def games(interaction: discord.Interaction) -> None:
    await turn_games(Request.of(interaction), "1")


@on_tap(Verb.GAMES)
async def turn_games(request: Request, page: str) -> None:
    tables = await places.open_matches(request.club, request.caller)
    voice, now = await request.own_voice(), request.club.now()
    await request.reply.browse(games_card(voice, tables, request.caller, int(page), now))


@on_tap(Verb.CONTINUE)
async def continue_here(request: Request, match_id: str) -> None:
    async with request.courier.lock(int(match_id)):
        await places.continue_here(request.club, request.caller, int(match_id))
    await request.courier.show(int(match_id), request.reply, again=True)


@on_tap(Verb.CLAIM)
async def claim(request: Request, match_id: str, seq: str) -> None:
    table = await play.claim(request.club, request.caller, board_ref(match_id, seq))
    await request.courier.show(table.id, request.reply)
