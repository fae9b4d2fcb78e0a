"""`/replay`, and sharing a game."""

from typing import Annotated

import discord

from bot.app.core import sight
from bot.app.core.rate_limits import Allowance
from bot.app.study import replays, reviews
from bot.app.study.replays import Replay, Source
from bot.discord_ui.commands.declaring import Option, command
from bot.discord_ui.commands.match_numbers import finished_matches, match_number
from bot.discord_ui.commands.study.attachments import as_record
from bot.discord_ui.interactions.requests import Request
from bot.discord_ui.interactions.taps import on_tap
from bot.presenter.matches.taps import ReplayMatch
from bot.presenter.study import taps
from bot.presenter.study.replays import animation_card, replay_card


@command("command.replay")
async def replay(
    request: Request,
    match: Annotated[str | None, Option("option.replayed", complete=finished_matches)] = None,
    file: Annotated[discord.Attachment | None, "option.file"] = None,
) -> None:
    services, caller = request.services, request.caller
    if file:
        request.spend(Allowance.REVIEWS)
        async with services.reviews.admitting(caller.user_id):
            source = await as_record(request, file, replays.of_file)
    elif match:
        source = Source(False, match_number(match))
    else:
        source = Source(False, await reviews.last_match(services, caller))
    await _show(request, await _load(request, source), 0)


@on_tap
async def replay_match(request: Request, tap: ReplayMatch) -> None:
    await _show(request, await _load(request, Source(False, tap.match_id)), 0)


@on_tap
async def replay_review(request: Request, tap: taps.ReplayReview) -> None:
    source = await replays.of_review(request.services, request.caller, tap.review_id)
    loaded = await _load(request, source)
    await _show(request, loaded, loaded.find(tap.game, tap.turn))


@on_tap
async def step(request: Request, tap: taps.ReplayAt) -> None:
    loaded = await _load(request, Source(tap.is_upload, tap.source_id))
    await _show(request, loaded, tap.at, in_place=True)


@on_tap
async def share_game(request: Request, tap: taps.ShareGame) -> None:
    request.require_files()
    request.spend(Allowance.SHARES)
    loaded = await _load(request, Source(tap.is_upload, tap.source_id))
    if not tap.is_upload:
        await sight.require_for_all_here(request.services.db.reader, request.caller, tap.source_id)
    card = animation_card(await request.server_wording(), loaded, tap.game, await request.viewer())
    await request.reply.share(card)


async def _load(request: Request, source: Source) -> Replay:
    request.spend(Allowance.STEPS)
    return await replays.load(request.services, request.caller, source)


async def _show(request: Request, loaded: Replay, at: int, in_place: bool = False) -> None:
    stop = await replays.stop_at(request.services, request.caller, loaded, at)
    card = replay_card(await request.own_wording(), loaded, stop, await request.viewer())
    await (request.reply.browse(card) if in_place else request.reply.private(card))
