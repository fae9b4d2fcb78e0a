"""Learning from the engine: hints, diagrams and reviews."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial

import discord
from discord import app_commands

from bot.app import advice, reviewing
from bot.app.errors import Reason
from bot.app.reviewing import Subject
from bot.app.tables import BoardRef
from bot.discord_ui.rate_limits import Allowance
from bot.discord_ui.registration import text
from bot.discord_ui.replies import SEND_ERRORS
from bot.discord_ui.requests import Request
from bot.discord_ui.taps import board_ref, on_tap
from bot.presenter import scenes
from bot.presenter.cards import Card, Verb
from bot.presenter.diagrams import advice_card, diagram_card
from bot.presenter.reviews import progress_card, review_card
from bot.records.errors import Flaw
from bot.records.mat_syntax import MAX_BYTES
from bot.records.pasted_ids import read_id
from bot.rules.errors import Refusal

PROGRESS_SECONDS = 2


@app_commands.command(description=text("command.hint"))
async def hint(interaction: discord.Interaction) -> None:
    await _hint(Request.of(interaction))


@on_tap(Verb.HINT)
async def tapped_hint(request: Request, match_id: str, seq: str) -> None:
    await _hint(request, board_ref(match_id, seq))


async def _hint(request: Request, ref: BoardRef | None = None) -> None:
    request.spend(Allowance.DIAGRAMS)
    table, advised = await advice.hint(request.club, request.caller, ref)
    voice = await request.own_voice()
    names = scenes.names_of(voice, table.players)
    await request.reply.private(advice_card(voice, table.match, advised, table.actor, names))
    if not table.players[table.match.actor.other].computer:
        told = request.voice(table.server.language).say("advice.taken", player=table.actor)
        await request.reply.public(Card(told))


@app_commands.command(description=text("command.diagram"))
@app_commands.rename(pasted="id")
@app_commands.describe(pasted=text("option.id"))
async def diagram(interaction: discord.Interaction, pasted: str) -> None:
    request = Request.of(interaction)
    request.spend(Allowance.DIAGRAMS)
    match = read_id(pasted)
    card = diagram_card(await request.server_voice(), match, await request.viewer())
    await request.reply.public(card)


@on_tap(Verb.ANALYSE)
async def analyse(request: Request, position_id: str, match_id: str, cube: str) -> None:
    request.spend(Allowance.DIAGRAMS)
    match = replace(read_id(f"{position_id}:{match_id}"), has_cube=cube == "1")
    advised = await advice.analyse(request.club, request.caller, match)
    voice, viewer = await request.own_voice(), await request.viewer()
    await request.reply.private(advice_card(voice, match, advised, viewer))


@app_commands.command(description=text("command.review"))
@app_commands.describe(file=text("option.file"))
async def review(interaction: discord.Interaction, file: discord.Attachment | None = None) -> None:
    request = Request.of(interaction)
    if file is None:
        await _review(request, partial(reviewing.of_match, request.club, request.caller, None))
    else:
        await _review(request, partial(_uploaded, request, file))


@on_tap(Verb.REVIEW)
async def tapped_review(request: Request, match_id: str, _seq: str) -> None:
    await _review(request, partial(reviewing.of_match, request.club, request.caller, int(match_id)))


@on_tap(Verb.ERROR)
async def turn_review(request: Request, review_id: str, page: str) -> None:
    reviewed = await reviewing.load(request.club, request.caller, int(review_id))
    voice, viewer = await request.own_voice(), await request.viewer()
    await request.reply.browse(review_card(voice, reviewed, int(page), viewer))


async def _uploaded(request: Request, file: discord.Attachment) -> Subject:
    if file.size > MAX_BYTES:
        raise Refusal(Flaw.FILE_TOO_LARGE)
    try:
        content = await file.read()
    except SEND_ERRORS:
        raise Refusal(Reason.UPLOAD_LOST) from None
    return await reviewing.of_file(request.club, request.caller, content)


async def _review(request: Request, find: Callable[[], Awaitable[Subject]]) -> None:
    request.spend(Allowance.REVIEWS)
    club, caller, reply = request.club, request.caller, request.reply
    voice = await request.own_voice()
    async with club.reviews.admitting(caller.person.user_id):
        subject = await find()
        if await reviewing.stored(club, caller, subject) is None:
            keep = partial(reviewing.save, club, caller, subject)
            progress = club.reviews.start(subject.key, subject.turns, subject.winner, keep)
            while not progress.task.done():
                # A progress note that is lost must not cost the review.
                with suppress(*SEND_ERRORS):
                    await reply.status(progress_card(voice, progress.done, progress.total))
                await asyncio.wait([progress.task], timeout=PROGRESS_SECONDS)
            if progress.task.cancelled():
                raise Refusal(Reason.RESTARTING)
            progress.task.result()
        reviewed = await reviewing.stored(club, caller, subject)
    assert reviewed is not None
    await reply.private(review_card(voice, reviewed, 0, await request.viewer()))
