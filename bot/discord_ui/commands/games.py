"""Open matches: finding your own, moving one, watching other people's, and the live board."""

from contextlib import suppress
from typing import Annotated

import discord

from bot.app.core.rate_limits import Allowance
from bot.app.games import open_games, own_view
from bot.app.matches import acting, moving
from bot.app.matches.challenges import seeking
from bot.app.matches.delivery import showing, updates
from bot.app.matches.table import Table
from bot.app.sign_ins import Links
from bot.app.tournaments import finding
from bot.discord_ui.commands.declaring import command
from bot.discord_ui.interactions import answers
from bot.discord_ui.interactions.requests import Request, person
from bot.discord_ui.interactions.taps import on_tap
from bot.presenter.games import AgendaPage, agenda_card, games_card, inbox_page, own_games_card
from bot.presenter.matches import taps
from bot.presenter.matches.seeking import ChallengesPage, challenges_card
from bot.presenter.matches.watching import open_card, watch_list_card
from bot.presenter.tables import onlookers_card
from bot.rules.errors import Refusal


@command("command.games")
async def games(request: Request) -> None:
    in_groups = await open_games.group_games(request.services, request.caller)
    to_play = await finding.agenda(request.services, request.caller)
    to_accept = await seeking.waiting(request.services, request.caller)
    inbox = await open_games.inbox(request.services, request.caller)
    if any(inbox) or not (in_groups or to_play or to_accept):
        await turn_games(request, taps.GamesPage(1))
    waiting = await own_view.awaiting(request.services, request.caller)
    if in_groups:
        wording = await request.own_wording()
        await request.reply.follow_up(own_games_card(wording, in_groups, waiting))
    if to_play:
        await request.reply.follow_up(agenda_card(await request.own_wording(), to_play, 1))
    if to_accept:
        await request.reply.follow_up(challenges_card(await request.own_wording(), to_accept, 1))
    if waiting:
        await request.reply.follow_up(await answers.more(request, waiting[0].id))


@on_tap
async def turn_games(request: Request, tap: taps.GamesPage) -> None:
    inbox = await open_games.inbox(request.services, request.caller)
    wording, now = await request.own_wording(), request.services.now()
    page = inbox_page(inbox, request.caller, tap.page, now)
    tables = [item for item in page.items if isinstance(item, Table)]
    stranded = [table.id for table in tables if await _is_stranded(request, table)]
    can_post = request.poster.reaches(request.where)
    await request.reply.browse(games_card(wording, page, request.caller, now, stranded, can_post))


@on_tap
async def turn_agenda(request: Request, tap: AgendaPage) -> None:
    to_play = await finding.agenda(request.services, request.caller)
    await request.reply.browse(agenda_card(await request.own_wording(), to_play, tap.page))


@on_tap
async def turn_challenges(request: Request, tap: ChallengesPage) -> None:
    to_accept = await seeking.waiting(request.services, request.caller)
    await request.reply.browse(challenges_card(await request.own_wording(), to_accept, tap.page))


async def _is_stranded(request: Request, table: Table) -> bool:
    closed, is_here = await _is_closed(request, table), table.place.where == request.where
    return closed if is_here else moving.may_move(table, table.seat_of(request.caller), closed)


async def _is_closed(request: Request, table: Table) -> bool:
    where, member = table.place.where, request.interaction.user
    if table.delivery.parked:
        # Where the bot can only answer, a parked board is merely waiting for the next tap.
        return request.poster.reaches(where)
    return where != request.where and await request.poster.is_closed(where, member)


@on_tap
async def continue_here(request: Request, tap: taps.ContinueHere) -> None:
    table = await open_games.numbered(request.services, tap.match_id, request.caller)
    table.seat_of(request.caller)
    closed = await _is_closed(request, table)
    async with request.boards.lock(table.id):
        await moving.continue_here(request.services, request.caller, table, closed)
    await request.boards.show(table, request.reply, afresh=True)


@command("command.watch")
async def watch(
    request: Request, player: Annotated[discord.User | None, "option.watched"] = None
) -> None:
    whose = person(player) if player else None
    tables = await open_games.being_played(request.services, request.caller, whose)
    if whose and len(tables) == 1:
        await show_privately(request, tables[0])
        return
    wording, named = await request.own_wording(), whose.unstored() if whose else None
    await request.reply.private(watch_list_card(wording, tables, named))


@on_tap
async def turn_watch(request: Request, tap: taps.WatchPage) -> None:
    tables = await open_games.being_played(request.services, request.caller, None)
    await request.reply.browse(watch_list_card(await request.own_wording(), tables, None, tap.page))


@on_tap
async def watch_one(request: Request, tap: taps.Watch) -> None:
    table = await open_games.numbered(request.services, tap.match_id, request.caller)
    await show_privately(request, table)


async def show_privately(request: Request, table: Table) -> None:
    request.spend(Allowance.DIAGRAMS)
    update = await updates.update_for(request.services, table)
    wording, viewer = await request.own_wording(), await request.viewer()
    shown = await showing.of(request.services, update)
    await request.reply.browse(onlookers_card(wording, shown, viewer))


@command("command.open")
async def open_(request: Request) -> None:
    links = request.services[Links]
    if not links.address:
        await request.tell("open.off")
        return
    request.spend(Allowance.STEPS)
    table = await _table_here(request)
    url = links.make(request.caller, table.id if table else None)
    await request.reply.private(open_card(await request.own_wording(), table, url))


async def _table_here(request: Request) -> Table | None:
    """Returns the caller's own table in this channel, or else the only one that is there."""
    with suppress(Refusal):
        return await acting.table_meant(request.services, request.caller)
    in_sight = await open_games.being_played(request.services, request.caller, None)
    here = [table for table in in_sight if table.place.where == request.where]
    return here[0] if len(here) == 1 else None
