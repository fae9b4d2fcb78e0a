"""Where people stand, and what they have played."""

import asyncio
from typing import Annotated

import discord
from discord.app_commands import Range

from bot.app.core.rate_limits import Allowance
from bot.app.matches import archive
from bot.app.ranking import importing, profiles
from bot.app.ranking import leaderboard as ranking
from bot.app.ranking.leaderboard import LeaderboardView, Measure
from bot.discord_ui.commands.declaring import Option, command
from bot.discord_ui.interactions.requests import Request, person
from bot.discord_ui.interactions.taps import on_tap
from bot.presenter.cards import Card
from bot.presenter.ranking import imports, leaderboards
from bot.presenter.ranking.profiles import Download, HistoryPage, history_card, profile_card
from bot.presenter.wording.choices import PERIODS


@command("command.leaderboard", public=True)
async def leaderboard(
    request: Request,
    period: Annotated[str, Option("option.period", PERIODS)] = "season",
    sort: Annotated[str, Option("option.sort", Measure)] = Measure.RATING.value,
    season: Annotated[Range[int, 1, 9999] | None, "option.season"] = None,
) -> None:
    view = LeaderboardView(Measure(sort), this_month=period == "month", season=season)
    board = await ranking.leaderboard(request.services, request.caller, view)
    wording, viewer = await request.server_wording(), await request.viewer()
    await request.reply.public(leaderboards.leaderboard_card(wording, board, viewer.settings.theme))


@on_tap
async def turn_leaderboard(request: Request, tap: leaderboards.LeaderboardPage) -> None:
    # First pages are few and their pictures are remembered, but there is no end to the others.
    request.spend(Allowance.DIAGRAMS)
    view = LeaderboardView(tap.measure, this_month=bool(tap.month), season=tap.season)
    board = await ranking.leaderboard(request.services, request.caller, view, tap.page)
    wording, viewer = await request.own_wording(), await request.viewer()
    await request.reply.browse(
        leaderboards.leaderboard_card(wording, board, viewer.settings.theme, private=True)
    )


@on_tap
async def export_ratings(request: Request, tap: leaderboards.ExportRatings) -> None:
    request.require_files()
    request.spend(Allowance.REVIEWS)
    board = await importing.whole_leaderboard(request.services, request.caller, tap.season)
    file = await asyncio.to_thread(imports.leaderboard_file, board)
    told = (await request.own_wording()).say("leaderboard.exported", season=tap.season)
    await request.reply.private(Card(told, files=[file]))


@command("command.profile", public=True)
async def profile(
    request: Request, player: Annotated[discord.User | None, "option.player"] = None
) -> None:
    found = await profiles.profile(
        request.services, request.caller, person(player or request.interaction.user)
    )
    wording, viewer = await request.server_wording(), await request.viewer()
    await request.reply.public(profile_card(wording, found, viewer))


@command("command.history")
async def history(
    request: Request, player: Annotated[discord.User | None, "option.player"] = None
) -> None:
    whom = person(player or request.interaction.user)
    found = await profiles.player_for(request.services, request.caller, whom)
    await turn_history(request, HistoryPage(1, found.id))


@on_tap
async def turn_history(request: Request, tap: HistoryPage) -> None:
    found = await profiles.history(request.services, request.caller, tap.player_id, tap.page)
    await request.reply.browse(history_card(await request.own_wording(), found))


@on_tap
async def download(request: Request, tap: Download) -> None:
    request.require_files()
    table, record = await archive.download(request.services, request.caller, tap.match_id)
    key = "history.record_elsewhere" if table.is_elsewhere else "history.record"
    told = (await request.own_wording()).say(key, number=tap.match_id)
    await request.reply.private(Card(told, files=[record]))
