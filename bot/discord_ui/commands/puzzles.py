"""The daily puzzle: `/puzzle`, its buttons, and what `/admin puzzle` does."""

from contextlib import suppress
from dataclasses import replace
from typing import Annotated

import discord

from bot.app.admin import membership
from bot.app.core.errors import Cause
from bot.app.core.places import Where
from bot.app.core.rate_limits import Allowance
from bot.app.puzzles import answering, daily, months, schedule
from bot.app.puzzles.daily import Daily
from bot.app.study.answers import Given
from bot.app.times.zones import zone_name
from bot.discord_ui.commands.declaring import command
from bot.discord_ui.interactions.requests import Request
from bot.discord_ui.interactions.taps import on_tap
from bot.discord_ui.transport.send_errors import SEND_ERRORS
from bot.presenter.cards import Card, lines, small
from bot.presenter.puzzles import cards
from bot.presenter.puzzles.months import month_card
from bot.presenter.study.questions.quiz import NO_MOVES
from bot.presenter.taps import Moves
from bot.presenter.wording import Family
from bot.presenter.wording.markup import verbatim
from bot.rules.errors import Refusal
from bot.rules.typed.parsing import AmbiguousPlay

NEEDED = Family("permission.", ["view_channel", "send_messages", "attach_files"])


@command("command.puzzle")
async def puzzle(
    request: Request, answer: Annotated[str | None, "option.puzzle_answer"] = None
) -> None:
    today = await _today(request)
    if answer is None:
        await request.reply.private(await _look(request, today))
        return
    if await answering.may_mean_the_last(request.services, request.caller, today, answer):
        card, wording = await _look(request, today), await request.own_wording()
        changed = lines(wording.say("puzzle.just_changed"), card.text)
        await request.reply.private(replace(card, text=changed))
        return
    try:
        card = await _answer(request, today, answer)
    except Refusal as refusal:
        if refusal.cause is Cause.PUZZLE_ANSWERED:
            raise
        wording = await request.own_wording()
        card = Card(lines(wording.refusal(refusal), small(wording.say("puzzle.costs_nothing"))))
        if isinstance(refusal, AmbiguousPlay):
            card = cards.readings_card(card, today, refusal.plays)
    await request.reply.private(card)


@on_tap
async def open_todays(request: Request, tap: cards.TodaysPuzzle) -> None:
    await request.reply.private(await _look(request, await _today(request)))


@on_tap
async def redraft(request: Request, tap: cards.PuzzleDraft) -> None:
    request.spend(Allowance.STEPS)
    tapped = await daily.load(request.services, request.caller.server_id, tap.puzzle_id)
    await request.reply.browse(await _look(request, tapped, tap.moves))


@on_tap
async def tapped_answer(request: Request, tap: cards.PuzzlePlay | cards.PuzzleCube) -> None:
    request.spend(Allowance.STEPS)
    asked = await daily.load(request.services, request.caller.server_id, tap.puzzle_id)
    given = tap.moves if isinstance(tap, cards.PuzzlePlay) else tap.choice
    await request.reply.browse(await _answer(request, asked, given))


@on_tap
async def show_table(request: Request, tap: cards.PuzzleTable) -> None:
    request.spend(Allowance.DIAGRAMS)
    table = await months.table(request.services, request.caller, tap.month, tap.page)
    card = month_card(await request.own_wording(), table, (await request.viewer()).settings.theme)
    await (request.reply.browse if tap.turning else request.reply.private)(card)


async def set_posts(
    request: Request, channel_id: int | None, time: str | None, enabled: bool
) -> None:
    services, caller, wording = request.services, request.caller, await request.own_wording()
    if not enabled or (time or "").strip().casefold() == "off":
        await schedule.stop_posting(services, caller)
        await request.tell("admin.puzzle_off")
        return
    if request.invite_link:
        await membership.heard_without_bot(services, caller.server_id, from_manager=True)
        await request.tell("admin.without_bot", link=request.invite_link)
        return
    guild, before = request.interaction.guild, await schedule.channel_id(services, caller)
    still_there = before if guild and before and guild.get_channel(before) else None
    channel_id = channel_id or still_there or caller.channel_id
    # A thread would be archived on a quiet day.
    if not (guild and isinstance(guild.get_channel(channel_id), discord.TextChannel)):
        raise Refusal(Cause.PUZZLE_CHANNEL)
    where, mention = Where(caller.server_id, channel_id), f"<#{channel_id}>"
    if missing := [name for name in NEEDED if not request.poster.has(where, name)]:
        names = [f"**{wording.say(NEEDED[name])}**" for name in missing]
        raise Refusal(Cause.PUZZLE_PERMISSIONS, channel=mention, permissions=names)
    days, next_post = await schedule.post_daily(services, caller, channel_id, time)
    await request.tell(
        "admin.puzzle_on",
        channel=mention,
        time=f"{days.begin:%H:%M}",
        zone=verbatim(zone_name(days.zone)),
        when=wording.moment(next_post),
    )


async def _today(request: Request) -> Daily:
    async def ask_to_wait() -> None:
        # A note that is lost must not cost the puzzle.
        with suppress(*SEND_ERRORS):
            await request.reply.status(Card((await request.own_wording()).say("puzzle.finding")))

    request.spend(Allowance.DIAGRAMS)
    return await daily.today(request.services, request.caller.server_id, ask_to_wait)


async def _look(request: Request, shown: Daily, moves: Moves = NO_MOVES) -> Card:
    attempt = await answering.look(request.services, request.caller, shown)
    return cards.attempt_card(await request.own_wording(), attempt, await request.viewer(), moves)


async def _answer(request: Request, asked: Daily, given: Given) -> Card:
    attempt = await answering.answer(request.services, request.caller, asked, given)
    wording, viewer = await request.own_wording(), await request.viewer()
    return cards.attempt_card(wording, attempt, viewer, answering=True)
