"""Single positions: hints, diagrams and their analysis."""

from contextlib import suppress
from typing import Annotated

import discord

from bot.app.core.rate_limits import Allowance
from bot.app.matches.table import BoardRef
from bot.app.study import deeper, hints
from bot.discord_ui.commands.declaring import command
from bot.discord_ui.commands.study.attachments import as_position
from bot.discord_ui.interactions.requests import Request
from bot.discord_ui.interactions.taps import on_tap
from bot.discord_ui.transport.send_errors import SEND_ERRORS
from bot.presenter.cards import Card
from bot.presenter.matches.taps import Hint
from bot.presenter.positions import scenes
from bot.presenter.study import taps
from bot.presenter.study.advice import advice_card, pasted_card, searching_card
from bot.presenter.study.diagrams import diagram_card, position_of
from bot.records.errors import PositionCause
from bot.records.ids.pasted_ids import read_id
from bot.rules.errors import Refusal
from bot.rules.match import Match

PastedId = Annotated[str | None, "option.id"]
PositionFile = Annotated[discord.Attachment | None, "option.position_file"]


@command("command.hint")
async def hint(request: Request, id_: PastedId = None, file: PositionFile = None) -> None:
    if id_ or file:
        request.spend(Allowance.DIAGRAMS)
        await show_analysis(request, await _given(request, id_, file))
    else:
        await _hint(request)


async def _given(request: Request, id_: str | None, file: discord.Attachment | None) -> Match:
    if file:
        return await as_position(request, file)
    if id_:
        return read_id(id_)
    raise Refusal(PositionCause.NO_POSITION)


async def show_analysis(request: Request, match: Match) -> None:
    """Privately draws and analyses a position that somebody brought, if fair play allows it."""
    advised = await hints.analyse(request.services, request.caller, match)
    wording, viewer = await request.own_wording(), await request.viewer()
    await request.reply.private(pasted_card(wording, match, advised, viewer))


@on_tap
async def tapped_hint(request: Request, tap: Hint) -> None:
    await _hint(request, tap.ref)


async def _hint(request: Request, ref: BoardRef | None = None) -> None:
    request.spend(Allowance.DIAGRAMS)
    can_post = request.poster.may_post(request.where)
    table, advised = await hints.hint(request.services, request.caller, ref, can_post)
    wording = await request.own_wording()
    names = scenes.names_of(wording, table.sides)
    await request.reply.private(advice_card(wording, table.match, advised, table.actor, names))
    if hints.is_announced(table) and table.place.where == request.where and not can_post:
        told = request.wording(table.server.language).say("advice.taken", player=table.actor)
        await request.reply.share(Card(told))


@command("command.diagram", public=True)
async def diagram(request: Request, id_: PastedId = None, file: PositionFile = None) -> None:
    request.spend(Allowance.DIAGRAMS)
    match = await _given(request, id_, file)
    card = diagram_card(await request.server_wording(), match, await request.viewer())
    await request.reply.public(card)


@on_tap
async def analyse(request: Request, tap: taps.Analyse) -> None:
    request.spend(Allowance.DIAGRAMS)
    match = position_of(tap)
    advised = await hints.analyse(request.services, request.caller, match)
    wording, viewer = await request.own_wording(), await request.viewer()
    await request.reply.private(advice_card(wording, match, advised, viewer))


@on_tap
async def look_deeper(request: Request, tap: taps.Deeper) -> None:
    request.spend(Allowance.SEARCHES)
    match, wording = position_of(tap), await request.own_wording()

    async def report(done: float) -> None:
        # A progress note that is lost must not cost the answer.
        with suppress(*SEND_ERRORS):
            await request.reply.status(searching_card(wording, done))

    advised = await deeper.analyse(request.services, request.caller, match, report)
    await request.reply.private(advice_card(wording, match, advised, await request.viewer()))


@on_tap
async def share(request: Request, tap: taps.Share) -> None:
    request.spend(Allowance.SHARES)
    wording, viewer = await request.server_wording(), await request.viewer()
    await request.reply.share(diagram_card(wording, position_of(tap), viewer, shared=True))
