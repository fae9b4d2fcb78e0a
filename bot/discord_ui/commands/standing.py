"""Where people stand, and what they have played."""

import discord
from discord import app_commands

from bot.app import archive, careers, tables
from bot.app import leaderboard as ranking
from bot.app.errors import Reason
from bot.app.leaderboard import View
from bot.discord_ui.registration import choices, text
from bot.discord_ui.requests import Request, person
from bot.discord_ui.taps import on_tap
from bot.presenter.cards import Card, Verb
from bot.presenter.careers import history_card, profile_card
from bot.presenter.leaderboards import leaderboard_card
from bot.rules.errors import Refusal
from data.standings import Measure


@app_commands.command(description=text("command.leaderboard"))
@app_commands.describe(
    period=text("option.period"), sort=text("option.sort"), season=text("option.season")
)
@app_commands.choices(period=choices(["season", "month"]), sort=choices(Measure))
async def leaderboard(
    interaction: discord.Interaction,
    period: str = "season",
    sort: str = Measure.RATING.value,
    season: app_commands.Range[int, 1, 9999] | None = None,
) -> None:
    request = Request.of(interaction)
    view = View(Measure(sort), this_month=period == "month", season=season)
    board = await ranking.leaderboard(request.club, request.caller, view)
    await request.reply.public(leaderboard_card(await request.server_voice(), board))


@on_tap(Verb.LEADERBOARD)
async def turn_leaderboard(request: Request, page: str, sort: str, month: str, season: str) -> None:
    view = View(Measure(sort), this_month=bool(month), season=int(season))
    board = await ranking.leaderboard(request.club, request.caller, view, int(page))
    await request.reply.browse(leaderboard_card(await request.own_voice(), board))


@app_commands.command(description=text("command.profile"))
@app_commands.describe(player=text("option.player"))
async def profile(interaction: discord.Interaction, player: discord.User | None = None) -> None:
    request = Request.of(interaction)
    found = await careers.profile(request.club, request.caller, person(player or interaction.user))
    voice, viewer = await request.server_voice(), await request.viewer()
    await request.reply.public(profile_card(voice, found, viewer))


@app_commands.command(description=text("command.history"))
@app_commands.describe(player=text("option.player"))
async def history(interaction: discord.Interaction, player: discord.User | None = None) -> None:
    request = Request.of(interaction)
    whom = person(player or interaction.user)
    found = await careers.player_for(request.club, request.caller, whom)
    await turn_history(request, "1", str(found.id))


@on_tap(Verb.HISTORY)
async def turn_history(request: Request, page: str, player_id: str) -> None:
    found = await careers.history(request.club, request.caller, int(player_id), int(page))
    await request.reply.browse(history_card(await request.own_voice(), found))


@on_tap(Verb.RECORD)
async def download(request: Request, match_id: str) -> None:
    if not request.reply.can_attach:
        raise Refusal(Reason.NO_FILES)
    db = request.club.db.reader
    record = await archive.record_file(db, await tables.load(db, int(match_id), request.caller))
    told = (await request.own_voice()).say("history.record", number=int(match_id))
    await request.reply.private(Card(told, files=[record]))
