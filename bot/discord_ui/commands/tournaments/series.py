"""`/tournament series`, and its buttons."""

import asyncio
from typing import Annotated

from discord.app_commands import Range

from bot.app.core import sight
from bot.app.core.rate_limits import Allowance
from bot.app.matches.delivery.update import File
from bot.app.tournaments.series import Ranking, Series, containing, meant, ranked
from bot.discord_ui.commands.declaring import Option
from bot.discord_ui.commands.tournaments.group import series_names, tournament
from bot.discord_ui.interactions.requests import Request
from bot.discord_ui.interactions.taps import on_tap
from bot.presenter.cards import Card
from bot.presenter.tournaments.places.series import (
    ExportSeries,
    SeriesPage,
    series_card,
    series_csv,
)
from bot.presenter.wording.markup import escape


@tournament("command.tournament_series")
async def series(
    request: Request,
    name: Annotated[str | None, Option("option.series_name", complete=series_names)] = None,
    year: Annotated[Range[int, 2000, 9999] | None, "option.series_year"] = None,
) -> None:
    request.spend(Allowance.DIAGRAMS)
    await _show(request, await meant(request.services, sight.viewer(request.caller), name, year), 1)


@on_tap
async def turn_series(request: Request, tap: SeriesPage) -> None:
    request.spend(Allowance.DIAGRAMS)
    await _show(request, await _of_event(request, tap.tournament_id), tap.page)


@on_tap
async def export_series(request: Request, tap: ExportSeries) -> None:
    request.require_files()
    request.spend(Allowance.DIAGRAMS)
    wanted = await _of_event(request, tap.tournament_id)
    file = File("series.csv", await asyncio.to_thread(series_csv, await _ranked(request, wanted)))
    wording = await request.own_wording()
    told = wording.say("series.exported", series=escape(wanted.name), year=str(wanted.year))
    await request.reply.private(Card(told, files=[file]))


async def _of_event(request: Request, tournament_id: int) -> Series:
    return await containing(request.services, sight.viewer(request.caller), tournament_id)


async def _ranked(request: Request, wanted: Series) -> Ranking:
    return await ranked(request.services, request.caller.server_id, wanted)


async def _show(request: Request, wanted: Series, page: int) -> None:
    ranking, wording = await _ranked(request, wanted), await request.own_wording()
    theme = (await request.viewer()).settings.theme
    await request.reply.browse(series_card(wording, ranking, request.caller.user_id, page, theme))
