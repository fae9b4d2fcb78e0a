"""What anyone who can see an event may ask about it: the list, the standings, and the export."""

import asyncio
from functools import partial

from bot.app.core.rate_limits import Allowance
from bot.app.matches.delivery.update import File
from bot.app.tournaments import finding
from bot.app.tournaments import overview as overviews
from bot.app.tournaments.errors import EventCause
from bot.app.tournaments.overview import Overview
from bot.discord_ui.commands.tournaments.group import Event, tournament
from bot.discord_ui.interactions.requests import Request
from bot.discord_ui.interactions.taps import on_tap
from bot.presenter.cards import Card
from bot.presenter.tournaments import spreadsheets, taps
from bot.presenter.tournaments.event_cards import draw_card, event_card, events_card
from bot.presenter.tournaments.places.standings import standings_card
from bot.presenter.wording.markup import escape
from bot.rules.errors import Refusal


@tournament("command.tournament_list")
async def list_(request: Request) -> None:
    await turn_events(request, taps.EventsPage(1))


@on_tap
async def turn_events(request: Request, tap: taps.EventsPage) -> None:
    events = await finding.latest(request.services, request.caller)
    await request.reply.browse(events_card(await request.own_wording(), events, tap.page))


@on_tap
async def open_event(request: Request, tap: taps.OpenEvent) -> None:
    overview = await finding.overview(request.services, tap.tournament_id, request.caller)
    card = event_card(await request.own_wording(), overview, request.services.now())
    await request.reply.private(card)


@tournament("command.tournament_standings")
async def standings(request: Request, event: Event = None) -> None:
    number = await finding.meant(request.services, request.caller, event, finding.WITH_RESULTS)
    await turn_standings(request, taps.StandingsPage(number, 0))


@on_tap
async def turn_standings(request: Request, tap: taps.StandingsPage) -> None:
    request.spend(Allowance.DIAGRAMS)
    overview = await _drawn(request, tap.tournament_id)
    own = overview.entry_of(request.caller.user_id)
    # Between two Swiss rounds, ranking the players can take as long as pairing them.
    card = await asyncio.to_thread(
        standings_card,
        await request.own_wording(),
        overview.sheet,
        own.id if own else None,
        tap.page or None,
        partial(taps.StandingsPage, tap.tournament_id),
        (await request.viewer()).settings.theme,
    )
    await request.reply.browse(card)


@on_tap
async def turn_draw(request: Request, tap: taps.DrawPage) -> None:
    overview = await _drawn(request, tap.tournament_id)
    await request.reply.browse(draw_card(await request.own_wording(), overview, tap.page))


@tournament("command.tournament_export")
async def export(request: Request, event: Event = None) -> None:
    number = await finding.meant(request.services, request.caller, event, finding.WITH_RESULTS)
    await tapped_export(request, taps.Export(number))


@on_tap
async def tapped_export(request: Request, tap: taps.Export) -> None:
    request.require_files()
    request.spend(Allowance.REVIEWS)
    overview = await _drawn(request, tap.tournament_id)
    sheet, facts = overview.sheet, await overviews.match_facts(request.services, overview)
    files = [
        File("standings.csv", await asyncio.to_thread(spreadsheets.standings_csv, sheet)),
        File("matches.csv", await asyncio.to_thread(spreadsheets.matches_csv, sheet, facts)),
        await overviews.records(request.services, request.caller, overview),
    ]
    told = (await request.own_wording()).say("event.exported", event=escape(sheet.name))
    await request.reply.private(Card(told, files=files))


async def _drawn(request: Request, tournament_id: int) -> Overview:
    overview = await finding.overview(request.services, tournament_id, request.caller)
    if not overview.fixtures:
        over = overview.tournament.ended_at
        raise Refusal(EventCause.EVENT_OVER if over else EventCause.EVENT_NOT_BEGUN)
    return overview
