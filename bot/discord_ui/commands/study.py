"""Learning from the engine: hints, diagrams and reviews."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial

import discord
from discord import app_commands

from bot.app.errors import Reason
from bot.app.matches.table import BoardRef
from bot.app.parties import Computer
from bot.app.study import hints, reviews
from bot.app.study.reviews import Subject
from bot.discord_ui.commands.descriptions import text
from bot.discord_ui.interactions.rate_limits import Allowance
from bot.discord_ui.interactions.requests import Request
from bot.discord_ui.interactions.taps import on_tap
from bot.discord_ui.send_errors import SEND_ERRORS
from bot.presenter import taps
from bot.presenter.cards import Card
from bot.presenter.positions import scenes
from bot.presenter.study.diagrams import advice_card, diagram_card
from bot.presenter.study.reviews import progress_card, review_card
from bot.records.errors import Flaw
from bot.records.mat_syntax import MAX_BYTES
from bot.records.pasted_ids import read_id
from bot.rules.errors import Refusal

PROGRESS_SECONDS = 2


@app_commands.command(description=text("command.hint"))
async def hint(interaction: discord.Interaction) -> None:
    await _hint(Request.of(interaction))


@on_tap(taps.Hint)
async def tapped_hint(request: Request, tap: taps.Hint) -> None:
    await _hint(request, tap.ref)


async def _hint(request: Request, ref: BoardRef | None = None) -> None:
    request.spend(Allowance.DIAGRAMS)
    table, advised = await hints.hint(request.services, request.caller, ref)
    wording = await request.own_wording()
    names = scenes.names_of(wording, table.sides)
    await request.reply.private(advice_card(wording, table.match, advised, table.actor, names))
    if not isinstance(table.sides[table.match.actor.other], Computer):
        told = request.wording(table.server.language).say("advice.taken", player=table.actor)
        await request.reply.public(Card(told))


@app_commands.command(description=text("command.diagram"))
@app_commands.rename(pasted="id")
@app_commands.describe(pasted=text("option.id"))
async def diagram(interaction: discord.Interaction, pasted: str) -> None:
    request = Request.of(interaction)
    request.spend(Allowance.DIAGRAMS)
    match = read_id(pasted)
    card = diagram_card(await request.server_wording(), match, await request.viewer())
    await request.reply.public(card)


@on_tap(taps.Analyse)
async def analyse(request: Request, tap: taps.Analyse) -> None:
    request.spend(Allowance.DIAGRAMS)
    match = replace(read_id(f"{tap.position_id}:{tap.match_id}"), has_cube=tap.has_cube)
    advised = await hints.analyse(request.services, request.caller, match)
    wording, viewer = await request.own_wording(), await request.viewer()
    await request.reply.private(advice_card(wording, match, advised, viewer))


@app_commands.command(description=text("command.review"))
@app_commands.describe(file=text("option.file"))
async def review(interaction: discord.Interaction, file: discord.Attachment | None = None) -> None:
    request = Request.of(interaction)
    if file is None:
        await _review(request, partial(reviews.of_match, request.services, request.caller, None))
    else:
        await _review(request, partial(_uploaded, request, file))


@on_tap(taps.Review)
async def tapped_review(request: Request, tap: taps.Review) -> None:
    await _review(
        request, partial(reviews.of_match, request.services, request.caller, tap.ref.match_id)
    )


@on_tap(taps.ReviewPage)
async def turn_review(request: Request, tap: taps.ReviewPage) -> None:
    reviewed = await reviews.load(request.services, request.caller, tap.review_id)
    wording, viewer = await request.own_wording(), await request.viewer()
    await request.reply.browse(review_card(wording, reviewed, tap.page, viewer))


async def _uploaded(request: Request, file: discord.Attachment) -> Subject:
    if file.size > MAX_BYTES:
        raise Refusal(Flaw.FILE_TOO_LARGE)
    try:
        content = await file.read()
    except SEND_ERRORS:
        raise Refusal(Reason.UPLOAD_LOST) from None
    return await reviews.of_file(request.services, request.caller, content)


async def _review(request: Request, find: Callable[[], Awaitable[Subject]]) -> None:
    request.spend(Allowance.REVIEWS)
    services, caller, reply = request.services, request.caller, request.reply
    wording = await request.own_wording()
    async with services.reviews.admitting(caller.user_id):
        subject = await find()
        if await reviews.stored(services, caller, subject) is None:
            keep = partial(reviews.save, services, caller, subject)
            progress = services.reviews.start(subject.key, subject.turns, subject.winner, keep)
            while not progress.task.done():
                # A progress note that is lost must not cost the review.
                with suppress(*SEND_ERRORS):
                    await reply.status(progress_card(wording, progress.done, progress.total))
                await asyncio.wait([progress.task], timeout=PROGRESS_SECONDS)
            if progress.task.cancelled():
                raise Refusal(Reason.RESTARTING)
            progress.task.result()
        reviewed = await reviews.stored(services, caller, subject)
    assert reviewed is not None
    await reply.private(review_card(wording, reviewed, 0, await request.viewer()))
