"""Reviews of whole matches."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack, suppress
from functools import partial
from typing import Any

import discord
from discord import app_commands

from bot.app.errors import Reason
from bot.app.study import progress_notes, reviews
from bot.app.study.progress_notes import Note
from bot.app.study.reviews import Subject
from bot.discord_ui.commands.descriptions import text
from bot.discord_ui.commands.study.attachments import content_of
from bot.discord_ui.interactions.rate_limits import Allowance
from bot.discord_ui.interactions.requests import Request
from bot.discord_ui.interactions.taps import on_tap
from bot.discord_ui.send_errors import SEND_ERRORS
from bot.engine.review_queue import Progress
from bot.presenter import taps
from bot.presenter.cards import Card
from bot.presenter.refusals import refusal_card
from bot.presenter.study.review_taps import ErrorIds
from bot.presenter.study.reviews import error_ids_card, progress_card, review_card
from bot.presenter.wording import Wording
from bot.rules.errors import Refusal

PROGRESS_SECONDS = 2
SLOWEST_PROGRESS_SECONDS = 15
WATCH_SECONDS = progress_notes.EDITABLE_SECONDS - 60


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


@on_tap(ErrorIds)
async def error_ids(request: Request, tap: ErrorIds) -> None:
    reviewed = await reviews.load(request.services, request.caller, tap.review_id)
    await request.reply.private(error_ids_card(await request.own_wording(), reviewed, tap.page))


async def _uploaded(request: Request, file: discord.Attachment) -> Subject:
    content = await content_of(file)
    return await reviews.of_file(request.services, request.caller, content)


async def _review(request: Request, find: Callable[[], Awaitable[Subject]]) -> None:
    request.spend(Allowance.REVIEWS)
    services, caller = request.services, request.caller
    wording, deadline = await request.own_wording(), time.monotonic() + WATCH_SECONDS
    async with services.reviews.admitting(caller.user_id):
        subject = await find()
        if reviewed := await reviews.stored(services, caller, subject):
            await request.reply.private(review_card(wording, reviewed, 0, await request.viewer()))
            return
        keep = partial(reviews.save, services, caller, subject)
        progress = services.reviews.start(
            subject.key, subject.turns, subject.winner, keep, caller.user_id
        )
        try:
            await _follow(request, wording, subject, progress, deadline)
        finally:
            # It is still this person's one review, though its message can say no more.
            await asyncio.wait([progress.task])


async def _follow(
    request: Request, wording: Wording, subject: Subject, progress: Progress, deadline: float
) -> None:
    """Shows how far a review has got, and then its outcome."""
    interaction, reply = request.interaction, request.reply
    async with AsyncExitStack() as stack:
        note, pause = None, float(PROGRESS_SECONDS)
        while not progress.task.done() and time.monotonic() < deadline:
            card = progress_card(wording, progress.done, progress.total)
            # A progress note that is lost must not cost the review.
            with suppress(*SEND_ERRORS):
                await reply.status(card)
                if note is None:
                    # Once a status is showing, this edits it, and gives its ID.
                    sent = await reply.private(card)
                    note = Note(
                        sent.id, interaction.application_id, interaction.token, wording.language
                    )
                    await stack.enter_async_context(
                        progress_notes.showing(request.services, request.caller, note)
                    )
            await asyncio.wait([progress.task], timeout=pause)
            pause = min(1.25 * pause, SLOWEST_PROGRESS_SECONDS)
        await reply.private(await _outcome(request, wording, subject, progress))


async def _outcome(
    request: Request, wording: Wording, subject: Subject, progress: Progress
) -> Card:
    if not progress.task.done():
        return Card(wording.say("review.later"))
    try:
        progress.result()
    except Refusal as refusal:
        return refusal_card(wording, refusal)
    reviewed = await reviews.stored(request.services, request.caller, subject)
    if reviewed is None:
        return refusal_card(wording, Refusal(Reason.REVIEW_GONE))
    return review_card(wording, reviewed, 0, await request.viewer())


COMMANDS: list[app_commands.Command[Any, ..., None]] = [review]
