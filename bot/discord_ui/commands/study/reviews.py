"""Reviews of whole matches."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack, suppress
from functools import partial
from typing import Annotated

import discord

from bot.app.core.errors import Cause
from bot.app.core.rate_limits import Allowance
from bot.app.ranking import profiles
from bot.app.study import progress_notes, replays, reviews
from bot.app.study.error_lists import EVERY_ERROR, Selection
from bot.app.study.progress_notes import Note
from bot.app.study.reviews import Reviewable
from bot.discord_ui.commands.declaring import Option, command
from bot.discord_ui.commands.match_numbers import finished_matches, match_number
from bot.discord_ui.commands.study.attachments import as_position, as_record
from bot.discord_ui.commands.study.positions import show_analysis
from bot.discord_ui.interactions.requests import Request
from bot.discord_ui.interactions.taps import on_tap
from bot.discord_ui.transport.send_errors import SEND_ERRORS
from bot.engine.review_queue import Progress
from bot.presenter.cards import Card
from bot.presenter.matches.taps import Review
from bot.presenter.ranking.progress import pr_card
from bot.presenter.refusals import refusal_card
from bot.presenter.study import taps
from bot.presenter.study.exports import ExportSgf, analysed_sgf, export_card
from bot.presenter.study.review_errors import error_card, error_ids_card
from bot.presenter.study.reviews import progress_card, summary_card
from bot.presenter.study.taps import ErrorIds, PrGraph, Redo, SelectedError
from bot.presenter.wording import Wording
from bot.records.errors import RecordCause
from bot.rules.errors import Refusal

PROGRESS_SECONDS = 2
SLOWEST_PROGRESS_SECONDS = 15
WATCH_SECONDS = progress_notes.EDITABLE_SECONDS - 60


@command("command.review")
async def review(
    request: Request,
    file: Annotated[discord.Attachment | None, "option.file"] = None,
    match: Annotated[str | None, Option("option.match", complete=finished_matches)] = None,
) -> None:
    if file is None:
        number = match_number(match) if match else None
        await _review(request, partial(reviews.of_match, request.services, request.caller, number))
    else:
        await review_file(request, file)


@on_tap
async def tapped_review(request: Request, tap: Review | Redo) -> None:
    number, redo = (tap.match_id, True) if isinstance(tap, Redo) else (tap.ref.match_id, False)
    find = partial(reviews.of_match, request.services, request.caller, number, redo=redo)
    await _review(request, find)


@on_tap
async def turn_review(request: Request, tap: taps.ReviewPage | SelectedError) -> None:
    """Shows one page of a review. Page 0 is the summary."""
    services, caller = request.services, request.caller
    selection = Selection(tap.whose, tap.kind) if isinstance(tap, SelectedError) else EVERY_ERROR
    reviewed = await reviews.summary(services, caller, tap.review_id)
    shown = await reviews.error_page(services, caller, reviewed, selection, tap.page)
    wording, viewer = await request.own_wording(), await request.viewer()
    if shown:
        await request.reply.browse(error_card(wording, reviewed, shown, viewer))
    else:
        await request.reply.browse(summary_card(wording, reviewed, viewer))


@on_tap
async def error_ids(request: Request, tap: ErrorIds) -> None:
    services, caller = request.services, request.caller
    reviewed = await reviews.summary(services, caller, tap.review_id)
    shown = await reviews.error_page(services, caller, reviewed, EVERY_ERROR, tap.page)
    if shown is None or shown.rank != tap.page:
        raise Refusal(Cause.REVIEW_GONE)
    await request.reply.private(error_ids_card(await request.own_wording(), shown))


@on_tap
async def pr_graph(request: Request, tap: PrGraph) -> None:
    request.spend(Allowance.DIAGRAMS)
    found = await profiles.progress(request.services, request.caller, tap.player_id)
    wording, viewer = await request.own_wording(), await request.viewer()
    await request.reply.private(pr_card(wording, found, viewer))


async def review_file(request: Request, file: discord.Attachment) -> None:
    """Reviews the match in a file, or analyses its position if it holds just one."""
    try:
        await _review(request, partial(as_record, request, file, reviews.of_file))
    except Refusal as refusal:
        if refusal.cause is not RecordCause.ONE_POSITION:
            raise
        await show_analysis(request, await as_position(request, file))


async def _review(request: Request, find: Callable[[], Awaitable[Reviewable]]) -> None:
    request.spend(Allowance.REVIEWS)
    services, caller = request.services, request.caller
    wording, deadline = await request.own_wording(), time.monotonic() + WATCH_SECONDS
    async with services.reviews.admitting(caller.user_id):
        reviewable = await find()
        if (progress := await reviews.start(services, caller, reviewable)) is None:
            await request.reply.private(await _opening_card(request, reviewable))
            return
        try:
            await _follow(request, wording, reviewable, progress, deadline)
        finally:
            # It is still this person's one review, though its message can say no more.
            await asyncio.wait([progress.task])


async def _follow(
    request: Request, wording: Wording, reviewable: Reviewable, progress: Progress, deadline: float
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
        await reply.private(await _outcome(request, wording, reviewable, progress))


async def _outcome(
    request: Request, wording: Wording, reviewable: Reviewable, progress: Progress
) -> Card:
    if not progress.task.done():
        return Card(wording.say("review.later"))
    try:
        progress.result()
    except Refusal as refusal:
        return refusal_card(wording, refusal)
    return await _opening_card(request, reviewable)


async def _opening_card(request: Request, reviewable: Reviewable) -> Card:
    """Returns the reader's worst error. A review that is redone returns to its summary."""
    wording, viewer = await request.own_wording(), await request.viewer()
    if (reviewed := await reviews.stored(request.services, reviewable)) is None:
        return refusal_card(wording, Refusal(Cause.REVIEW_GONE))
    own = await reviews.opening_page(request.services, request.caller, reviewed)
    if own and not reviewable.redo:
        return error_card(wording, reviewed, own, viewer)
    return summary_card(wording, reviewed, viewer)


@on_tap
async def export_sgf(request: Request, tap: ExportSgf) -> None:
    request.require_files()
    request.spend(Allowance.DIAGRAMS)
    wording = await request.own_wording()
    export = await replays.export(request.services, request.caller, tap.review_id)
    content = await asyncio.to_thread(analysed_sgf, wording, *export)
    await request.reply.private(export_card(wording, tap.review_id, content))
