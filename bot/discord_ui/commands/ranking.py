"""Where people stand, and what they have played."""

import discord
from discord import app_commands

from bot.app.core.errors import Cause
from bot.app.core.rate_limits import Allowance
from bot.app.matches import archive
from bot.app.ranking import leaderboard as ranking
from bot.app.ranking import profiles
from bot.app.ranking.leaderboard import LeaderboardView, Measure
from bot.discord_ui.commands.descriptions import choices, text
from bot.discord_ui.interactions.requests import Request, person
from bot.discord_ui.interactions.taps import on_tap
from bot.presenter.cards import Card
from bot.presenter.ranking import leaderboards
from bot.presenter.ranking.leaderboards import leaderboard_card
from bot.presenter.ranking.profiles import Download, HistoryPage, history_card, profile_card
from bot.presenter.wording.choices import PERIODS
from bot.rules.errors import Refusal


@app_commands.command(description=text("command.leaderboard"))
@app_commands.describe(
    period=text("option.period"), sort=text("option.sort"), season=text("option.season")
)
@app_commands.choices(period=choices(PERIODS), sort=choices(Measure))
async def leaderboard(
    interaction: discord.Interaction,
    period: str = "season",
    sort: str = Measure.RATING.value,
    season: app_commands.Range[int, 1, 9999] | None = None,
) -> None:
    request = Request.of(interaction)
    view = LeaderboardView(Measure(sort), this_month=period == "month", season=season)
    board = await ranking.leaderboard(request.services, request.caller, view)
    wording, viewer = await request.server_wording(), await request.viewer()
    await request.reply.public(leaderboard_card(wording, board, viewer.settings.theme))


@on_tap(leaderboards.LeaderboardPage)
async def turn_leaderboard(request: Request, tap: leaderboards.LeaderboardPage) -> None:
    # First pages are few and their pictures are remembered, but there is no end to the others.
    request.spend(Allowance.DIAGRAMS)
    view = LeaderboardView(tap.measure, this_month=bool(tap.month), season=tap.season)
    board = await ranking.leaderboard(request.services, request.caller, view, tap.page)
    wording, viewer = await request.own_wording(), await request.viewer()
    await request.reply.browse(
        leaderboard_card(wording, board, viewer.settings.theme, private=True)
    )


@app_commands.command(description=text("command.profile"))
@app_commands.describe(player=text("option.player"))
async def profile(interaction: discord.Interaction, player: discord.User | None = None) -> None:
    request = Request.of(interaction)
    found = await profiles.profile(
        request.services, request.caller, person(player or interaction.user)
    )
    wording, viewer = await request.server_wording(), await request.viewer()
    await request.reply.public(profile_card(wording, found, viewer))


@app_commands.command(description=text("command.history"))
@app_commands.describe(player=text("option.player"))
async def history(interaction: discord.Interaction, player: discord.User | None = None) -> None:
    request = Request.of(interaction)
    whom = person(player or interaction.user)
    found = await profiles.player_for(request.services, request.caller, whom)
    await turn_history(request, HistoryPage(1, found.id))


@on_tap(HistoryPage)
async def turn_history(request: Request, tap: HistoryPage) -> None:
    found = await profiles.history(request.services, request.caller, tap.player_id, tap.page)
    await request.reply.browse(history_card(await request.own_wording(), found))


@on_tap(Download)
async def download(request: Request, tap: Download) -> None:
    if not request.reply.can_attach:
        raise Refusal(Cause.NO_FILES)
    record = await archive.download(request.services, request.caller, tap.match_id)
    told = (await request.own_wording()).say("history.record", number=tap.match_id)
    await request.reply.private(Card(told, files=[record]))
